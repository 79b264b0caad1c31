// The map of a game in play.
import type { Session } from "../state/session";
import { Field } from "./Field";
import { Highlights, Labels } from "./Overlays";

export function Board({ session, keyHelp }: { session: Session; keyHelp: string }) {
  const { sheet, reel, grip } = session;
  const cursor = session.cursor ?? "";
  return (
    <Field
      sheet={sheet}
      pieces={reel.frame.pieces}
      motion={{ pace: session.pace, walk: reel.beat?.walk, waiting: session.link.busy }}
      handling={{
        point: (hex, offset) => {
          if (hex && offset) grip.aim(hex, offset);
          session.point(hex, offset);
        },
        canDrag: (hex) => session.canAct(hex),
        lift: (hex) => session.select(hex),
        click: (hex) => session.click(hex),
        bringsPiece: () => grip.dragging,
      }}
      label={`The battlefield. ${keyHelp}`}
      clickable={session.canAct(cursor) || session.openOffers.some((offer) => offer.to === cursor)}
      under={<Highlights session={session} />}
      over={<Labels session={session} />}
    />
  );
}
