// The dice lab's traits.
import type { LabView, Shape } from "../protocol/scene";

const COUNTS = [
  "attack",
  "defence",
  "lives",
  "skull",
  "shield",
  "blank",
  "hits",
  "dice",
  "sides",
] as const;
export const SETTINGS = [...COUNTS, "kind", "combine", "mode", "outcome", "guessing"] as const;
export type Count = (typeof COUNTS)[number];

export interface LabTraits extends Record<Count, number> {
  kind: string;
  combine: string;
  mode: string;
  outcome: string;
  _own_name: string;
  guessing: boolean;
  _sprites: Record<string, Shape>;
  _view: LabView;
}
