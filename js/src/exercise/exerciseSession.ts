// The state of one view of an exercise. The browser stores the box's text and its verdict, so they
// outlive the page, and also a kernel that was busy or gone while they were typed.
import type { AnyModel } from "@anywidget/types";
import { KernelLink } from "../protocol/link";
import type { ExerciseCommand, MarkedAnswer, Reply, Shape } from "../protocol/scene";

export interface ExerciseTraits {
  _question: Shape;
  _key: string;
}

export class ExerciseSession {
  readonly link: KernelLink<ExerciseCommand>;
  readonly question: Shape;
  typed = "";
  working: Shape | null = null;
  error = "";
  private marked: MarkedAnswer | null = null;
  /** The text that has been sent and not yet marked. */
  private checking: string | null = null;
  private wantsWorking = false;
  private readonly storageKey: string;

  constructor(
    model: AnyModel<ExerciseTraits>,
    private readonly redraw: () => void,
  ) {
    this.link = new KernelLink(model, redraw, () => this.resend());
    this.question = model.get("_question");
    this.storageKey = `bm-widget exercise ${model.get("_key")}`;
    if (!this.restore()) this.recall();
  }

  /** A verdict is shown only beside the text that it is about. */
  get verdict() {
    return this.marked?.typed === this.typed ? this.marked : null;
  }

  get isWaiting() {
    return this.checking !== null || this.wantsWorking;
  }

  edit(text: string) {
    this.typed = text;
    this.store();
  }

  check() {
    if (this.checking === this.typed) return;
    this.checking = this.typed;
    this.marked = null;
    this.sendCheck(this.typed);
  }

  toggleWorking() {
    this.wantsWorking = !this.working && !this.wantsWorking;
    this.working = null;
    if (this.wantsWorking) this.askForWorking();
    this.redraw();
  }

  private sendCheck(typed: string) {
    this.send({ type: "check", typed }, ({ marked }) => {
      if (this.checking === typed) this.checking = null;
      this.marked = marked ?? null;
      this.store();
    });
  }

  private askForWorking() {
    this.send({ type: "working" }, ({ page }) => {
      if (this.wantsWorking) this.working = page ?? null;
      this.wantsWorking = false;
    });
  }

  /** The kernel has the last answer that it marked, which may have come from another browser. */
  private recall() {
    this.send({ type: "recall" }, ({ marked }) => {
      if (marked && !this.typed) [this.typed, this.marked] = [marked.typed, marked];
    });
  }

  private send(command: ExerciseCommand, done: (reply: Reply) => void) {
    this.error = "";
    this.link.send(command, (reply) => {
      this.error = reply.refusal ?? reply.error ?? "";
      if (this.error || reply.marked || reply.page) done(reply);
      this.redraw();
    });
    this.redraw();
  }

  /** Once the link is idle, whatever is still awaited was lost with a dropped connection. */
  private resend() {
    if (this.link.status !== "ready" || this.link.busy) return;
    if (this.checking !== null) this.sendCheck(this.checking);
    if (this.wantsWorking) this.askForWorking();
  }

  private store() {
    const stored = JSON.stringify({ typed: this.typed, marked: this.verdict });
    try {
      localStorage.setItem(this.storageKey, stored);
    } catch {
      // A sandboxed frame has no storage.
    }
    this.redraw();
  }

  private restore() {
    try {
      const stored = JSON.parse(localStorage.getItem(this.storageKey) ?? "");
      [this.typed, this.marked] = [stored.typed, stored.marked];
      return true;
    } catch {
      return false;
    }
  }
}
