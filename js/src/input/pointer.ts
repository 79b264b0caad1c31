// What pointing, dragging and clicking on the map mean in a game.
import type { MapHandlers } from "../components/HexMap";
import type { Session } from "../state/session";

export function gameMapHandlers(session: Session): MapHandlers {
  const { selection, traySelection } = session;
  return {
    point: (hex, offset) => {
      if (hex && offset) traySelection.aim(hex, offset);
      selection.point(hex, offset);
    },
    canDrag: (hex) => selection.canAct(hex),
    startDrag: (hex) => selection.select(hex),
    click: (hex) => (session.isReplay ? selection.select(hex) : clickHex(session, hex)),
    isDraggingFromTray: () => traySelection.dragging,
  };
}

/** Turns a click on a hex, or Enter on the cursor, into a selection or a command to the kernel. */
export function clickHex(session: Session, hex: string) {
  const { animation, selection, traySelection } = session;
  if (session.timeline.showsPast) {
    session.notify(
      "refusal",
      'You are looking at an earlier turn. Press "Back to now" or "Play on from here" to play.',
    );
    return;
  }
  if (!session.awaitsInput) {
    // The click skips the animation. It may also select a unit, since that commits to nothing.
    const sameTurn = !animation.hasQueuedCard;
    animation.skip();
    if (sameTurn && selection.canAct(hex)) selection.select(hex);
    return;
  }

  const offer = selection.offerAt(hex);
  const placed = traySelection.placedAt(hex);
  if (placed) {
    session.command({ type: "retract", action: placed });
  } else if (traySelection.placement) {
    session.command({ type: "act", action: `${traySelection.placement.action} ${hex}` });
  } else if (offer) {
    session.act(offer.action);
  } else if (selection.canAct(hex)) {
    selection.select(hex);
  } else {
    const from = selection.actor;
    // A click on a wrong hex keeps the unit that the player has selected.
    if (!from || from !== session.setting("selected")) selection.select(hex);
    session.command({ type: "why", from, to: hex });
  }
}
