import { beforeEach, describe, expect, test, vi } from "vitest";
import { GestureGuard, isUnintended } from "../src/input/gestureGuard";

let guard, map, button, repeatingButton;

beforeEach(() => {
  const root = document.createElement("div");
  root.innerHTML = "<p></p><button></button><button data-repeats></button>";
  [map, button, repeatingButton] = root.children;
  guard = new GestureGuard(root);
  guard.shown("first prompt");
  wait(1000);
});

const wait = (ms) => vi.advanceTimersByTime(ms);

function fire(target, type, fields = {}) {
  const event = Object.assign(new Event(type, { bubbles: true, cancelable: true }), fields);
  Object.defineProperty(event, "timeStamp", { value: performance.now() });
  target.dispatchEvent(event);
  return event;
}

/** Presses and releases the pointer, and says whether that counted. */
function click(target, { x = 0, pointerType = "mouse", whileDown = () => {} } = {}) {
  fire(target, "pointerdown");
  whileDown();
  const up = fire(target, "pointerup", { clientX: x, clientY: 0, pointerType });
  const onClick = vi.fn();
  target.addEventListener("click", onClick);
  fire(target, "click", { detail: 1 });
  return target === map ? !isUnintended(up) : onClick.mock.calls.length > 0;
}

describe("the pointer", () => {
  test.each([
    [349, false],
    [350, true],
  ])("a second click after %i ms counts: %s", (ms, counts) => {
    expect(click(map)).toBe(true);
    wait(ms);
    expect(click(map)).toBe(counts);
  });

  test.each([
    ["mouse", 9, false],
    ["mouse", 10, true],
    ["touch", 19, false],
    ["touch", 20, true],
  ])("a quick second %s press %i px away counts: %s", (pointerType, x, counts) => {
    click(map, { pointerType });
    expect(click(map, { pointerType, x })).toBe(counts);
  });

  test("a double click anywhere on a button clicks it once", () => {
    expect([click(button), click(button, { x: 50 })]).toEqual([true, false]);
  });

  test("a repeating button counts every click, even as the prompt changes", () => {
    expect(click(repeatingButton)).toBe(true);
    guard.shown("second prompt");
    expect(click(repeatingButton)).toBe(true);
  });

  test("a repeating button that appears in the middle of a double click is not clicked", () => {
    click(button);
    expect([click(repeatingButton), click(repeatingButton)]).toEqual([false, false]);
  });

  test.each([
    ["second prompt", false],
    ["first prompt", true],
  ])("a press during which the %s is rendered counts: %s", (prompt, counts) => {
    const whileDown = () => {
      wait(10);
      guard.shown(prompt);
    };
    expect(click(map, { whileDown })).toBe(counts);
  });

  test("an impatient second click does not answer a prompt that has only just appeared", () => {
    click(map);
    wait(2000);
    guard.shown("second prompt");
    wait(100);
    expect(click(map)).toBe(false);
  });

  test("a screen reader's click is never cancelled", () => {
    click(button);
    click(button);
    expect(fire(button, "click", { detail: 0 }).defaultPrevented).toBe(false);
  });

  test("a closed guard cancels nothing", () => {
    guard.close();
    expect([click(button), click(button)]).toEqual([true, true]);
  });
});

describe("the keyboard", () => {
  const counts = (key, fields = {}) => !isUnintended(fire(map, "keydown", { key, ...fields }));

  test("a key struck twice counts once, and a different key counts at once", () => {
    expect([counts("e"), counts("e"), counts("p")]).toEqual([true, false, true]);
  });

  test("a held key does not repeat", () => {
    counts("e");
    wait(1000);
    expect(counts("e", { repeat: true })).toBe(false);
  });

  test.each([
    ["Enter", true],
    [" ", true],
    ["Tab", false],
  ])("on a button, a second %j is cancelled: %s", (key, cancelled) => {
    expect(fire(button, "keydown", { key }).defaultPrevented).toBe(false);
    expect(fire(button, "keydown", { key }).defaultPrevented).toBe(cancelled);
  });
});
