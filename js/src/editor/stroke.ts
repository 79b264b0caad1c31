// The hexes that one drag of a tool passes over.
import { centre, hexNear, type Point } from "../geometry";
import type { Sheet } from "../protocol/scene";

const HALF_HEX = 26;
const ROW_HEIGHT = 45;
// A drag along the border of two hexes would otherwise take both.
const NEAR_CENTRE = 22;

export class Stroke {
  readonly hexes = new Set<string>();
  private last: string | null = null;

  constructor(
    private readonly sheet: Sheet,
    readonly tool: string,
    start: string,
  ) {
    this.extend(start);
  }

  /** Goes on to a hex, or with null leaves the map. A fast pointer skips hexes, so they are added. */
  extend(hex: string | null, offset: Point = [0, 0]) {
    if (Math.hypot(...offset) > NEAR_CENTRE) return;
    if (hex) for (const each of lineTo(this.sheet, this.last ?? hex, hex)) this.hexes.add(each);
    this.last = hex;
  }
}

/** An unbroken line of hexes that ends with `to`. */
function lineTo(sheet: Sheet, from: string, to: string) {
  const [[x, y], [toX, toY]] = [centre(sheet, from), centre(sheet, to)];
  const rows = Math.abs(toY - y) / ROW_HEIGHT;
  const steps = Math.round(rows + Math.max(0, (Math.abs(toX - x) / HALF_HEX - rows) / 2));
  const between = Array.from({ length: Math.max(0, steps - 1) }, (_, index) => {
    const share = (index + 1) / steps;
    return hexNear(sheet, [x + (toX - x) * share, y + (toY - y) * share]) ?? to;
  });
  return [...between, to];
}
