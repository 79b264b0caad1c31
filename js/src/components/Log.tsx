import { useMemo } from "preact/hooks";
import type { Entry } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Dice } from "./Dice";

export function Log({ session, entries }: { session: Session; entries: Entry[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it.
    <div class="bm-box bm-log" role="log" aria-label="Log" tabIndex={0}>
      <ol>
        {Boolean(entries[0]?.id) && <li class="bm-muted">Use the slider to see earlier turns.</li>}
        {entries.map((entry) => (
          <Line
            key={`${entry.id} ${entry.text} ${entry.dice} ${entry.rerolled}`}
            session={session}
            entry={entry}
          />
        ))}
      </ol>
    </div>
  );
}

function Line({ session, entry }: { session: Session; entry: Entry }) {
  const { sheet } = session;
  // A line's key includes all that it shows, so the line never needs rendering again.
  return useMemo(
    () => (
      <li data-side={entry.card?.side}>
        {entry.text}
        {entry.dice && (
          <span class="bm-log-dice">
            <Dice
              sheet={sheet}
              faces={entry.dice[0]}
              counts={entry.hitting ?? []}
              rerolled={entry.rerolled}
              size={18}
            />
            {entry.dice[1].length > 0 && "vs"}
            <Dice sheet={sheet} faces={entry.dice[1]} counts={entry.blocking ?? []} size={18} />
            {!session.isReplay && (
              <Button
                className="bm-plain bm-aside"
                title="What were the odds?"
                onPress={() =>
                  session.dialogs.showProbability({ view: "working", event: entry.id })
                }
              >
                Odds
              </Button>
            )}
          </span>
        )}
      </li>
    ),
    [],
  );
}
