// The state of one view of the dice lab. It sends a command again if the connection loses it.
import type { AnyModel } from "@anywidget/types";
import { KernelLink } from "../protocol/link";
import type { LabCommand } from "../protocol/scene";
import { type LabTraits, SETTINGS } from "./traits";

/** Called with the reason that a command was refused, or with "" if it was accepted. */
export type OnReply = (refusal: string) => void;

export class LabSession {
  readonly link: KernelLink<LabCommand>;
  readonly sheet;
  refusal = "";
  private sent = 0;
  private readonly unanswered = new Map<LabCommand, OnReply>();

  constructor(
    readonly model: AnyModel<LabTraits>,
    private readonly redraw: () => void,
  ) {
    this.link = new KernelLink(model, redraw, () => this.resend());
    this.sheet = { sprites: model.get("_sprites") };
    for (const name of [...SETTINGS, "_view", "_own_name"])
      this.link.listen(`change:${name}`, redraw);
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

  showRefusal(refusal: string) {
    // When several replies arrive together, a later success must not clear an earlier refusal.
    if (refusal) this.refusal = refusal;
    this.redraw();
  }

  private transmit(message: LabCommand) {
    this.link.send(message, (reply) => {
      const refusal = reply.refusal ?? reply.error ?? "";
      if (!refusal && !reply.accepted) return;
      this.unanswered.get(message)?.(refusal);
      this.unanswered.delete(message);
    });
  }

  /** Once the link is idle, any command still unanswered must have been lost, so it is sent again. */
  private resend() {
    if (this.link.status !== "ready" || this.link.busy) return;
    for (const message of this.unanswered.keys()) this.transmit(message);
  }
}
