// Playing by keyboard, without the notebook hearing any of it.
import { hexBeside } from "./geometry";
import type { Sheet } from "./scene";
import type { Session } from "./session";

const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const KEY_HELP =
  "Arrows move the cursor, and Enter clicks. N: next unit or piece. T: next marked hex. " +
  "E: end the moves or turn. P: pass. H: hint. U: undo. W: working. R: rotate a piece, or roll 1,000. " +
  "Esc: skip, close or deselect.";

interface Keys {
  sheet: Sheet;
  cursor: string | null;
  /** Where the cursor first appears. */
  home?: string | null;
  point(hex: string | null): void;
  command(key: string): (() => unknown) | undefined;
}

/** Arrows move the cursor, and other keys are commands. */
export function pressKey(event: KeyboardEvent, { sheet, cursor, home, point, command }: Keys) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = ARROWS[event.key];
  // A control keeps the keys that work it.
  const focused = event.target as Element;
  const worksControl = arrow || ["Enter", " "].includes(event.key) || focused.matches("select");
  if (worksControl && !focused.matches(".bm-board") && event.key !== "Escape") return;
  if (arrow) {
    point(
      cursor ? hexBeside(sheet, cursor, ...arrow) : (home ?? Object.keys(sheet.hexes)[0] ?? null),
    );
  } else {
    const run = command(event.key.toLowerCase());
    if (!run) return;
    if (!event.repeat) run();
  }
  event.preventDefault();
}

export function playKey(session: Session, event: KeyboardEvent) {
  if (session.covered && event.key !== "Escape") return;
  pressKey(event, {
    sheet: session.sheet,
    cursor: session.cursor,
    home: session.actor ?? session.scene.ready[0],
    point: (hex) => session.point(hex),
    command: (key) => COMMANDS[key]?.bind(null, session),
  });
}

const click = (session: Session) => session.cursor && session.click(session.cursor);

function press(session: Session, action: string) {
  if (session.reel.turnsBehind) session.reel.skip();
  else if (!session.timeline.looking) session.act(action);
}

const after = (hexes: string[], hex: string | null) =>
  hexes[(hexes.indexOf(hex ?? "") + 1) % hexes.length];

const COMMANDS: Record<string, (session: Session) => unknown> = {
  enter: click,
  " ": click,
  escape: (session) => session.escape(),
  e: (session) => {
    // It ends whatever is in hand: the terrain, the buying or the moves, and else the turn.
    const ending = session.scene.buttons.find(({ action }) => action.startsWith("end "));
    press(session, ending?.action ?? "end turn");
  },
  p: (session) => press(session, "pass"),
  w: (session) => session.studyAttack("working"),
  r: (session) => (session.grip.item ? session.grip.turn() : session.studyAttack("rolls")),
  h: (session) => !session.timeline.looking && session.askHint(),
  u: (session) => !session.timeline.looking && session.command({ type: "undo" }),
  n: (session) => {
    session.reel.skip();
    if (session.grip.item) return session.grip.pickNext();
    const hex = after(session.scene.ready, session.actor);
    if (!hex) return;
    session.select(hex);
    session.point(hex);
  },
  t: (session) => {
    session.reel.skip();
    const hexes = session.openOffers.map((offer) => offer.to);
    session.point(after(hexes, session.cursor) ?? session.cursor);
  },
};
