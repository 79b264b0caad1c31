// Commands to the kernel and their replies, and whether the kernel is there at all.
import type { AnyModel } from "@anywidget/types";
import type { Command, Reply, Traits } from "./scene";

const PATIENCE_MS = 500;

export class Link {
  status: "ready" | "waiting" | "lost" = "ready";
  // Every view of a widget hears every reply, so each marks its own commands.
  private readonly name = Math.random().toString(36).slice(2);
  private sent = 0;
  private readonly unanswered = new Map<string, (reply: Reply) => void>();
  private timer = 0;

  constructor(
    private readonly model: AnyModel<Traits>,
    private readonly statusChanged: () => void,
    private readonly settled: () => void,
  ) {}

  get busy() {
    return this.unanswered.size > 0;
  }

  send(command: Command, revision: number, answered: (reply: Reply) => void = () => {}) {
    const id = `${this.name} ${++this.sent}`;
    try {
      this.model.send({ ...command, id, revision });
    } catch {
      this.lose();
      return;
    }
    if (!this.busy) this.startWaiting();
    this.unanswered.set(id, answered);
  }

  receive(reply: Reply) {
    const waiting = [...this.unanswered];
    // Replies come in order, so any older command was lost with a dropped connection.
    const settled = waiting.slice(0, waiting.findIndex(([id]) => id === reply.id) + 1);
    if (!settled.length) return;
    for (const [id] of settled) this.unanswered.delete(id);
    this.become("ready");
    clearTimeout(this.timer);
    if (this.busy) this.startWaiting();
    for (const [id, answered] of settled) answered(id === reply.id ? reply : { id });
    this.settled();
  }

  lose() {
    this.close();
    this.become("lost");
    this.settled();
  }

  close() {
    clearTimeout(this.timer);
    this.unanswered.clear();
  }

  private startWaiting() {
    this.timer = window.setTimeout(() => this.become("waiting"), PATIENCE_MS);
  }

  private become(status: Link["status"]) {
    if (status === this.status) return;
    this.status = status;
    this.statusChanged();
  }
}
