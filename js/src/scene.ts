// What Python sends. The browser knows these shapes and no rule of the game.

export type Shape = [
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Shape | string)[],
];

export interface Sprites {
  sprites: Record<string, Shape>;
}

export interface Sheet extends Sprites {
  overlays: [key: string, name: string][];
  name: string;
  briefing: string;
  width: number;
  height: number;
  hexes: Record<string, [x: number, y: number, note: string]>;
  landscape: Shape;
  names: Shape;
  notes: Record<string, { title: string; text: string }>;
}

export const TERRAIN_LAYER = 0;
export const UNIT_LAYER = 2;

export interface Piece {
  id: string;
  hex: string;
  layer: number;
  sprites: string[];
  note?: string;
  status?: string;
}

export interface CardFace {
  turn: number;
  side: string;
  title: string;
  text: string;
  figures: string[];
}

export interface Tray {
  title: string;
  turned: string[];
  back: string;
  places: number;
}

/** A line of the log, with what it does to the picture. */
export interface Entry {
  id: number;
  text: string;
  hold: number;
  put?: Piece[];
  take?: string[];
  loses?: string;
  card?: CardFace;
  tray?: Tray | null;
  walk?: [piece: string, ...hexes: string[]];
  blow?: [from: string, to: string];
  dice?: [attack: string[], defence: string[]];
  result?: string;
  flash?: [hex: string, text: string];
}

/** An action taken on the map. With no `from`, it needs no unit selected. */
export interface Offer {
  action: string;
  from: string;
  to: string;
  odds?: number;
}

export interface Odds {
  badge: string;
  setup: string;
  modifiers: string[];
  bars: [label: string, share: number][];
  lethal: number;
  facts: [event: string, percent: string, exact: string][];
}

/** The part of a scene that entries change. */
export interface Frame {
  pieces: Piece[];
  card: CardFace | null;
  tray: Tray | null;
  armies: Record<string, number>;
  log: Entry[];
}

export interface Scene extends Frame {
  revision: number;
  epoch: number;
  turn: number;
  deck: string;
  goal: string;
  prompt: { side: string | null; heading: string; text: string };
  over: boolean;
  ready: string[];
  offers: Offer[];
  buttons: { action: string; label: string; final: boolean }[];
  odds: Odds[];
  fault: string;
  overlay: { legend: string; marks: [hex: string, label: string, share: number][] } | null;
  canUndo: boolean;
  seats: Record<string, string>;
  players: string[];
}

/** How long each speed setting dwells on an entry, against the normal time. */
export const PACES = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };

export interface Traits {
  _sheet: Sheet;
  _scene: Scene;
  selected: string | null;
  speed: keyof typeof PACES;
  show_odds: boolean;
  auto_end: boolean;
  overlay: string | null;
}

/** What a page of probability is about: an action on offer, an entry of the log, or the game. */
export interface Subject {
  view: "working" | "rolls" | "luck";
  action?: string;
  event?: number;
}

export type Command =
  | { type: "hint" | "step" | "undo" | "resign" | "restart" }
  | { type: "act"; action: string }
  | ({ type: "study" } & Subject)
  | { type: "why"; from: string | null; to: string }
  | { type: "look" | "rewind"; turn: number }
  | { type: "seat"; side: string; seat: string };

export interface Hint {
  from: string;
  to: string;
  text: string;
}

export interface Reply {
  hint?: Hint;
  scene?: Scene;
  page?: Shape;
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
