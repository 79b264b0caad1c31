// AnimationPrompt by keyboard, without the notebook hearing any of it.
import { hexBeside } from "../geometry";
import type { Sheet } from "../protocol/scene";
import type { Session } from "../state/session";
import { isUnintended } from "./gestureGuard";

const ARROWS: Record<string, [across: number, down: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

export const KEY_HELP =
  "Arrows move the cursor, and Enter clicks. N: next unit or piece. T: next marked hex. " +
  "E: end the moves or turn. P: pass. H: hint. U or Ctrl+Z: undo. W: working. R: rotate a piece, or roll 1,000. " +
  "Esc: skip, close or deselect.";

interface Keys {
  sheet: Sheet;
  cursor: string | null;
  /** Where the cursor first appears. */
  home?: string | null;
  point(hex: string | null): void;
  /** A key is named in lower case, as "u" or "ctrl+shift+z". Cmd counts as Ctrl. */
  command(key: string): (() => unknown) | undefined;
  /** The keys that count each time, however fast they are struck. */
  repeatable: string[];
}

/** Arrows move the cursor, and other keys are commands. */
export function handleKey(event: KeyboardEvent, keys: Keys) {
  const { sheet, cursor, home, point, command, repeatable } = keys;
  if (event.altKey) return;
  const withCtrl = event.ctrlKey || event.metaKey;
  const prefix = event.shiftKey ? "ctrl+shift+" : "ctrl+";
  const key = (withCtrl ? prefix : "") + event.key.toLowerCase();
  const arrow = ARROWS[key];
  // A control keeps the keys that work it.
  const focused = event.target as Element;
  const worksControl =
    arrow || ["enter", " "].includes(key) || (focused.matches("select") && !withCtrl);
  if (worksControl && !focused.matches(".bm-board") && key !== "escape") return;
  if (arrow) {
    point(
      cursor ? hexBeside(sheet, cursor, ...arrow) : (home ?? Object.keys(sheet.hexes)[0] ?? null),
    );
  } else {
    const run = command(key);
    if (!run) return;
    if (repeatable.includes(key) ? !event.repeat : !isUnintended(event)) run();
  }
  event.preventDefault();
}

export function handleGameKey(session: Session, event: KeyboardEvent) {
  if (session.covered && event.key !== "Escape") return;
  handleKey(event, {
    sheet: session.sheet,
    cursor: session.cursor,
    home: session.actor ?? session.scene.ready[0],
    point: (hex) => session.point(hex),
    command: (key) => COMMANDS[key]?.bind(null, session),
    repeatable: ["n", "t", "r", "escape"],
  });
}

const click = (session: Session) => session.cursor && session.click(session.cursor);

const undo = (session: Session) => !session.timeline.showsPast && session.command({ type: "undo" });

const after = (hexes: string[], hex: string | null) =>
  hexes[(hexes.indexOf(hex ?? "") + 1) % hexes.length];

const COMMANDS: Record<string, (session: Session) => unknown> = {
  enter: click,
  " ": click,
  escape: (session) => session.escape(),
  e: (session) => {
    // It ends whatever is in hand: the terrain, the buying or the moves, and else the turn.
    const ending = session.scene.buttons.find(({ action }) => action.startsWith("end "));
    session.act(ending?.action ?? "end turn");
  },
  p: (session) => session.act("pass"),
  w: (session) => session.studyAttack("working"),
  r: (session) =>
    session.traySelection.item ? session.traySelection.rotate() : session.studyAttack("rolls"),
  h: (session) => !session.timeline.showsPast && session.askHint(),
  u: undo,
  "ctrl+z": undo,
  n: (session) => {
    session.animation.skip();
    if (session.traySelection.item) return session.traySelection.pickNext();
    const hex = after(session.scene.ready, session.actor);
    if (!hex) return;
    session.select(hex);
    session.point(hex);
  },
  t: (session) => {
    session.animation.skip();
    const hexes = session.openOffers.map((offer) => offer.to);
    session.point(after(hexes, session.cursor) ?? session.cursor);
  },
};
