// Looking back at the start of an earlier turn.

import type { Scene } from "../protocol/scene";
import type { Reel } from "./animationQueue";

export class Timeline {
  /** The turn being looked at, or null for the game as it stands. */
  turn: number | null = null;
  private fetching = false;

  constructor(
    private readonly reel: Reel,
    private readonly request: (turn: number, arrived: (scene?: Scene) => void) => void,
  ) {}

  get looking() {
    return this.turn !== null;
  }

  lookAt(turn: number) {
    this.turn = turn;
    // One request at a time, however fast the slider moves.
    if (this.fetching) return;
    this.fetching = true;
    this.request(turn, (scene) => {
      this.fetching = false;
      if (this.turn === null) return;
      const { reel } = this;
      if (scene) reel.show(scene, turn === reel.scene.turn + 1 && !reel.behind);
      if (this.turn !== turn) this.lookAt(this.turn);
    });
  }

  /** Back to the game as it stands. From the start of its last turn, the rest is played out. */
  playInto(live: Scene) {
    const { reel } = this;
    this.turn = null;
    reel.show(live, reel.scene.turn === live.turn && !reel.behind);
  }

  /** Back to the game as it stands, playing out what is new if that was already on show. */
  show(live: Scene, animate: boolean) {
    const wasLooking = this.looking;
    this.turn = null;
    this.reel.show(live, animate && !wasLooking);
  }
}
