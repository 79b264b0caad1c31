// The dice lab's traits, and one view's line to the kernel.
import type { AnyModel } from "@anywidget/types";
import { Link } from "../link";
import type { Shape } from "../scene";

export const COUNTS = ["attack", "defence", "lives", "skull", "shield", "blank", "hits"] as const;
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
  };
}

type LabCommand =
  | { type: "roll"; rolls: number }
  | { type: "record"; hits: number | string }
  | { type: "reveal"; guess: string }
  | { type: "unrecord" | "clear" };

export class Lab {
  readonly link: Link<LabCommand>;
  readonly sheet;
  trouble = "";
  /** Whether the trouble is with the guess, and so belongs beside its box. */
  guessRefused = false;

  constructor(
    readonly model: AnyModel<LabTraits>,
    private readonly redraw: () => void,
  ) {
    this.link = new Link(model, redraw);
    this.sheet = { sprites: model.get("_sprites") };
    for (const name of [...COUNTS, "mode", "guessing", "_view"])
      this.link.listen(`change:${name}`, redraw);
  }

  set<Name extends keyof LabTraits>(name: Name, value: LabTraits[Name]) {
    this.trouble = "";
    this.model.set(name, value);
    if (this.link.status !== "lost") this.model.save_changes();
  }

  send(command: LabCommand, done?: () => void) {
    this.link.send(command, (reply) => {
      this.trouble = reply.refusal ?? reply.error ?? "";
      this.guessRefused = command.type === "reveal";
      if (!this.trouble) done?.();
      this.redraw();
    });
  }
}
