import { describe, expect, it } from "vitest";
import { EditorSession } from "../src/editor/editorSession";
import { FakeModel } from "./fakes";

const HEXES = Object.fromEntries([..."abcd"].map((x, n) => [`${x}1`, [52 * n, 0, "open"]]));
const NEW_UNIT = { form: "unit", subject: "" };

function editing() {
  const tools = [{ note: "river", sprites: [[]], paints: true }];
  const model = new FakeModel({
    _palette: { sheet: { hexes: HEXES }, groups: [{ tools }] },
    _draft: { revision: 0, pieces: [] },
  });
  return { model, editor: new EditorSession(model, () => {}) };
}

describe("a drag", () => {
  function dragOver(...hexes) {
    const { model, editor } = editing();
    editor.pick("river");
    editor.point("a1", [0, 0]);
    editor.startStroke();
    for (const hex of hexes) editor.point(hex, [0, 0]);
    editor.endStroke(true);
    return model.sent.map((command) => command.hexes);
  }

  it("is one command, with the hexes that the pointer skipped", () => {
    expect(dragOver("d1")).toEqual([["a1", "b1", "c1", "d1"]]);
  });

  it("draws no line between leaving the map and coming back", () => {
    expect(dragOver(null, "d1")).toEqual([["a1", "d1"]]);
  });
});

describe("a form", () => {
  function applied() {
    const { model, editor } = editing();
    editor.forms.open(NEW_UNIT);
    model.reply({ form: { subject: "" } });
    editor.forms.type("name", "bats");
    editor.forms.apply();
    return { model, forms: editor.forms };
  }

  it("is applied once, and keeps what was typed while the kernel was busy", () => {
    const { model, forms } = applied();
    forms.apply();
    forms.type("move", "2");
    model.reply({ form: { subject: "bats" } });
    expect(model.sentTypes).toEqual(["form", "apply"]);
    expect([forms.name.subject, forms.typed]).toEqual(["bats", { move: "2" }]);
  });

  it("opens again if it is refused after being closed", () => {
    const { model, forms } = applied();
    forms.close();
    model.reply({ faults: [{ field: "name", text: "Taken." }] });
    expect([forms.name, forms.typed, forms.faults.length]).toEqual([NEW_UNIT, { name: "bats" }, 1]);
  });

  it("keeps its text when the kernel is lost", () => {
    const { model, forms } = applied();
    model.emit("comm:close");
    expect([forms.waiting, forms.typed]).toEqual([false, { name: "bats" }]);
  });
});

describe("a test", () => {
  const balance = { revision: 0, played: 5, games: 200 };

  it("never shows a result that arrives after a change", () => {
    const { model, editor } = editing();
    editor.test.start();
    model.set("_draft", { revision: 1 });
    model.reply({ balance });
    expect([editor.test.running, editor.test.result]).toEqual([false, undefined]);
    expect(model.sentTypes).toEqual(["test"]);
  });

  it("asks for one slice at a time, however often it is stopped and started", () => {
    const { model, editor } = editing();
    editor.test.start();
    editor.test.stop();
    editor.test.start();
    for (const command of [...model.sent]) model.reply({ balance }, command);
    expect(model.sent.map(({ revision }) => revision)).toEqual([undefined, undefined, 0]);
  });
});
