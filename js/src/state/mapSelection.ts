// The selected unit, the hex under the cursor, and the actions on the map that follow from them.
import type { Point } from "../geometry";
import { HoverIntent } from "../input/hoverIntent";
import type { Offer } from "../protocol/scene";
import type { Session } from "./session";

export class MapSelection {
  /** The hex under the pointer or the keyboard's cursor. */
  cursor: string | null = null;
  /** The last target that the cursor stopped on. Its odds stay up when the pointer leaves the map. */
  private lastTarget: string | null = null;
  private readonly hover = new HoverIntent(() => this.rememberTarget());

  constructor(private readonly session: Session) {}

  close() {
    this.hover.cancel();
  }

  /** Every action that the player may take on the map, with any unit. */
  get offers(): Offer[] {
    return this.session.awaitsInput ? this.session.scene.offers : [];
  }

  /** The hex of the unit that is about to act. If only one unit can, it need not be clicked first. */
  get actor(): string | null {
    const hexes = new Set(this.offers.map((offer) => offer.from).filter(Boolean));
    const selected = this.session.setting("selected");
    if (selected && hexes.has(selected)) return selected;
    return hexes.size === 1 ? ([...hexes][0] ?? null) : null;
  }

  /** The actions that a single click would take now. */
  get openOffers(): Offer[] {
    const { scene, traySelection } = this.session;
    if (scene.setupTray) return traySelection.offers;
    const { actor } = this;
    return this.offers.filter((offer) => !offer.from || offer.from === actor);
  }

  /** The attack whose odds to show: the one under the cursor, the hinted one, or the last target. */
  get attack(): Offer | undefined {
    const { hint } = this.session;
    if (this.cursor) return this.attackOn(this.cursor);
    if (hint) return this.attackOn(hint.to);
    return this.attackOn(this.lastTarget) ?? this.attacks[0];
  }

  canAct(hex: string) {
    return this.offers.some((offer) => offer.from === hex);
  }

  offerAt(hex: string) {
    return this.openOffers.find((offer) => offer.to === hex);
  }

  /** Moves the cursor. A pointer gives its `offset` from the hex's centre; the keyboard has none. */
  point(hex: string | null, offset?: Point) {
    const { session } = this;
    if (hex && offset) this.hover.move(hex, offset);
    else this.hover.cancel();
    if (hex === this.cursor) return;
    this.cursor = hex;
    // A pointer that only crosses another target on its way to the panel does not change the target.
    if (!offset || !this.attackOn(this.lastTarget)) this.rememberTarget();
    if (hex && this.offerAt(hex) && session.notice?.tone === "refusal") session.clearNotice();
    session.redraw();
  }

  select(hex: string | null) {
    this.session.clearNotice();
    this.session.set("selected", hex);
    this.session.redraw();
  }

  private get attacks() {
    return this.openOffers.filter((offer) => offer.odds !== undefined);
  }

  private attackOn(hex: string | null) {
    return this.attacks.find((offer) => offer.to === hex);
  }

  private rememberTarget() {
    if (this.cursor && this.attack) this.lastTarget = this.cursor;
  }
}
