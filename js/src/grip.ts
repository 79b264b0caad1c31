// The piece picked from the tray, and which way round it is held.
import { type Point, sideTowards } from "./geometry";
import type { Item, Offer, Stock, Way } from "./scene";

export class Grip {
  /** Whether the pointer went down on the tray and has not yet come up. */
  dragging = false;
  private label = "";
  private turns = 0;

  constructor(
    private readonly stock: () => Stock | null,
    private readonly changed: () => void,
  ) {}

  /** With none picked, the first that is left. */
  get item(): Item | undefined {
    const items = this.stock()?.items ?? [];
    return items.find(({ label }) => label === this.label) ?? items.find(({ count }) => count);
  }

  get way(): Way | undefined {
    return this.item && this.wayOf(this.item);
  }

  get offers(): Offer[] {
    const { way } = this;
    const area = (way && this.stock()?.areas[way.area]) ?? [];
    return area.map((hex) => ({ action: `${way?.action} ${hex}`, from: "", to: hex }));
  }

  wayOf({ ways }: Item): Way | undefined {
    return ways[this.turns % ways.length];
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
  pickWay(action: string) {
    for (const { label, ways } of this.stock()?.items ?? []) {
      const index = ways.findIndex((way) => way.action === action);
      if (index < 0) continue;
      this.turns = index;
      this.pick(label);
    }
  }

  turn() {
    this.turns++;
    this.changed();
  }

  /** Turns an aimed piece to the side of its hex that lies that way from the centre. */
  aim(offset: Point) {
    const turns = sideTowards(offset);
    if (!this.item?.aimed || turns === this.turns) return;
    this.turns = turns;
    this.changed();
  }

  /** Lets go of a piece that has run out, or that the next player should not see was picked. */
  refresh(stock: Stock | null) {
    if (!stock?.items.some(({ label, count }) => label === this.label && count)) this.label = "";
  }
}
