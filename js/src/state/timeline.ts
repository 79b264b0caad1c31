// Showing the start of an earlier turn, which is fetched from the kernel.
import type { Scene } from "../protocol/scene";
import type { AnimationQueue } from "./animationQueue";

export class Timeline {
  /** The turn whose start is shown, or null for the present. */
  turn: number | null = null;
  private fetching = false;

  constructor(
    private readonly animation: AnimationQueue,
    private readonly fetchTurn: (turn: number, onScene: (scene?: Scene) => void) => void,
  ) {}

  get showsPast() {
    return this.turn !== null;
  }

  /** A step of one turn forward is animated. Any other step is a jump. */
  showTurn(turn: number) {
    this.turn = turn;
    // One request at a time, however fast the slider moves.
    if (this.fetching) return;
    this.fetching = true;
    this.fetchTurn(turn, (scene) => {
      this.fetching = false;
      if (this.turn === null) return;
      const { animation } = this;
      if (scene) animation.show(scene, turn === animation.scene.turn + 1 && !animation.isPlaying);
      if (this.turn !== turn) this.showTurn(this.turn);
    });
  }

  /** Returns to the present, with an animation only if the start of the current turn is shown. */
  playToPresent(live: Scene) {
    const { animation } = this;
    this.turn = null;
    animation.show(live, animation.scene.turn === live.turn && !animation.isPlaying);
  }

  /** Shows the present. Coming from a past turn, it always jumps. */
  showPresent(live: Scene, animate: boolean) {
    const showedPast = this.showsPast;
    this.turn = null;
    this.animation.show(live, animate && !showedPast);
  }
}
