// A swing of the review, kept in sight while its turn is looked at on the map.
import type { Swing } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Box } from "./Prompt";

export function OpenSwing({ session, swing }: { session: Session; swing: Swing }) {
  const { turn, side, heading, text } = swing;
  const lookingAt = session.timeline.turn;
  // Watching the turn leaves the timeline at the stop after it.
  const playOnFrom = lookingAt === null || lookingAt === turn + 1 ? turn : lookingAt;
  // One button all through, so that it keeps the focus.
  const [label, onPress] = session.reel.behind
    ? ["Skip", () => session.reel.skip()]
    : lookingAt === turn
      ? ["Watch the turn", () => session.watchTurn(turn)]
      : [`Back to turn ${turn}`, () => session.lookAt(turn)];
  return (
    <Box side={side} heading={`Turn ${turn}: ${heading}`} text={text} roomy>
      <Button look="bm-primary bm-watch" onPress={onPress}>
        {label}
      </Button>
      <Button onPress={() => session.showDialog("review")}>Back to the review</Button>
      <Button onPress={() => session.showSwing(null)}>Back to now</Button>
      <Button
        title={`Play on from the start of turn ${playOnFrom}`}
        onPress={() => session.command({ type: "rewind", turn: playOnFrom })}
      >
        Play on from here
      </Button>
    </Box>
  );
}
