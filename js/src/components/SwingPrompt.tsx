// Describes a swing (a turn that changed the chance of winning) while the map shows that turn.
import type { Swing } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { PromptBox } from "./Prompt";

export function SwingPrompt({ session, swing }: { session: Session; swing: Swing }) {
  const { turn, side, heading, text } = swing;
  const shownTurn = session.timeline.turn;
  // Watching the turn leaves the timeline at the stop after it.
  const playOnFrom = shownTurn === null || shownTurn === turn + 1 ? turn : shownTurn;
  // One button changes its label, rather than three taking turns, so that it keeps the focus.
  const [label, onPress] = session.animation.isPlaying
    ? ["Skip", () => session.animation.skip()]
    : shownTurn === turn
      ? ["Watch the turn", () => session.slideTo(turn === session.live.turn ? null : turn + 1)]
      : [`Back to turn ${turn}`, () => session.showTurn(turn)];
  return (
    <PromptBox side={side} heading={`Turn ${turn}: ${heading}`} text={text} grows>
      <Button className="bm-primary bm-watch" onPress={onPress}>
        {label}
      </Button>
      <Button onPress={() => session.dialogs.show("review")}>Back to the review</Button>
      <Button onPress={() => session.dialogs.showSwing(null)}>Back to now</Button>
      {session.allows("rewind") && (
        <Button
          title={`Play on from the start of turn ${playOnFrom}`}
          onPress={() => session.command({ type: "rewind", turn: playOnFrom })}
        >
          Play on from here
        </Button>
      )}
    </PromptBox>
  );
}
