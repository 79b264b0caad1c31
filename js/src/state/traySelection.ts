// During setup: the piece selected in the tray, and its rotation.
import { isNearSide, type Point, sideTowards } from "../geometry";
import type { Offer, Placement, SetupTray, TrayItem } from "../protocol/scene";

export class TraySelection {
  /** Whether the pointer went down on the tray and has not yet come up. */
  dragging = false;
  private label = "";
  private rotation = 0;
  /** The side of a hex that the pointer is close to. */
  private near: { hex: string; side: number } | null = null;

  constructor(
    private readonly setupTray: () => SetupTray | null,
    private readonly changed: () => void,
  ) {}

  /** The selected piece. By default, the first of which any are left. */
  get item(): TrayItem | undefined {
    const items = this.setupTray()?.items ?? [];
    return items.find(({ label }) => label === this.label) ?? items.find(({ count }) => count);
  }

  get placement(): Placement | undefined {
    return this.item && this.placementOf(this.item);
  }

  get offers(): Offer[] {
    const { placement } = this;
    const area = (placement && this.setupTray()?.areas[placement.area]) ?? [];
    return area.map((hex) => ({ action: `${placement?.action} ${hex}`, from: "", to: hex }));
  }

  placementOf({ placements }: TrayItem): Placement | undefined {
    return placements[this.rotation % placements.length];
  }

  pick(label: string) {
    this.label = label;
    this.changed();
  }

  pickNext() {
    const left = this.setupTray()?.items.filter(({ count }) => count) ?? [];
    const index = left.findIndex(({ label }) => label === this.item?.label);
    this.pick(left[(index + 1) % left.length]?.label ?? "");
  }

  /** Selects the piece and the rotation that a hint's action uses. */
  pickPlacement(action: string) {
    for (const { label, placements } of this.setupTray()?.items ?? []) {
      const index = placements.findIndex((placement) => placement.action === action);
      if (index < 0) continue;
      this.rotation = index;
      this.pick(label);
    }
  }

  rotate() {
    this.rotation++;
    this.changed();
  }

  /** Follows the pointer. A hedge rotates to the side of the hex that the pointer is nearest. */
  aim(hex: string, offset: Point) {
    const [side, laid] = [sideTowards(offset), this.placedAt(hex)];
    const turning = this.item?.aimed && side !== this.rotation;
    this.near = isNearSide(offset) ? { hex, side } : null;
    if (turning) this.rotation = side;
    if (turning || laid !== this.placedAt(hex)) this.changed();
  }

  /** If a click on this hex would take a piece back, the action that placed that piece. */
  placedAt(hex: string): string | undefined {
    if (this.dragging) return undefined;
    const at = (side?: number) =>
      this.setupTray()?.laid?.find((place) => place.hex === hex && place.side === side)?.action;
    const holdsHedge = this.item?.aimed;
    const side = this.near?.hex === hex ? this.near.side : null;
    if (side === null) return at() ?? (holdsHedge ? at(this.rotation % 6) : undefined);
    return holdsHedge ? at(this.rotation % 6) : (at(side) ?? at());
  }

  /** Deselects a piece that has run out, or that the next player must not see was selected. */
  refresh(setupTray: SetupTray | null) {
    if (!setupTray?.items.some(({ label, count }) => label === this.label && count))
      this.label = "";
  }
}
