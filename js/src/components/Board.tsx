// The map of a game in play.
import type { Session } from "../state/session";
import { HexMap } from "./HexMap";
import { Highlights, Labels } from "./Marks";

export function Board({ session, keyHelp }: { session: Session; keyHelp: string }) {
  const { sheet, animation, traySelection } = session;
  const cursor = session.cursor ?? "";
  return (
    <HexMap
      sheet={sheet}
      pieces={animation.frame.pieces}
      motion={{ pace: session.pace, walk: animation.current?.walk, waiting: session.link.busy }}
      handlers={{
        point: (hex, offset) => {
          if (hex && offset) traySelection.aim(hex, offset);
          session.point(hex, offset);
        },
        canDrag: (hex) => session.canAct(hex),
        startDrag: (hex) => session.select(hex),
        click: (hex) => session.click(hex),
        isDraggingFromTray: () => traySelection.dragging,
      }}
      label={`The battlefield. ${keyHelp}`}
      clickable={session.canAct(cursor) || session.openOffers.some((offer) => offer.to === cursor)}
      under={<Highlights session={session} />}
      over={<Labels session={session} />}
    />
  );
}
