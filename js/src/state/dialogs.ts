// What is open over the board: a dialog, a probability page, a swing of the review, the victory banner.
import type { Shape, Subject, Swing } from "../protocol/scene";
import type { Session } from "./session";

type Dialog = "settings" | "new game" | "standings" | "code" | "review";

export class Dialogs {
  current: Dialog | null = null;
  probability: { subject?: Subject; page: Shape; label?: string } | null = null;
  /** The swing (a turn that changed the chance of winning) picked from the review. */
  swing: Swing | null = null;
  victoryDismissed = false;

  constructor(private readonly session: Session) {}

  /** Whether the whole board is hidden. Settings is only a small pop-up. */
  get coversBoard() {
    return Boolean(this.probability) || (this.current !== null && this.current !== "settings");
  }

  get showsVictory() {
    const { scene, animation } = this.session;
    return scene.over && !animation.isPlaying && !this.victoryDismissed;
  }

  show(dialog: Dialog | null) {
    this.current = dialog;
    this.session.clearNotice();
    this.session.redraw();
  }

  /** Asks the kernel for a probability page and opens it, or with null closes the page. */
  showProbability(subject: Subject | null) {
    const { session } = this;
    this.current = null;
    session.autoplay = false;
    if (subject) {
      session.command({ type: "study", ...subject }, ({ page }) => {
        this.probability = page ? { subject, page } : null;
        session.redraw();
      });
    } else {
      this.probability = null;
    }
    session.redraw();
  }

  /** Opens a page that is not about an attack or the game's luck. */
  showPage(page: Shape, label?: string) {
    this.probability = { page, label };
    this.session.redraw();
  }

  showRules() {
    this.current = null;
    this.session.autoplay = false;
    this.session.command({ type: "rules" }, ({ page }) => page && this.showPage(page, "Rules"));
  }

  /** Opens a probability page for the attack whose odds are in the panel. */
  showAttack(view: Subject["view"]) {
    const { attack } = this.session.selection;
    if (attack) this.showProbability({ view, action: attack.action });
  }

  /** Goes to the start of a swing's turn, or with null back to the present. */
  showSwing(swing: Swing | null) {
    this.swing = swing;
    this.current = null;
    // Otherwise the banner would cover the last turn while it is being watched.
    this.victoryDismissed = true;
    this.session.showTurn(swing?.turn ?? null);
  }

  dismissVictory() {
    this.victoryDismissed = true;
    this.session.redraw();
  }

  /** Closes the pages that would hide the message of a failed command. */
  closePages() {
    this.probability = null;
    if (this.current === "code" || this.current === "review") this.current = null;
  }
}
