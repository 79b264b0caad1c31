// Where hexes are on the picture.
import type { Sheet } from "./protocol/scene";

export type Point = [x: number, y: number];

export function centre(sheet: Sheet, hex: string): Point {
  const [x = 0, y = 0] = sheet.hexes[hex] ?? [];
  return [x, y];
}

export const translate = ([x, y]: Point) => `translate(${x}px, ${y}px)`;

/** The hex whose centre is nearest to a point, or null if the point is off the map. */
export function hexNear(sheet: Sheet, [x, y]: Point): string | null {
  let nearest = null;
  let least = 30;
  for (const [hex, [hexX, hexY]] of Object.entries(sheet.hexes)) {
    const gap = Math.hypot(hexX - x, hexY - y);
    if (gap < least) [nearest, least] = [hex, gap];
  }
  return nearest;
}

/** The next hex along a row, or in the next row. Up and down zigzag to keep to one column. */
export function hexBeside(sheet: Sheet, hex: string, across: number, down: number): string {
  const [x, y] = centre(sheet, hex);
  if (across) return hexNear(sheet, [x + 52 * across, y]) ?? hex;
  const sameColumn = hex.replace(/\d+/, (row) => String(Number(row) + down));
  return sameColumn in sheet.hexes ? sameColumn : (hexNear(sheet, [x, y + 45 * down]) ?? hex);
}

export function areFarApart(sheet: Sheet, one: string, other: string) {
  const [[x, y], [otherX, otherY]] = [centre(sheet, one), centre(sheet, other)];
  return Math.hypot(otherX - x, otherY - y) > 120;
}

/** The side of a hex in this direction from its centre: 0 is east, and they count clockwise. */
export const sideTowards = ([across, down]: Point) =>
  (Math.round((Math.atan2(down, across) * 3) / Math.PI) + 6) % 6;

/** Whether an offset from a hex's centre is close to one of its sides, where hedges are drawn. */
export function isNearSide(offset: Point) {
  const angle = (sideTowards(offset) * Math.PI) / 3;
  return offset[0] * Math.cos(angle) + offset[1] * Math.sin(angle) > 19;
}
