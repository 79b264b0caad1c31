// What Python sends and what it takes. The types are generated from bm_widget/ui/protocol/, where
// their fields are explained. `npm run typecheck` writes generated.ts.
import type {
  BoardSheet,
  DraftScene,
  Palette,
  Participants,
  Scene,
  ScenePiece,
  Sheet,
} from "./generated";

export type * from "./generated";

export type Sprites = Pick<Sheet, "sprites">;

export const TERRAIN_LAYER = 0;
export const EDGE_LAYER = 1;
export const UNIT_LAYER = 2;
/** A terrain's badge is drawn only over a unit, which hides the tile's own icon. */
export const BADGE_LAYER = 2.5;

/** The pieces that modules add have ids of their own, so that all can be replaced at once. */
export const isModulePiece = (piece: ScenePiece) => piece.id.startsWith("+");

/** How long each speed setting shows an entry of the log, as a multiple of its `duration`. */
export const PACES = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };

export interface Traits {
  _sheet: BoardSheet;
  _scene: Scene;
  /** Null while the game has no links. */
  _participants?: Participants | null;
  /** Only an editor has these. Its draft is null while a game is played from it. */
  _draft?: DraftScene | null;
  _palette?: Palette;
  selected: string | null;
  speed: keyof typeof PACES;
  show_odds: boolean;
  auto_end: boolean;
  overlay: string | null;
  timeline: number | null;
}
