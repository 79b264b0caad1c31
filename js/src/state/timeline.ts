// Looking back at the start of an earlier turn.

import type { Scene } from "../protocol/scene";
import type { AnimationQueue } from "./animationQueue";

export class Timeline {
  /** The turn being looked at, or null for the game as it stands. */
  turn: number | null = null;
  private fetching = false;

  constructor(
    private readonly animation: AnimationQueue,
    private readonly request: (turn: number, arrived: (scene?: Scene) => void) => void,
  ) {}

  get showsPast() {
    return this.turn !== null;
  }

  showTurn(turn: number) {
    this.turn = turn;
    // One request at a time, however fast the slider moves.
    if (this.fetching) return;
    this.fetching = true;
    this.request(turn, (scene) => {
      this.fetching = false;
      if (this.turn === null) return;
      const { animation } = this;
      if (scene) animation.show(scene, turn === animation.scene.turn + 1 && !animation.isPlaying);
      if (this.turn !== turn) this.showTurn(this.turn);
    });
  }

  /** Back to the game as it stands. From the start of its last turn, the rest is played out. */
  playInto(live: Scene) {
    const { animation } = this;
    this.turn = null;
    animation.show(live, animation.scene.turn === live.turn && !animation.isPlaying);
  }

  /** Back to the game as it stands, playing out what is new if that was already on show. */
  show(live: Scene, animate: boolean) {
    const showedPast = this.showsPast;
    this.turn = null;
    this.animation.show(live, animate && !showedPast);
  }
}
