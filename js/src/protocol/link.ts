// Sends commands to the kernel, matches replies to them, and notices a slow or lost kernel.
import type { AnyModel } from "@anywidget/types";
import type { HelloCommand, Reply } from "./scene";

const SLOW_REPLY_MS = 500;

export type LinkStatus = "ready" | "waiting" | "lost";

type Listener = Parameters<AnyModel["on"]>[1];

export class KernelLink<Command extends object> {
  status: LinkStatus = "ready";
  // Every view of a widget receives every reply, so each puts its own name in its commands' ids.
  readonly name = Math.random().toString(36).slice(2);
  private sent = 0;
  private readonly unanswered = new Map<string, (reply: Reply) => void>();
  private readonly listeners: [string, Listener][] = [];
  private timer = 0;

  constructor(
    private readonly model: Pick<AnyModel, "on" | "off" | "send" | "save_changes">,
    private readonly statusChanged: () => void,
    /** Called after each reply has been handled, and when the link is lost. */
    private readonly afterReplies: () => void = () => {},
  ) {
    this.listen("msg:custom", (reply) => this.receive(reply));
    // The host fires this when the kernel goes away or comes back. A ping finds out which.
    this.listen("comm_live_update", () => this.send({ type: "ping" }));
    this.listen("comm:close", () => this.disconnect());
  }

  /** Subscribes to an event of the model until the link is closed. */
  listen(event: string, listener: Listener) {
    this.model.on(event, listener);
    this.listeners.push([event, listener]);
  }

  get busy() {
    return this.unanswered.size > 0;
  }

  send(command: Command | { type: "ping" }, onReply: (reply: Reply) => void = () => {}) {
    const id = `${this.name} ${++this.sent}`;
    try {
      this.model.send({ ...command, id });
    } catch {
      this.disconnect();
      return;
    }
    if (!this.busy) this.startWaiting();
    this.unanswered.set(id, onReply);
  }

  /** Sends a message that has no reply, so it never shows "Waiting for the kernel". */
  sendWithoutReply(message: HelloCommand) {
    try {
      this.model.send(message);
    } catch {
      this.disconnect();
    }
  }

  private receive(reply: Reply) {
    const waiting = [...this.unanswered];
    // Replies come in order, so any older command was lost with a dropped connection.
    const finished = waiting.slice(0, waiting.findIndex(([id]) => id === reply.id) + 1);
    if (!finished.length) return;
    for (const [id] of finished) this.unanswered.delete(id);
    this.setStatus("ready");
    clearTimeout(this.timer);
    if (this.busy) this.startWaiting();
    for (const [id, onReply] of finished) onReply(id === reply.id ? reply : { id });
    if (reply.nudge && reply.id) this.nudge(reply.id);
    this.afterReplies();
  }

  private nudge(id: string) {
    (this.model as AnyModel).set("_nudge", id);
    this.model.save_changes();
  }

  private disconnect() {
    clearTimeout(this.timer);
    this.unanswered.clear();
    this.setStatus("lost");
    this.afterReplies();
  }

  close() {
    clearTimeout(this.timer);
    for (const [event, listener] of this.listeners) this.model.off(event, listener);
  }

  private startWaiting() {
    this.timer = window.setTimeout(() => this.setStatus("waiting"), SLOW_REPLY_MS);
  }

  private setStatus(status: LinkStatus) {
    if (status === this.status) return;
    this.status = status;
    this.statusChanged();
  }
}
