// The keys of a game.
import type { Session } from "../state/session";
import { handleKey } from "./keyboard";
import { clickHex } from "./pointer";

export const KEY_HELP =
  "Arrows move the cursor, and Enter clicks. N: next unit or piece. T: next marked hex. " +
  "E: end the moves or turn. P: pass. H: hint. U or Ctrl+Z: undo. W: show how the odds are worked out. " +
  "R: rotate a piece, or roll an attack 1,000 times. " +
  "?: rules. Esc: skip, close or deselect.";

export function handleGameKey(session: Session, event: KeyboardEvent) {
  if (session.dialogs.coversBoard && event.key !== "Escape") return;
  handleKey(event, {
    sheet: session.sheet,
    cursor: session.selection.cursor,
    home: session.selection.actor ?? session.scene.ready[0],
    point: (hex) => session.selection.point(hex),
    command: (key) => COMMANDS[key]?.bind(null, session),
    repeatable: ["n", "t", "r", "escape"],
  });
}

const click = (session: Session) =>
  session.selection.cursor && clickHex(session, session.selection.cursor);

const undo = (session: Session) => !session.timeline.showsPast && session.undo();

const after = (hexes: string[], hex: string | null) =>
  hexes[(hexes.indexOf(hex ?? "") + 1) % hexes.length];

const COMMANDS: Record<string, (session: Session) => unknown> = {
  enter: click,
  " ": click,
  escape: (session) => session.escape(),
  e: (session) => {
    // Ends the current phase (placing terrain, buying or moving), or else the turn.
    const ending = session.scene.buttons.find(({ action }) => action.startsWith("end "));
    session.act(ending?.action ?? "end turn");
  },
  p: (session) => session.act("pass"),
  w: (session) => session.dialogs.showAttack("working"),
  r: (session) =>
    session.traySelection.item
      ? session.traySelection.rotate()
      : session.dialogs.showAttack("rolls"),
  h: (session) => !session.timeline.showsPast && session.askHint(),
  "?": (session) => session.dialogs.showRules(),
  u: undo,
  "ctrl+z": undo,
  n: (session) => {
    session.animation.skip();
    if (session.traySelection.item) return session.traySelection.pickNext();
    const hex = after(session.scene.ready, session.selection.actor);
    if (!hex) return;
    session.selection.select(hex);
    session.selection.point(hex);
  },
  t: (session) => {
    session.animation.skip();
    const hexes = session.selection.openOffers.map((offer) => offer.to);
    session.selection.point(after(hexes, session.selection.cursor) ?? session.selection.cursor);
  },
};
