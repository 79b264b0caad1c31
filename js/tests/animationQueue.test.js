import { describe, expect, test, vi } from "vitest";
import { AnimationQueue } from "../src/state/animationQueue";
import { ENTRY_MS, entry, log, piece, scene } from "./fakes";

function start(fields = {}, pace = 1) {
  return new AnimationQueue(scene(fields), () => pace, vi.fn());
}

const shownIds = (queue) => queue.frame.log.map(({ id }) => id);

describe("timing", () => {
  test("only the new entries are played, one at a time", () => {
    const queue = start({ log: log(1) });
    const next = scene({ log: log(4) });
    queue.show(next);
    expect([shownIds(queue), queue.isPlaying]).toEqual([[0, 1], true]);
    vi.advanceTimersByTime(ENTRY_MS);
    expect([shownIds(queue), queue.isPlaying]).toEqual([[0, 1, 2], true]);
    expect(queue.lastPlayed).not.toBe(next);
    vi.advanceTimersByTime(ENTRY_MS);
    expect([queue.current.id, queue.isPlaying]).toEqual([3, false]);
    expect(queue.frame).toBe(next);
    expect(queue.lastPlayed).toBe(next);
    vi.advanceTimersByTime(ENTRY_MS);
    expect(queue.current).toBeNull();
  });

  test("the pace multiplies each entry's duration", () => {
    const queue = start({}, 2);
    queue.show(scene({ log: log(2) }));
    vi.advanceTimersByTime(2 * ENTRY_MS - 1);
    expect(queue.current.id).toBe(0);
    vi.advanceTimersByTime(1);
    expect(queue.current.id).toBe(1);
  });

  test("the result of a final roll is not shown until the dice stop", () => {
    const queue = start({ pieces: [piece("orcs", "a1")] });
    queue.show(scene({ pieces: [], log: [entry(0, { dice: [["skull"], []] })] }));
    expect([queue.isPlaying, queue.frame.pieces.length]).toEqual([true, 1]);
    vi.advanceTimersByTime(ENTRY_MS);
    expect([queue.isPlaying, queue.frame.pieces.length]).toEqual([false, 0]);
  });

  test("a scene that arrives during an animation waits its turn", () => {
    const queue = start();
    queue.show(scene({ log: log(2) }));
    queue.show(scene({ log: log(4) }));
    expect(shownIds(queue)).toEqual([0]);
    vi.advanceTimersByTime(2 * ENTRY_MS);
    expect(shownIds(queue)).toEqual([0, 1, 2]);
  });

  test("skipping shows the newest scene and leaves nothing to play", () => {
    const queue = start();
    const next = scene({ log: [...log(2), entry(2, { card: { turn: 2 } })] });
    queue.show(next);
    expect(queue.hasQueuedCard).toBe(true);
    queue.skip();
    expect(queue.frame).toBe(next);
    expect([queue.current, queue.hasQueuedCard, vi.getTimerCount()]).toEqual([null, false, 0]);
  });

  test("closing stops the timer", () => {
    const queue = start();
    queue.show(scene({ log: log(3) }));
    queue.close();
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe("it jumps, with no animation,", () => {
  test.each([
    ["to another game", { epoch: 1, log: log(5) }, 1, true],
    ["over a gap in the log", { log: log(6).slice(3) }, 1, true],
    ["at instant speed", { log: log(5) }, 0, true],
    ["when told to", { log: log(5) }, 1, false],
  ])("%s", (_, fields, pace, animate) => {
    const queue = start({ log: log(2) }, pace);
    const next = scene(fields);
    queue.show(next, animate);
    expect(queue.frame).toBe(next);
    expect(queue.current).toBeNull();
  });

  test("to an undo that arrives during an animation", () => {
    const queue = start();
    queue.show(scene({ log: log(4) }));
    const undone = scene({ log: log(2) });
    queue.show(undone);
    expect(queue.frame).toBe(undone);
  });
});

describe("an entry", () => {
  /** The frame after one entry. A second entry keeps the final scene off the screen. */
  function frameAfter(before, change) {
    const queue = start(before);
    queue.show(scene({ log: [entry(0, change), entry(1)] }));
    return queue.frame;
  }
  const hexes = ({ pieces }) => Object.fromEntries(pieces.map(({ id, hex }) => [id, hex]));
  const pieces = [piece("orcs", "a1"), piece("flag", "a1", { on: "orcs" }), piece("+fog", "c3")];

  test("moves a piece to the end of its path, with what it carries", () => {
    const frame = frameAfter({ pieces }, { walk: ["orcs", "a1", "a2", "a3"] });
    expect(hexes(frame)).toEqual({ orcs: "a3", flag: "a3", "+fog": "c3" });
  });

  test("removes a piece with what it carries, and adds another", () => {
    const frame = frameAfter({ pieces }, { remove: ["orcs"], add: [piece("rubble", "b2")] });
    expect(hexes(frame)).toEqual({ "+fog": "c3", rubble: "b2" });
  });

  test("replaces the modules' markers, and no other piece", () => {
    const frame = frameAfter({ pieces }, { markers: [piece("+fire", "d4")] });
    expect(hexes(frame)).toEqual({ orcs: "a1", flag: "a1", "+fire": "d4" });
  });

  test("counts a lost unit", () => {
    expect(frameAfter({}, { loses: "chaos" }).armies).toEqual({ imperial: 3, chaos: 2 });
  });

  test("clears the cannon's tiles only when it draws a new card", () => {
    const before = { card: { turn: 1 }, draws: { title: "Cannon" } };
    expect(frameAfter(before, {})).toMatchObject(before);
    const card = { turn: 2 };
    expect(frameAfter(before, { card })).toMatchObject({ card, draws: null });
  });
});
