// Plays the entries between the picture on show and a newer scene, one at a time.
import { type Entry, type Frame, isModulePiece, type Scene } from "../protocol/scene";

export class Reel {
  frame: Frame;
  /** The last scene that was played to its end. What no entry changes is read from it. */
  reached: Scene;
  /** The entry being dwelt on. */
  beat: Entry | null = null;
  private queue: Entry[] = [];
  private timer = 0;

  constructor(
    public scene: Scene,
    private readonly pace: () => number,
    private readonly changed: () => void,
  ) {
    this.frame = this.reached = scene;
  }

  /** Whether the picture is still short of the scene. Dice must land before it may follow. */
  get behind() {
    return this.queue.length > 0 || Boolean(this.beat?.dice);
  }

  /** Whether what is still to play includes the turning of a card. */
  get turnsBehind() {
    return this.queue.some((entry) => entry.card);
  }

  show(scene: Scene, animate = true) {
    const known = this.scene.log.at(-1)?.id ?? -1;
    const news = scene.log.filter((entry) => entry.id > known);
    const follows =
      scene.epoch === this.scene.epoch &&
      (news.length ? news[0]?.id === known + 1 : scene.log.at(-1)?.id === known);
    const playing = this.behind;
    this.scene = scene;
    if (!animate || !follows || this.pace() === 0) {
      this.skip();
      return;
    }
    this.queue.push(...news);
    if (!playing) this.advance();
  }

  skip() {
    this.queue = [];
    this.advance();
  }

  close() {
    clearTimeout(this.timer);
  }

  private advance() {
    clearTimeout(this.timer);
    this.beat = this.queue.shift() ?? null;
    if (this.beat && this.behind) this.frame = apply(this.frame, this.beat);
    else this.frame = this.reached = this.scene;
    if (this.beat)
      this.timer = window.setTimeout(() => this.advance(), this.beat.hold * this.pace());
    this.changed();
  }
}

function apply(frame: Frame, entry: Entry): Frame {
  const standing = entry.markers
    ? [...frame.pieces.filter((piece) => !isModulePiece(piece)), ...entry.markers]
    : frame.pieces;
  const pieces = new Map(standing.map((piece) => [piece.id, piece]));
  for (const id of entry.take ?? []) pieces.delete(id);
  for (const piece of entry.put ?? []) pieces.set(piece.id, piece);
  const walker = entry.walk && pieces.get(entry.walk[0]);
  if (walker) pieces.set(walker.id, { ...walker, hex: entry.walk?.at(-1) ?? walker.hex });
  for (const piece of pieces.values()) {
    const carrier = pieces.get(piece.on ?? piece.id);
    if (!carrier) pieces.delete(piece.id);
    else if (carrier.hex !== piece.hex) pieces.set(piece.id, { ...piece, hex: carrier.hex });
  }
  const armies = { ...frame.armies };
  if (entry.loses) armies[entry.loses] = (armies[entry.loses] ?? 1) - 1;
  return {
    armies,
    pieces: [...pieces.values()],
    card: entry.card ?? frame.card,
    tray: entry.card ? null : (entry.tray ?? frame.tray),
    log: [...frame.log, entry],
  };
}
