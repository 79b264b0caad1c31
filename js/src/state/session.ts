// The state of one view of a game: it receives scenes from the kernel and sends commands to it.
// The components draw this state, and the files in input/ call it.
import type { AnyModel } from "@anywidget/types";
import { KernelLink } from "../protocol/link";
import {
  type BoardCommand,
  type BoardSheet,
  type FileCommand,
  type GuideCommand,
  type Hint,
  PACES,
  type Reply,
  type Scene,
  type SecretScene,
  type Traits,
} from "../protocol/scene";
import { AnimationQueue } from "./animationQueue";
import { Dialogs } from "./dialogs";
import { MapSelection } from "./mapSelection";
import { Timeline } from "./timeline";
import { TraySelection } from "./traySelection";

/** The traits that the user may change, from Python or on screen. */
/** An editor's board also takes "edit", which goes back to its draft. */
type SessionCommand = BoardCommand | GuideCommand | { type: "edit" };
type Setting = Exclude<keyof Traits, `_${string}`>;
type Tone = "hint" | "refusal" | "error";
type OnSuccess = (reply: Reply) => void;

export class Session {
  readonly link: KernelLink<SessionCommand & { revision?: number }>;
  readonly animation: AnimationQueue;
  readonly timeline: Timeline;
  readonly traySelection: TraySelection;
  readonly selection = new MapSelection(this);
  readonly dialogs = new Dialogs(this);
  /** Whether this is an exported replay, which has no kernel. */
  readonly isReplay: boolean = false;
  /** The message shown in the panel. */
  notice: { tone: Tone; text: string } | null = null;
  hint: Hint | null = null;
  autoplay = false;
  private revision: number;
  /** Scenes with secrets, which come as messages. Each stands in for the trait with its `serial`. */
  private secrets: Scene[] = [];
  /** Commands to send, one at a time, once the kernel has answered the earlier ones. */
  private queued: [SessionCommand, OnSuccess?][] = [];
  /** Whether the kernel is still playing a turn that autoplay asked for. */
  private stepping = false;

  constructor(
    private readonly model: AnyModel<Traits>,
    readonly redraw: () => void,
  ) {
    this.revision = this.live.revision;
    this.link = new KernelLink(model, redraw, () => this.proceed());
    this.animation = new AnimationQueue(
      this.live,
      () => this.pace,
      () => {
        this.proceed();
        redraw();
      },
    );
    this.timeline = new Timeline(this.animation, (turn, onScene) =>
      this.link.send({ type: "look", turn, overlay: this.setting("overlay") }, ({ scene }) =>
        onScene(scene),
      ),
    );
    this.traySelection = new TraySelection(
      () => (this.awaitsInput ? this.scene.setupTray : null),
      redraw,
    );
    this.link.listen("change:_scene", () => this.receiveScene());
    this.link.listen("msg:custom", (message) => this.receiveSecret(message));
    this.link.listen("change:_participants", redraw);
    const settings: Setting[] = ["selected", "speed", "show_odds", "auto_end", "overlay"];
    for (const name of settings) this.link.listen(`change:${name}`, redraw);
    const followTimelineSetting = () => {
      const turn = this.setting("timeline");
      if (turn !== this.timeline.turn) this.showTurn(turn);
    };
    this.link.listen("change:timeline", followTimelineSetting);
    queueMicrotask(followTimelineSetting);
    this.keepOrFetchSecret();
  }

  close() {
    this.link.close();
    this.animation.close();
    this.selection.close();
  }

  get sheet(): BoardSheet {
    return this.model.get("_sheet");
  }

  /** The kernel's latest scene. */
  get live(): Scene {
    const scene = this.model.get("_scene");
    return (scene?.serial && this.secrets.find(({ serial }) => serial === scene.serial)) || scene;
  }

  /** The scene on screen, or being animated towards. It is `live` unless a past turn is shown. */
  get scene(): Scene {
    return this.animation.scene;
  }

  get participants() {
    return this.model.get("_participants");
  }

  /** Whether to offer the control that sends this command. */
  allows(type: (BoardCommand | FileCommand)["type"]) {
    return !this.live.forbidden.includes(type);
  }

  /** What the speed setting multiplies each animation's duration by. */
  get pace() {
    return PACES[this.setting("speed")];
  }

  /** Whether this game was started from an editor, to which the user can go back. */
  get canEdit() {
    return this.model.get("_palette") !== undefined;
  }

  get awaitsInput() {
    return !this.animation.isPlaying && !this.autoplay && !this.stepping;
  }

  /** Changes whenever the board asks for something new. See `GestureGuard`. */
  get promptKey() {
    return this.awaitsInput ? `${this.live.revision} ${this.live.curtain}` : "playing";
  }

  /** False until the attack that ends the battle has been animated. */
  get isOver() {
    return this.live.over && (this.timeline.showsPast || !this.animation.isPlaying);
  }

  /** The viewer's cards. They change after the animation, but vanish at once between players. */
  get hand() {
    return this.scene.curtain ? [] : this.animation.lastPlayed.hand;
  }

  /** The guidance changes after the animation, so that it gives no roll away. */
  get guide() {
    return this.animation.isPlaying ? this.animation.lastPlayed.guide : this.live.guide;
  }

  get overlay() {
    return this.animation.isPlaying || !this.setting("show_odds") ? null : this.scene.overlay;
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

  act(action: string) {
    this.decide({ type: "act", action });
  }

  get undoNeedsConsent() {
    return this.participants?.undo === "may ask" && !this.live.canUndo;
  }

  /** `restores` says that the last click replaced the whole game, which Undo then brings back. */
  undo(restores = false) {
    this.command({ type: this.undoNeedsConsent && !restores ? "ask undo" : "undo" });
  }

  /** Lets the computer play the rest of this turn. */
  step() {
    this.decide({ type: "step" });
  }

  askHint() {
    this.pause();
    this.command({ type: "hint" }, ({ hint }) => {
      if (!hint) return;
      this.animation.skip();
      if (hint.from) this.selection.select(hint.from);
      this.traySelection.pickPlacement(hint.placement);
      this.hint = hint;
      this.notify("hint", hint.text);
    });
  }

  /** Stops autoplay, and skips the rest of the animation. */
  pause() {
    this.autoplay = false;
    this.animation.skip();
  }

  toggleAutoplay() {
    if (this.autoplay) return this.pause();
    this.autoplay = true;
    this.showTurn(null);
    this.proceed();
  }

  /** Shows the start of a turn, or with null the present. */
  showTurn(turn: number | null) {
    this.clearNotice();
    if (turn !== null) {
      this.autoplay = false;
      this.timeline.showTurn(turn);
    } else if (this.timeline.showsPast) {
      this.timeline.showPresent(this.live, false);
    }
    this.set("timeline", turn);
    this.redraw();
  }

  /** Like `showTurn`, but the step from the start of the last turn to the present is animated. */
  slideTo(turn: number | null) {
    if (turn === null && this.timeline.showsPast) this.timeline.playToPresent(this.live);
    this.showTurn(turn);
  }

  /** Does the first that applies: closes a page or dialog, stops the animation, or deselects. */
  escape() {
    if (this.dialogs.probability) this.dialogs.showProbability(null);
    else if (this.dialogs.current) this.dialogs.show(null);
    else if (!this.awaitsInput) this.pause();
    else this.selection.select(null);
  }

  notify(tone: Tone, text: string) {
    this.notice = { tone, text };
    this.redraw();
  }

  clearNotice() {
    this.notice = null;
    this.hint = null;
  }

  /** Sends a command. If the kernel refuses it, shows why and drops the commands still queued. */
  command(command: SessionCommand, onSuccess?: OnSuccess) {
    // Sent during autoplay's turn, it would carry an old revision, and the kernel would refuse it.
    if (this.stepping) {
      this.queued.push([command, onSuccess]);
      return;
    }
    if (this.notice) this.redraw();
    this.clearNotice();
    this.link.send({ ...command, revision: this.live.revision }, (reply) => {
      const failure = reply.refusal ?? reply.error;
      if (reply.notice) this.notify("hint", reply.notice);
      if (!failure) return onSuccess?.(reply);
      this.autoplay = false;
      this.queued = [];
      this.dialogs.closePages();
      this.notify(reply.refusal ? "refusal" : "error", failure);
    });
  }

  /** Sends a command after the earlier ones are answered, so that each fast press of "+" counts. */
  queue(command: SessionCommand) {
    this.queued.push([command]);
    this.proceed();
  }

  /**
   * Sends the next queued command, if the kernel is free. With none, autoplay asks for another turn,
   * but only once the last has been animated, so that the kernel never runs ahead of the screen.
   */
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

  /** Sends a decision, if the player can see what is being asked. Otherwise only skips to that. */
  private decide(command: SessionCommand) {
    if (!this.awaitsInput) this.pause();
    else if (!this.timeline.showsPast) this.command(command);
  }

  /** It usually arrives just before its trait, but a new view has to ask for it, with a ping. */
  private receiveSecret({ secret }: Partial<SecretScene>) {
    if (!secret || this.secrets.some(({ serial }) => serial === secret.serial)) return;
    this.secrets.push(secret);
    if (this.live === secret) this.receiveScene();
  }

  private keepOrFetchSecret() {
    const shown = this.live.serial;
    if (!shown) return;
    this.secrets = this.secrets.filter(({ serial }) => serial >= shown);
    if (!this.secrets.includes(this.live)) this.link.send({ type: "ping" });
  }

  private receiveScene() {
    this.keepOrFetchSecret();
    const { curtain, setupTray, turn, revision, opening } = this.live;
    const gameChanged = revision !== this.revision;
    this.revision = revision;
    if (gameChanged) {
      this.dialogs.victoryDismissed = false;
      this.dialogs.swing = null;
    } else if (this.timeline.turn !== null) {
      // Only the overlay differs, so fetch the same past turn again with the new overlay.
      this.timeline.showTurn(this.timeline.turn);
      return;
    }
    this.dialogs.probability = null;
    this.clearNotice();
    this.traySelection.refresh(setupTray);
    if (opening) this.timeline.showPresent(opening, false);
    // During setup the screen shows the last player's secret pieces, so it must change at once.
    this.timeline.showPresent(this.live, !(curtain && turn === 0));
    this.redraw();
  }
}
