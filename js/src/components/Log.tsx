import { useMemo } from "preact/hooks";
import type { Entry, Sheet } from "../scene";
import { Dice } from "./Dice";

export function Log({ sheet, entries }: { sheet: Sheet; entries: Entry[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it.
    <div class="bm-box bm-log" role="log" aria-label="Log" tabIndex={0}>
      <ol>
        {Boolean(entries[0]?.id) && <li class="bm-muted">The timeline has the earlier turns.</li>}
        {entries.map((entry) => (
          <Line key={`${entry.id} ${entry.text} ${entry.dice}`} sheet={sheet} entry={entry} />
        ))}
      </ol>
    </div>
  );
}

function Line({ sheet, entry }: { sheet: Sheet; entry: Entry }) {
  // The key holds all that a line shows, so it is drawn once.
  return useMemo(
    () => (
      <li data-side={entry.card?.side}>
        {entry.text}
        {entry.dice && (
          <span class="bm-log-dice" aria-hidden="true">
            <Dice sheet={sheet} faces={entry.dice[0]} counts="skull" size={18} />
            v
            <Dice sheet={sheet} faces={entry.dice[1]} counts="shield" size={18} />
          </span>
        )}
      </li>
    ),
    [],
  );
}
