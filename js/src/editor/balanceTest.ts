// The Test button. The kernel plays a few games each time it is asked, so stopping is not asking.
import type { Balance, BalanceCommand, Reply } from "../protocol/scene";

export class BalanceTest {
  private latest: Balance | undefined;
  /** A new object for each press of Test, so that a reply to an earlier press asks for no more. */
  private run: BalanceCommand | null = null;

  constructor(
    /** The draft's revision, or undefined while a game is played. */
    private readonly revision: () => number | undefined,
    private readonly send: (command: BalanceCommand, onReply: (reply: Reply) => void) => void,
  ) {}

  get running() {
    return this.run !== null && [undefined, this.revision()].includes(this.run.revision);
  }

  /** Only while the draft is the one that was tested. */
  get result() {
    return this.latest?.revision === this.revision() ? this.latest : undefined;
  }

  start() {
    // With no revision yet, since an edit may still be on its way to the kernel.
    this.run = { type: "test" };
    this.ask(this.run);
  }

  stop() {
    this.run = null;
  }

  private ask(run: BalanceCommand) {
    this.send(run, ({ balance }) => {
      if (run !== this.run) return;
      this.latest = balance;
      run.revision = balance?.revision;
      if (balance && balance.played < balance.games && this.running) this.ask(run);
      else this.stop();
    });
  }
}
