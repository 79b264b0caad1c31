import { describe, expect, test, vi } from "vitest";
import { clickHex } from "../src/input/pointer";
import { attack, entry, log, move, setupTray, startSession } from "./fakes";

describe("a click", () => {
  const offers = [move("a1", "a2"), move("c1", "c2")];

  test("selects a unit, and a second click moves it", () => {
    const { model, session } = startSession({ offers });
    clickHex(session, "c1");
    expect([model.get("selected"), model.sent]).toEqual(["c1", []]);
    clickHex(session, "c2");
    expect(model.sent).toMatchObject([{ type: "act", action: "move c1 c2" }]);
  });

  test("moves the only unit that can act, without its being selected", () => {
    const { model, session } = startSession({ offers: [move("a1", "a2")] });
    clickHex(session, "a2");
    expect(model.last.action).toBe("move a1 a2");
  });

  test("out of the unit's reach asks why, and keeps the unit selected", () => {
    const { model, session } = startSession({ offers }, { selected: "a1" });
    clickHex(session, "c2");
    expect(model.sent).toMatchObject([{ type: "why", from: "a1", to: "c2" }]);
    expect(model.get("selected")).toBe("a1");
  });

  test("on a past turn is refused", () => {
    const { model, session } = startSession({ offers }, { selected: "a1" });
    session.showTurn(1);
    clickHex(session, "a2");
    expect([model.sentTypes, session.notice.tone]).toEqual([["look"], "refusal"]);
  });

  test.each([
    ["a move is not made", "a2", {}, "a1"],
    ["a unit is selected", "c1", {}, "c1"],
    ["a unit is not selected for a card yet to be seen", "c1", { card: { turn: 2 } }, "a1"],
  ])("skips an animation, and %s", (_, hex, last, selected) => {
    const { model, session, advance } = startSession({ offers }, { selected: "a1" });
    advance({ log: [...log(2), entry(2, last)] });
    expect(session.selection.openOffers).toEqual([]);
    clickHex(session, hex);
    expect([session.awaitsInput, model.sent, model.get("selected")]).toEqual([true, [], selected]);
  });

  test("during setup places the selected piece, or takes back the piece that is there", () => {
    const laid = [{ action: "ditch flat a2", hex: "a2" }];
    const { model, session } = startSession({ setupTray: setupTray({ laid }) });
    clickHex(session, "a1");
    clickHex(session, "a2");
    expect(model.sent).toMatchObject([
      { type: "act", action: "ditch flat a1" },
      { type: "retract", action: "ditch flat a2" },
    ]);
  });
});

describe("the odds shown", () => {
  const offers = [attack("b2", "a1"), attack("b2", "a2"), attack("b2", "a3"), move("b2", "c2")];
  const CENTRE = [0, 0];

  test("are for the first target, or for the hex under the cursor", () => {
    const { selection } = startSession({ offers }).session;
    expect(selection.attack.to).toBe("a1");
    selection.point("a3", CENTRE);
    expect(selection.attack.to).toBe("a3");
    selection.point("c2", CENTRE);
    expect(selection.attack).toBeUndefined();
  });

  test.each([
    [199, "a2"],
    [200, "a3"],
  ])("after the pointer spends %i ms on a3 going from a2 to the panel, are for %s", (ms, hex) => {
    const { selection } = startSession({ offers }).session;
    selection.point("a2", CENTRE);
    selection.point("a3", CENTRE);
    vi.advanceTimersByTime(ms);
    selection.point(null);
    expect(selection.attack.to).toBe(hex);
  });
});
