// In a game with links: who is connected, and any request to undo.
import type { Session } from "../state/session";
import { sideName } from "../text";
import { Button } from "./Button";

export function Participants({ session }: { session: Session }) {
  const { participants, live, sheet } = session;
  if (!participants) return null;
  const decider = live.over || session.animation.isPlaying ? undefined : live.prompt.side;
  return (
    <section class="bm-participants" aria-label="Who is connected">
      {participants.request && (
        <div class="bm-notice bm-actions" role="alert">
          <p>{participants.request}</p>
          {participants.undo === "to answer" && (
            <>
              <Button onPress={() => session.command({ type: "allow undo" })}>Allow</Button>
              <Button onPress={() => session.command({ type: "refuse undo" })}>Refuse</Button>
            </>
          )}
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it. */}
      <ul tabIndex={0}>
        {participants.present
          .filter(({ side, names }) => side || names.length)
          .map(({ side, names }) => (
            <li key={side} data-side={side}>
              <b>
                {side ? sideName(sheet, side) : "Watching"}
                {side && side === decider && " (to play)"}:
              </b>{" "}
              {names.join(", ") || <i>nobody is connected</i>}
            </li>
          ))}
      </ul>
    </section>
  );
}
