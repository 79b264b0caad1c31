// What Python sends. The browser knows these shapes and no rule of the game.
import type { Draft, Palette } from "../editor/draft";

export type Shape = [
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Shape | string)[],
];

export interface Sprites {
  sprites: Record<string, Shape>;
}

/** A battle that a new game may be. */
export interface MenuEntry {
  key: string;
  name: string;
  briefing: string;
  /** Those that it always has. */
  modules: string[];
  current: boolean;
  canBuy: boolean;
}

export interface Sheet extends Sprites {
  menu: MenuEntry[];
  modules: { key: string; name: string; on: boolean }[];
  maxPoints: number | null;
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
export const EDGE_LAYER = 1;
export const UNIT_LAYER = 2;

export interface Piece {
  id: string;
  hex: string;
  layer: number;
  sprites: string[];
  note?: string;
  status?: string;
  label?: string;
  /** The id of a piece that carries this one. */
  on?: string;
}

/** The pieces that modules add have ids of their own, so that all can be replaced at once. */
export const isModulePiece = (piece: Piece) => piece.id.startsWith("+");

export interface HandCard {
  side: string;
  sprite: string;
  title: string;
  hex: string;
  action: string;
}

export interface CardFace {
  turn: number;
  side: string;
  title: string;
  text: string;
  figures: string[];
  /** Whether the other side is deciding. */
  outOfTurn?: boolean;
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
  /** Who did it, where that need not be the side of the card. */
  side?: string;
  put?: Piece[];
  take?: string[];
  loses?: string;
  card?: CardFace;
  tray?: Tray | null;
  walk?: [piece: string, ...hexes: string[]];
  blow?: [from: string, to: string];
  dice?: [attack: string[], defence: string[]];
  /** The faces of the attack that count. */
  hitting?: string[];
  /** All that modules have on the map as this entry begins. */
  markers?: Piece[];
  result?: string;
  flash?: [hex: string, text: string];
}

/** An action taken on the map. With no `from`, it needs no unit selected. */
export interface Offer {
  action: string;
  from: string;
  to: string;
  odds?: number;
  title?: string;
}

/** One way to place a piece. A hex of its area completes the action. */
export interface Way {
  action: string;
  sprites: string[];
  area: number;
}

export interface Item {
  label: string;
  note: string;
  count: number;
  ways: Way[];
  /** Has a way for each side of a hex, clockwise from the east, which the pointer chooses. */
  aimed: boolean;
}

export interface Stock {
  items: Item[];
  areas: string[][];
  /** Where a click takes a piece back. A hedge has its `side` of the hex, clockwise from the east. */
  laid?: { action: string; hex: string; side?: number }[];
}

export interface Shop {
  title: string;
  spent: number;
  maximum: number;
  summary: string;
  wares: {
    label: string;
    about: string;
    sprites: string[];
    price: number;
    count: number;
    action: string;
    affordable: boolean;
  }[];
}

export interface Campaign {
  heading: string;
  over: boolean;
  winner: string | null;
  points: Record<string, number>;
  battles: {
    name: string;
    worth: string;
    winner: string | null;
    result: string;
    current: boolean;
  }[];
  elitesTitle: string;
  elites: Record<string, string>;
  /** The name of the next battle, once this one is over. */
  next: string;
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
  /** `oddsOf` says what the odds are of, where the label would mislead. */
  buttons: { action: string; label: string; final: boolean; odds?: number; oddsOf?: string }[];
  hand: HandCard[];
  status: [text: string, detail: string][];
  odds: Odds[];
  stock: Stock | null;
  shop: Shop | null;
  /** The label of "do it for me". */
  helper: string;
  zones: Record<string, string[]>;
  waiting: Record<string, number>;
  /** The side that the screen must be passed to. */
  curtain: string | null;
  /** The only side that this board plays. */
  side: string | null;
  campaign?: Campaign | null;
  canRestart: boolean;
  fault: string;
  overlay: { legend: string; marks: [hex: string, label: string, share: number][] } | null;
  canUndo: boolean;
  /** After "Play on from here", the start of that turn, from which the log is played. */
  opening: Scene | null;
  seats: Record<string, string>;
  players: string[];
}

/** How long each speed setting dwells on an entry, against the normal time. */
export const PACES = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };

export interface Traits {
  _sheet: Sheet;
  _scene: Scene;
  /** Only an editor has these. Its draft is null while a game is played from it. */
  _draft?: Draft | null;
  _palette?: Palette;
  selected: string | null;
  speed: keyof typeof PACES;
  show_odds: boolean;
  auto_end: boolean;
  overlay: string | null;
  timeline: number | null;
}

/** What a page of probability is about: an action on offer, an entry of the log, or the game. */
export interface Subject {
  view: "working" | "rolls" | "luck";
  action?: string;
  event?: number;
}

export type Command =
  | {
      type:
        | "hint"
        | "step"
        | "undo"
        | "resign"
        | "help"
        | "lift"
        | "next battle"
        | "edit"
        | "review";
    }
  | { type: "code"; test: boolean }
  | { type: "act" | "retract"; action: string }
  | {
      type: "restart";
      battle: string;
      modules: string[];
      maxPoints: number | null;
      seats: Record<string, string>;
    }
  | ({ type: "study" } & Subject)
  | { type: "why"; from: string | null; to: string }
  | { type: "look"; turn: number; overlay: string | null }
  | { type: "rewind"; turn: number }
  | { type: "seat"; side: string; seat: string };

export interface Hint {
  from: string;
  to: string;
  way: string;
  text: string;
}

export interface Swing {
  turn: number;
  side: string;
  heading: string;
  text: string;
}

export interface Review {
  progress: number;
  /** What is still being worked out. */
  status: string;
  chart: Shape | null;
  note: string;
  /** What the chart's marks mean. */
  key: string;
  swings: Swing[];
}

export interface Reply {
  /** What happened, where the log does not say. */
  notice?: string;
  hint?: Hint;
  scene?: Scene;
  page?: Shape;
  code?: string;
  review?: Review;
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const playerName = (seat: string) => (seat === "human" ? "Human" : `${capital(seat)} bot`);
