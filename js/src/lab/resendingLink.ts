// A link that sends a command again if the connection loses it. Its key makes it count only once.
import { KernelLink } from "../protocol/link";

/** Called with the reason that a command was refused, or with "" if it was accepted. */
export type OnReply = (refusal: string) => void;

export class ResendingLink<Command extends object> {
  readonly link: KernelLink<Command>;
  private sent = 0;
  private readonly unanswered = new Map<Command, OnReply>();

  constructor(model: ConstructorParameters<typeof KernelLink>[0], statusChanged: () => void) {
    this.link = new KernelLink(model, statusChanged, () => this.resend());
  }

  get waiting() {
    return this.unanswered.size;
  }

  send(command: Command, onReply: OnReply) {
    const message = { ...command, key: `${this.link.name} ${++this.sent}` };
    this.unanswered.set(message, onReply);
    this.transmit(message);
  }

  private transmit(message: Command) {
    this.link.send(message, (reply) => {
      const refusal = reply.refusal ?? reply.error ?? "";
      if (!refusal && !reply.accepted) return;
      const onReply = this.unanswered.get(message);
      this.unanswered.delete(message);
      onReply?.(refusal);
    });
  }

  /** Once the link is idle, any command still unanswered must have been lost, so it is sent again. */
  private resend() {
    if (this.link.status !== "ready" || this.link.busy) return;
    for (const message of this.unanswered.keys()) this.transmit(message);
  }
}
