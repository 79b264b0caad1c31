import { beforeEach, expect, test } from "vitest";
import { AnimationQueue } from "../src/state/animationQueue";
import { Timeline } from "../src/state/timeline";
import { log, scene } from "./fakes";

// Each turn adds three entries to the log. The present is the end of turn 5.
const startOf = (turn) => scene({ turn, log: log(3 * (turn - 1)) });
const present = scene({ turn: 5, log: log(15) });
let animation, timeline, requests;

beforeEach(() => {
  requests = [];
  animation = new AnimationQueue(
    present,
    () => 1,
    () => {},
  );
  timeline = new Timeline(animation, (turn, onScene) => requests.push({ turn, onScene }));
});

const reply = () => requests.at(-1).onScene(startOf(requests.at(-1).turn));

function visit(turn) {
  timeline.showTurn(turn);
  reply();
}

test.each([
  [2, 3, true],
  [2, 4, false],
  [3, 2, false],
])("from turn %i to turn %i, animated is %s", (from, to, animated) => {
  visit(from);
  visit(to);
  expect([animation.scene.turn, animation.isPlaying]).toEqual([to, animated]);
});

test("a step forward during an animation is a jump", () => {
  for (const turn of [1, 2, 3]) visit(turn);
  expect(animation.isPlaying).toBe(false);
});

test("a fast slide fetches only its first and last turns", () => {
  for (const turn of [4, 3, 2, 1]) timeline.showTurn(turn);
  reply();
  reply();
  expect(requests.map(({ turn }) => turn)).toEqual([4, 1]);
  expect(animation.scene.turn).toBe(1);
});

test("a turn that arrives after a return to the present is not shown", () => {
  timeline.showTurn(2);
  timeline.showPresent(present, true);
  reply();
  expect(animation.scene).toBe(present);
  expect(timeline.showsPast).toBe(false);
});

test("a reply with no scene changes nothing, and does not block the next request", () => {
  timeline.showTurn(2);
  requests[0].onScene(undefined);
  expect(animation.scene).toBe(present);
  visit(3);
  expect(animation.scene.turn).toBe(3);
});

test("showing the present from a past turn is a jump", () => {
  visit(5);
  timeline.showPresent(present, true);
  expect(animation.frame).toBe(present);
});

test.each([
  [5, true],
  [4, false],
])("playing to the present from turn %i, animated is %s", (turn, animated) => {
  visit(turn);
  timeline.playToPresent(present);
  expect([timeline.turn, animation.isPlaying]).toEqual([null, animated]);
});
