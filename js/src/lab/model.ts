// The dice lab's traits, and the commands that it takes.
import type { Shape } from "../protocol/scene";

const COUNTS = ["attack", "defence", "lives", "skull", "shield", "blank", "hits"] as const;
export const SETTINGS = [...COUNTS, "mode", "guessing"] as const;
export type Count = (typeof COUNTS)[number];

export interface LabTraits extends Record<Count, number> {
  mode: string;
  guessing: boolean;
  _sprites: Record<string, Shape>;
  _view: {
    question: string;
    hidden: boolean;
    chart: Shape;
    answer: Shape;
    last: { id: number; dice: [string[], string[]]; result: string } | null;
    simulated: number;
    tally: [hits: number, count: number][];
    tallied: number;
    lastBatch: string;
    /** The rolls that Undo would put back, such as "3 rolls". */
    removed: string;
  };
}

export type LabCommand =
  | { type: "roll"; rolls: number }
  | { type: "record"; hits: number | string }
  | { type: "reveal"; guess: string }
  | { type: "clear" | "take back roll" | "take back batch" | "empty tally" | "put back" };
