// Animates from the scene on screen to a newer one, by playing the new log entries one at a time.
import { type Entry, type Frame, isModulePiece, type Scene } from "../protocol/scene";

export class AnimationQueue {
  frame: Frame;
  /** The last scene whose animation finished. The parts that are not in `frame` are drawn from it. */
  lastPlayed: Scene;
  /** The log entry being animated. */
  current: Entry | null = null;
  private queue: Entry[] = [];
  private timer = 0;

  constructor(
    public scene: Scene,
    private readonly pace: () => number,
    private readonly changed: () => void,
  ) {
    this.frame = this.lastPlayed = scene;
  }

  /** Whether the screen has yet to reach the scene. The last entry delays it only if it rolls dice. */
  get isPlaying() {
    return this.queue.length > 0 || Boolean(this.current?.dice);
  }

  /** Whether a new Battle card, and so a new turn, is still to be animated. */
  get hasQueuedCard() {
    return this.queue.some((entry) => entry.card);
  }

  show(scene: Scene, animate = true) {
    const lastId = this.scene.log.at(-1)?.id ?? -1;
    const newEntries = scene.log.filter((entry) => entry.id > lastId);
    const follows =
      scene.epoch === this.scene.epoch &&
      (newEntries.length ? newEntries[0]?.id === lastId + 1 : scene.log.at(-1)?.id === lastId);
    const playing = this.isPlaying;
    this.scene = scene;
    if (!animate || !follows || this.pace() === 0) {
      this.skip();
      return;
    }
    this.queue.push(...newEntries);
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
    this.current = this.queue.shift() ?? null;
    if (this.current && this.isPlaying) this.frame = applyEntry(this.frame, this.current);
    else this.frame = this.lastPlayed = this.scene;
    if (this.current)
      this.timer = window.setTimeout(() => this.advance(), this.current.duration * this.pace());
    this.changed();
  }
}

function applyEntry(frame: Frame, entry: Entry): Frame {
  const before = entry.markers
    ? [...frame.pieces.filter((piece) => !isModulePiece(piece)), ...entry.markers]
    : frame.pieces;
  const pieces = new Map(before.map((piece) => [piece.id, piece]));
  for (const id of entry.remove ?? []) pieces.delete(id);
  for (const piece of entry.add ?? []) pieces.set(piece.id, piece);
  const walker = pieces.get(entry.walk?.[0] ?? "");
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
    draws: entry.card ? null : (entry.draws ?? frame.draws),
    log: [...frame.log, entry],
  };
}
