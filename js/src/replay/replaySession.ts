// The session of an exported replay: it moves along the timeline, and cannot change the game.
import type { AnyModel } from "@anywidget/types";
import { handleKey } from "../input/keyboard";
import type { Traits } from "../protocol/scene";
import { Session } from "../state/session";
import type { Recording } from "./recording";

export const REPLAY_KEYS =
  "P: play or pause. N: next turn. B: back a turn. Esc: skip. Arrows move the cursor.";

export class ReplaySession extends Session {
  override readonly isReplay = true;
  /** Whether Play is on, so that each turn is followed by the next. */
  running = false;
  readonly start: number;

  constructor(recording: Recording, redraw: () => void) {
    super(recording as unknown as AnyModel<Traits>, redraw);
    this.start = recording.first ?? this.end;
  }

  /** The timeline's last stop, after the start of the last turn. */
  get end() {
    return this.live.turn + 1;
  }

  get stop() {
    return this.timeline.turn ?? this.end;
  }

  /** A step of one turn forward is animated. Any other step is a jump. */
  seek(stop: number) {
    this.running = false;
    this.goTo(stop);
  }

  toggleRunning() {
    this.running = !this.running;
    if (!this.running) this.animation.skip();
    else if (this.stop === this.end && !this.animation.isPlaying) this.goTo(this.start);
    this.proceed();
    this.redraw();
  }

  key(event: KeyboardEvent) {
    const commands: Record<string, () => void> = {
      p: () => this.toggleRunning(),
      n: () => this.seek(this.stop + 1),
      b: () => this.seek(this.stop - 1),
      escape: () => this.escape(),
    };
    handleKey(event, {
      sheet: this.sheet,
      cursor: this.selection.cursor,
      point: (hex) => this.selection.point(hex),
      command: (key) => commands[key],
      repeatable: ["n", "b", "escape"],
    });
  }

  protected override proceed() {
    if (!this.running || this.animation.current || this.link.busy) return;
    if (this.stop === this.end) this.running = false;
    else this.goTo(this.stop + 1);
    this.redraw();
  }

  private goTo(wanted: number) {
    const stop = Math.min(this.end, Math.max(this.start, wanted));
    if (stop === this.stop) return;
    this.dialogs.victoryDismissed = false;
    this.slideTo(stop < this.end ? stop : null);
  }
}
