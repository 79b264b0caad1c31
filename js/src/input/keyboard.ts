// Keyboard handling shared by the game, the editor and the replay.
import { hexBeside } from "../geometry";
import type { Sheet } from "../protocol/scene";
import { isUnintended } from "./gestureGuard";

const ARROWS: Record<string, [across: number, down: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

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
  // A focused button, slider or list keeps the keys that operate it.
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
