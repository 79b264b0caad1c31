// The piece picked from the tray, and which placement round it is held.
import { isNearSide, type Point, sideTowards } from "../geometry";
import type { Item, Offer, Stock, Way } from "../protocol/scene";

export class TraySelection {
  /** Whether the pointer went down on the tray and has not yet come up. */
  dragging = false;
  private label = "";
  private rotation = 0;
  /** The side of a hex that the pointer is close to. */
  private near: { hex: string; side: number } | null = null;

  constructor(
    private readonly stock: () => Stock | null,
    private readonly changed: () => void,
  ) {}

  /** With none picked, the first that is left. */
  get item(): Item | undefined {
    const items = this.stock()?.items ?? [];
    return items.find(({ label }) => label === this.label) ?? items.find(({ count }) => count);
  }

  get placement(): Way | undefined {
    return this.item && this.placementOf(this.item);
  }

  get offers(): Offer[] {
    const { placement } = this;
    const area = (placement && this.stock()?.areas[placement.area]) ?? [];
    return area.map((hex) => ({ action: `${placement?.action} ${hex}`, from: "", to: hex }));
  }

  placementOf({ ways }: Item): Way | undefined {
    return ways[this.rotation % ways.length];
  }

  pick(label: string) {
    this.label = label;
    this.changed();
  }

  pickNext() {
    const left = this.stock()?.items.filter(({ count }) => count) ?? [];
    const index = left.findIndex(({ label }) => label === this.item?.label);
    this.pick(left[(index + 1) % left.length]?.label ?? "");
  }

  /** Holds the piece as a hint would place it. */
  pickPlacement(action: string) {
    for (const { label, ways } of this.stock()?.items ?? []) {
      const index = ways.findIndex((placement) => placement.action === action);
      if (index < 0) continue;
      this.rotation = index;
      this.pick(label);
    }
  }

  rotate() {
    this.rotation++;
    this.changed();
  }

  /** Turns an aimed piece to the side of the hex that lies that placement from its centre. */
  aim(hex: string, offset: Point) {
    const [side, laid] = [sideTowards(offset), this.placedAt(hex)];
    const turning = this.item?.aimed && side !== this.rotation;
    this.near = isNearSide(offset) ? { hex, side } : null;
    if (turning) this.rotation = side;
    if (turning || laid !== this.placedAt(hex)) this.changed();
  }

  /** The action that laid the piece which a click on this hex would take back. */
  placedAt(hex: string): string | undefined {
    if (this.dragging) return undefined;
    const at = (side?: number) =>
      this.stock()?.laid?.find((place) => place.hex === hex && place.side === side)?.action;
    const holdsHedge = this.item?.aimed;
    const side = this.near?.hex === hex ? this.near.side : null;
    if (side === null) return at() ?? (holdsHedge ? at(this.rotation % 6) : undefined);
    return holdsHedge ? at(this.rotation % 6) : (at(side) ?? at());
  }

  /** Lets go of a piece that has run out, or that the next player should not see was picked. */
  refresh(stock: Stock | null) {
    if (!stock?.items.some(({ label, count }) => label === this.label && count)) this.label = "";
  }
}
