// A swing of the review, kept in sight while its turn is looked at on the map.
import type { Swing } from "../scene";
import type { Session } from "../session";
import { Button } from "./Button";
import { Box } from "./Prompt";

export function OpenSwing({ session, swing }: { session: Session; swing: Swing }) {
  const { turn, side, heading, text } = swing;
  const lookingAt = session.timeline.turn;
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
        off={lookingAt === null}
        onPress={() => session.command({ type: "rewind", turn: lookingAt ?? turn })}
      >
        Play on from here
      </Button>
    </Box>
  );
}
