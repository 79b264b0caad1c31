import { describe, expect, test, vi } from "vitest";
import { TraySelection } from "../src/state/traySelection";
import { setupTray } from "./fakes";

const start = (tray = setupTray()) => new TraySelection(() => tray, vi.fn());

// Offsets from the centre of a hex. The y axis points down.
const CENTRE = [1, 0];
const EAST_SIDE = [24, 0];
const WEST_SIDE = [-24, 0];
const SOUTH_EAST_SIDE = [12, 21];

test("with no tray, nothing is selected or offered", () => {
  const selection = start(null);
  expect([selection.item, selection.offers]).toEqual([undefined, []]);
});

test("the first piece with any left is selected, and offered on each hex of its area", () => {
  expect(start().offers).toEqual([
    { action: "ditch flat a1", from: "", to: "a1" },
    { action: "ditch flat a2", from: "", to: "a2" },
  ]);
});

test("the next piece skips those that have run out, and wraps round", () => {
  const selection = start();
  selection.pickNext();
  expect(selection.offers).toEqual([{ action: "hedge e b1", from: "", to: "b1" }]);
  selection.pickNext();
  expect(selection.item.label).toBe("Ditch");
});

test("rotating goes through a piece's placements and wraps round", () => {
  const selection = start();
  selection.rotate();
  expect(selection.placement.action).toBe("ditch steep");
  selection.rotate();
  expect(selection.placement.action).toBe("ditch flat");
});

test("a hint selects both the piece and its rotation", () => {
  const selection = start();
  selection.pickPlacement("hedge nw");
  expect([selection.item.label, selection.placement.action]).toEqual(["Hedge", "hedge nw"]);
});

test("a hedge follows the pointer, and a ditch does not", () => {
  const selection = start();
  selection.aim("b1", SOUTH_EAST_SIDE);
  expect(selection.placement.action).toBe("ditch flat");
  selection.pick("Hedge");
  selection.aim("b1", SOUTH_EAST_SIDE);
  expect(selection.placement.action).toBe("hedge se");
});

test("a piece stays selected until it runs out or the tray is hidden", () => {
  const tray = setupTray();
  const selection = start(tray);
  selection.pick("Hedge");
  selection.refresh(tray);
  expect(selection.item.label).toBe("Hedge");
  selection.refresh(null);
  expect(selection.item.label).toBe("Ditch");
  selection.pick("Hedge");
  tray.items[2].count = 0;
  selection.refresh(tray);
  expect(selection.item.label).toBe("Ditch");
});

describe("on a hex with a ditch, and a hedge on its east side,", () => {
  const laid = [
    { action: "the ditch", hex: "b1" },
    { action: "the hedge", hex: "b1", side: 0 },
  ];

  test.each([
    ["Ditch", CENTRE, "the ditch"],
    ["Ditch", EAST_SIDE, "the hedge"],
    ["Ditch", WEST_SIDE, "the ditch"],
    ["Hedge", CENTRE, "the ditch"],
    ["Hedge", EAST_SIDE, "the hedge"],
    ["Hedge", WEST_SIDE, undefined],
  ])("with %s selected, a click at %j takes back %s", (label, offset, expected) => {
    const selection = start(setupTray({ laid }));
    selection.pick(label);
    selection.aim("b1", offset);
    expect(selection.placedAt("b1")).toBe(expected);
  });

  test("dropping a piece from the tray takes nothing back", () => {
    const selection = start(setupTray({ laid }));
    selection.dragging = true;
    expect(selection.placedAt("b1")).toBeUndefined();
  });
});
