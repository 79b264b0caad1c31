// The dice lab's traits.
import type { LabView, Shape } from "../protocol/scene";

const COUNTS = ["attack", "defence", "lives", "skull", "shield", "blank", "hits"] as const;
export const SETTINGS = [...COUNTS, "mode", "guessing"] as const;
export type Count = (typeof COUNTS)[number];

export interface LabTraits extends Record<Count, number> {
  mode: string;
  guessing: boolean;
  _sprites: Record<string, Shape>;
  _view: LabView;
}
