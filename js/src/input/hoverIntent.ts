// Detects that the pointer has stopped on a hex, and is not just crossing it.
import type { Point } from "../geometry";

const HOVER_MS = 200;
const JITTER_PX = 3;

export class HoverIntent {
  private anchor: { hex: string; offset: Point } | null = null;
  private timer = 0;

  constructor(private readonly onHover: () => void) {}

  /** `offset` is from the hex's centre. */
  move(hex: string, offset: Point) {
    const [x, y] = this.anchor?.offset ?? offset;
    if (hex === this.anchor?.hex && Math.hypot(offset[0] - x, offset[1] - y) < JITTER_PX) return;
    this.cancel();
    this.anchor = { hex, offset };
    this.timer = window.setTimeout(this.onHover, HOVER_MS);
  }

  cancel() {
    clearTimeout(this.timer);
    this.anchor = null;
  }
}
