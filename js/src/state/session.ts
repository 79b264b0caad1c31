// One view's state, and what each click or key means. The components only draw it.
import type { AnyModel } from "@anywidget/types";
import type { Point } from "../geometry";
import { HoverIntent } from "../input/hoverIntent";
import { KernelLink } from "../protocol/link";
import {
  type Command,
  type Hint,
  type Offer,
  PACES,
  type Reply,
  type Scene,
  type Shape,
  type Sheet,
  type Subject,
  type Swing,
  type Traits,
} from "../protocol/scene";
import { AnimationQueue } from "./animationQueue";
import { Timeline } from "./timeline";
import { TraySelection } from "./traySelection";

type Setting = Exclude<keyof Traits, `_${string}`>;
type Dialog = "settings" | "new game" | "standings" | "code" | "review";
type Done = (reply: Reply) => void;

export class Session {
  readonly link: KernelLink<Command & { revision?: number }, Reply>;
  readonly animation: AnimationQueue;
  readonly timeline: Timeline;
  readonly traySelection: TraySelection;
  /** Whether this is a replay, which has no kernel to ask. */
  readonly isReplay: boolean = false;
  /** The hex under the pointer or the keyboard's cursor. */
  cursor: string | null = null;
  notice: { tone: "hint" | "refusal" | "error"; text: string } | null = null;
  hint: Hint | null = null;
  autoplay = false;
  victoryDismissed = false;
  dialog: Dialog | null = null;
  /** The page of probability that is open over the board. */
  study: { subject: Subject; page: Shape } | null = null;
  /** The swing of the review that is being looked at. */
  swing: Swing | null = null;
  /** The target last stopped on, whose odds come back when the pointer gets to the panel. */
  private considered: string | null = null;
  private readonly rest = new HoverIntent(() => this.consider());
  private revision: number;
  private queued: [Command, Done?][] = [];
  /** Whether the kernel is still playing a turn that autoplay asked for. */
  private stepping = false;

  constructor(
    private readonly model: AnyModel<Traits>,
    protected readonly redraw: () => void,
  ) {
    this.revision = this.live.revision;
    this.link = new KernelLink(model, redraw, () => this.proceed());
    this.animation = new AnimationQueue(
      this.live,
      () => this.pace,
      () => this.changed(),
    );
    this.timeline = new Timeline(this.animation, (turn, arrived) =>
      this.link.send({ type: "look", turn, overlay: this.setting("overlay") }, ({ scene }) =>
        arrived(scene),
      ),
    );
    this.traySelection = new TraySelection(
      () => (this.awaitsInput ? this.scene.stock : null),
      redraw,
    );
    this.link.listen("change:_scene", () => this.sceneArrived());
    const settings: Setting[] = ["selected", "speed", "show_odds", "auto_end", "overlay"];
    for (const name of settings) this.link.listen(`change:${name}`, redraw);
    const follow = () => {
      const turn = this.setting("timeline");
      if (turn !== this.timeline.turn) this.showTurn(turn);
    };
    this.link.listen("change:timeline", follow);
    queueMicrotask(follow);
  }

  close() {
    this.link.close();
    this.animation.close();
    this.rest.leave();
  }

  get sheet(): Sheet {
    return this.model.get("_sheet");
  }

  get live(): Scene {
    return this.model.get("_scene");
  }

  /** The scene on show, or being played towards: the live one, unless showsPast back. */
  get scene(): Scene {
    return this.animation.scene;
  }

  get pace() {
    return PACES[this.setting("speed")];
  }

  /** Whether a page or a dialog lies over the whole board. */
  get covered() {
    return Boolean(this.study) || (this.dialog !== null && this.dialog !== "settings");
  }

  /** Whether this board is an editor's, which has a position to go back to. */
  get canEdit() {
    return this.model.get("_palette") !== undefined;
  }

  get awaitsInput() {
    return !this.animation.isPlaying && !this.autoplay && !this.stepping;
  }

  /** What the board is asking, as a key for the guard in gestures.ts. */
  get promptKey() {
    return this.awaitsInput ? `${this.live.revision} ${this.live.curtain}` : "playing";
  }

  /** False until the blow that ends the battle has been played out. */
  get isOver() {
    return this.live.over && (this.timeline.showsPast || !this.animation.isPlaying);
  }

  /** A hand changes once the dice have been seen, but goes at once when the screen must be passed. */
  get hand() {
    return this.scene.curtain ? [] : this.animation.lastPlayed.hand;
  }

  get showsVictory() {
    return this.scene.over && !this.animation.isPlaying && !this.victoryDismissed;
  }

  get offers(): Offer[] {
    return this.awaitsInput ? this.scene.offers : [];
  }

  /** The selected unit's hex. A unit that alone can act needs no click to select it. */
  get actor(): string | null {
    const hexes = new Set(this.offers.map((offer) => offer.from).filter(Boolean));
    const selected = this.setting("selected");
    if (selected && hexes.has(selected)) return selected;
    return hexes.size === 1 ? ([...hexes][0] ?? null) : null;
  }

  /** What a click would take now. */
  get openOffers(): Offer[] {
    if (this.scene.stock) return this.traySelection.offers;
    const actor = this.actor;
    return this.offers.filter((offer) => !offer.from || offer.from === actor);
  }

  private get attacks(): Offer[] {
    return this.openOffers.filter((offer) => offer.odds !== undefined);
  }

  /** The open offer whose odds to show: the one pointed at, or else the last that was. */
  get attack(): Offer | undefined {
    const { attacks } = this;
    if (this.cursor) return attacks.find((offer) => offer.to === this.cursor);
    const wanted = this.hint?.to ?? this.considered;
    return attacks.find((offer) => offer.to === wanted) ?? (this.hint ? undefined : attacks[0]);
  }

  get overlay() {
    return this.animation.isPlaying || !this.setting("show_odds") ? null : this.scene.overlay;
  }

  canAct(hex: string) {
    return this.offers.some((offer) => offer.from === hex);
  }

  setting<Name extends Setting>(name: Name): Traits[Name] {
    return this.model.get(name);
  }

  set<Name extends Setting>(name: Name, value: Traits[Name]) {
    if (this.setting(name) === value) return;
    this.model.set(name, value);
    if (this.link.status !== "lost") this.model.save_changes();
    if (this.pace === 0) this.animation.skip();
  }

  /** The pointer has an `offset` from the hex's centre, and the keyboard's cursor has none. */
  point(hex: string | null, offset?: Point) {
    if (hex && offset) this.rest.move(hex, offset);
    else this.rest.leave();
    if (hex === this.cursor) return;
    this.cursor = hex;
    const hasChosen = this.attacks.some((offer) => offer.to === this.considered);
    if (!offset || !hasChosen) this.consider();
    const foundOne = this.openOffers.some((offer) => offer.to === hex);
    if (foundOne && this.notice?.tone === "refusal") this.clearNotice();
    this.redraw();
  }

  select(hex: string | null) {
    this.clearNotice();
    this.set("selected", hex);
    this.redraw();
  }

  click(hex: string) {
    if (this.timeline.showsPast) {
      this.tell("refusal", "This is a look back. Go back to now, or play on from here.");
      return;
    }
    if (!this.awaitsInput) {
      // Picking the next unit while the dice roll decides nothing, so it need not wait.
      const sameTurn = !this.animation.hasQueuedCard;
      this.animation.skip();
      if (sameTurn && this.canAct(hex)) this.select(hex);
      return;
    }

    const offer = this.openOffers.find((offer) => offer.to === hex);
    const laid = this.traySelection.placedAt(hex);
    if (laid) {
      this.command({ type: "retract", action: laid });
    } else if (this.traySelection.placement) {
      this.command({ type: "act", action: `${this.traySelection.placement.action} ${hex}` });
    } else if (offer) {
      this.act(offer.action);
    } else if (this.canAct(hex)) {
      this.select(hex);
    } else {
      const from = this.actor;
      // A misclick does not drop the unit that the player has picked.
      if (!from || from !== this.setting("selected")) this.select(hex);
      this.command({ type: "why", from, to: hex });
    }
  }

  act(action: string) {
    this.answer({ type: "act", action });
  }

  askHint() {
    this.pause();
    this.command({ type: "hint" }, ({ hint }) => {
      if (!hint) return;
      this.animation.skip();
      if (hint.from) this.select(hint.from);
      this.traySelection.pickPlacement(hint.way);
      this.hint = hint;
      this.tell("hint", hint.text);
    });
  }

  step() {
    this.answer({ type: "step" });
  }

  /** Stops autoplay, and shows the game as it stands. */
  pause() {
    this.autoplay = false;
    this.animation.skip();
  }

  toggleAutoplay() {
    if (this.autoplay) return this.pause();
    this.autoplay = true;
    this.showTurn(null);
    this.changed();
  }

  /** Show the start of a turn, or with null the game as it stands. */
  showTurn(turn: number | null) {
    this.clearNotice();
    if (turn !== null) {
      this.autoplay = false;
      this.timeline.showTurn(turn);
    } else if (this.timeline.showsPast) {
      this.timeline.show(this.live, false);
    }
    this.set("timeline", turn);
    this.redraw();
  }

  /** Go to the start of a swing's turn, or with null leave it for the game as it stands. */
  showSwing(swing: Swing | null) {
    this.swing = swing;
    this.dialog = null;
    // The banner would cover the last turn as it is watched.
    this.victoryDismissed = true;
    this.showTurn(swing?.turn ?? null);
  }

  /** Go to a stop of the timeline. One step forward is played out, the last as any other. */
  slideTo(turn: number | null) {
    if (turn === null && this.timeline.showsPast) this.timeline.playInto(this.live);
    this.showTurn(turn);
  }

  /** Play out the turn whose start is on show. */
  watchTurn(turn: number) {
    this.slideTo(turn === this.live.turn ? null : turn + 1);
  }

  studyAttack(view: Subject["view"]) {
    if (this.attack) this.open({ view, action: this.attack.action });
  }

  open(subject: Subject | null) {
    this.dialog = null;
    this.autoplay = false;
    if (subject) {
      this.command({ type: "study", ...subject }, ({ page }) => {
        this.study = page ? { subject, page } : null;
        this.redraw();
      });
    } else {
      this.study = null;
    }
    this.redraw();
  }

  showDialog(dialog: Dialog | null) {
    this.dialog = dialog;
    this.clearNotice();
    this.redraw();
  }

  /** Backs out of the topmost thing. */
  escape() {
    if (this.study) this.open(null);
    else if (this.dialog) this.showDialog(null);
    else if (!this.awaitsInput) this.pause();
    else this.select(null);
  }

  explain(text: string) {
    this.tell("hint", text);
  }

  refuse(text: string) {
    this.tell("refusal", text);
  }

  dismissVictory() {
    this.victoryDismissed = true;
    this.redraw();
  }

  command(command: Command, done?: Done) {
    // Sent now, it would be refused as made before that turn.
    if (this.stepping) {
      this.queued.push([command, done]);
      return;
    }
    if (this.notice) this.redraw();
    this.clearNotice();
    this.link.send({ ...command, revision: this.live.revision }, (reply) => {
      const trouble = reply.refusal ?? reply.error;
      if (reply.notice) this.tell("hint", reply.notice);
      if (!trouble) return done?.(reply);
      this.autoplay = false;
      this.queued = [];
      this.study = null;
      if (this.dialog === "code" || this.dialog === "review") this.dialog = null;
      this.tell(reply.refusal ? "refusal" : "error", trouble);
    });
  }

  /** For a button that may be pressed faster than the kernel answers, and means the same anyway. */
  queue(command: Command) {
    this.queued.push([command]);
    this.proceed();
  }

  /** Until the question is on screen, a press only brings it there. */
  private answer(command: Command) {
    if (!this.awaitsInput) this.pause();
    else if (!this.timeline.showsPast) this.command(command);
  }

  private sceneArrived() {
    const { curtain, stock, turn, revision, opening } = this.live;
    const movedOn = revision !== this.revision;
    this.revision = revision;
    if (movedOn) {
      this.victoryDismissed = false;
      this.swing = null;
    } else if (this.timeline.turn !== null) {
      // Only the overlay differs, so the same turn is drawn again with it.
      this.timeline.showTurn(this.timeline.turn);
      return;
    }
    this.study = null;
    this.clearNotice();
    this.traySelection.refresh(stock);
    if (opening) this.timeline.show(opening, false);
    // While setting up, the picture on show holds the last player's secrets, and may not linger.
    this.timeline.show(this.live, !(curtain && turn === 0));
    this.redraw();
  }

  private consider() {
    if (this.cursor && this.attack) this.considered = this.cursor;
  }

  private changed() {
    this.proceed();
    this.redraw();
  }

  /** Autoplay asks for the next turn once the last has been seen, so the browser sets its pace. */
  protected proceed() {
    if (this.isOver || this.link.status === "lost") this.autoplay = false;
    if (this.link.busy) return;
    if (this.stepping) this.redraw();
    this.stepping = false;
    const next = this.queued.shift();
    if (next) {
      this.command(...next);
    } else if (this.autoplay && !this.animation.current) {
      this.command({ type: "step" });
      this.stepping = this.link.busy;
    }
  }

  private tell(tone: "hint" | "refusal" | "error", text: string) {
    this.notice = { tone, text };
    this.redraw();
  }

  private clearNotice() {
    this.notice = null;
    this.hint = null;
  }
}
