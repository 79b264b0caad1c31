// The state of one view of the dice lab.
import type { AnyModel } from "@anywidget/types";
import type { KernelLink } from "../protocol/link";
import type { LabCommand } from "../protocol/scene";
import { type OnReply, ResendingLink } from "./resendingLink";
import { type LabTraits, SETTINGS } from "./traits";

export class LabSession {
  readonly link: KernelLink<LabCommand>;
  readonly sheet;
  refusal = "";
  private readonly sender: ResendingLink<LabCommand>;

  constructor(
    readonly model: AnyModel<LabTraits>,
    private readonly redraw: () => void,
  ) {
    this.sender = new ResendingLink(model, redraw);
    this.link = this.sender.link;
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
    this.refusal = "";
    this.redraw();
    this.sender.send({ ...command, settings }, onReply);
  }

  showRefusal(refusal: string) {
    // When several replies arrive together, a later success must not clear an earlier refusal.
    if (refusal) this.refusal = refusal;
    this.redraw();
  }
}
