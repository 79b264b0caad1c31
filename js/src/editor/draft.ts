// What the kernel sends to an editor, and the commands that it takes.
import type { Piece, Sheet } from "../protocol/scene";

/** An aimed tool has a look for each side of a hex. */
export interface Tool {
  note: string;
  looks: string[][];
}

export interface Palette {
  sheet: Sheet;
  groups: { name: string; tools: Tool[] }[];
  players: string[];
}

export interface Draft {
  revision: number;
  pieces: Piece[];
  zones: Record<string, string[]>;
  units: Record<string, { wounds: number; most: number; elite: boolean }>;
  totals: Record<string, string>;
  faults: { hexes: string[]; text: string }[];
  modules: { key: string; name: string; on: boolean }[];
  canUndo: boolean;
  canRedo: boolean;
}

export type Command =
  | { type: "undo" | "redo" | "code" }
  | { type: "use"; tool: string; hex: string; side: number }
  | { type: "move"; hex: string; to: string }
  | { type: "erase"; hex: string }
  | { type: "adjust"; hex: string; wounds?: number; elite?: boolean }
  | { type: "module"; name: string; on: boolean }
  | { type: "play"; seats: Record<string, string> };
