// The dice lab's traits, and one view's line to the kernel.
import type { AnyModel } from "@anywidget/types";
import { KernelLink } from "../protocol/link";
import type { Shape } from "../protocol/scene";

export const COUNTS = ["attack", "defence", "lives", "skull", "shield", "blank", "hits"] as const;
const SETTINGS = [...COUNTS, "mode", "guessing"] as const;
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

type LabCommand =
  | { type: "roll"; rolls: number }
  | { type: "record"; hits: number | string }
  | { type: "reveal"; guess: string }
  | { type: "clear" | "take back roll" | "take back batch" | "empty tally" | "put back" };

/** By the key, the kernel knows a command that it has already obeyed. */
type Message = LabCommand & { key: string; settings: object };

/** Hears why a command was refused, or "" if it was accepted. */
export type OnReply = (refusal: string) => void;

export class LabSession {
  readonly link: KernelLink<Message, { accepted: true }>;
  readonly sheet;
  refusal = "";
  private sent = 0;
  private readonly unanswered = new Map<Message, OnReply>();

  constructor(
    readonly model: AnyModel<LabTraits>,
    private readonly redraw: () => void,
  ) {
    this.link = new KernelLink(model, redraw, () => this.resend());
    this.sheet = { sprites: model.get("_sprites") };
    for (const name of [...SETTINGS, "_view"]) this.link.listen(`change:${name}`, redraw);
  }

  set<Name extends keyof LabTraits>(name: Name, value: LabTraits[Name]) {
    const { model } = this;
    this.refusal = "";
    model.set(name, value);
    model.set("hits", Math.min(model.get("hits"), model.get("attack")));
    if (this.link.status !== "lost") model.save_changes();
  }

  /** Sends the settings on screen too, since the kernel's may differ by the time it reads this. */
  send(command: LabCommand, onReply: OnReply = (refusal) => this.showRefusal(refusal)) {
    const settings = Object.fromEntries(SETTINGS.map((name) => [name, this.model.get(name)]));
    const message = { ...command, settings, key: `${this.link.name} ${++this.sent}` };
    this.unanswered.set(message, onReply);
    this.refusal = "";
    this.redraw();
    this.transmit(message);
  }

  private showRefusal(refusal: string) {
    // Of several commands that waited for the kernel, a later one must not hide a refusal.
    if (refusal) this.refusal = refusal;
    this.redraw();
  }

  private transmit(message: Message) {
    this.link.send(message, (reply) => {
      const refusal = reply.refusal ?? reply.error ?? "";
      if (!refusal && !reply.accepted) return;
      this.unanswered.get(message)?.(refusal);
      this.unanswered.delete(message);
    });
  }

  /** Whatever is still unanswered when the link falls idle was lost with a dropped connection. */
  private resend() {
    if (this.link.status !== "ready" || this.link.busy) return;
    for (const message of this.unanswered.keys()) this.transmit(message);
  }
}
