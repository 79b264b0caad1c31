import { beforeEach, describe, expect, test, vi } from "vitest";
import { FileManager } from "../src/files/fileManager";
import { FakeModel } from "./fakes";

const listing = { place: "this folder", name: "battle.json", saves: [], copies: [] };
let model, files;

beforeEach(() => {
  model = new FakeModel();
  files = new FileManager(model, vi.fn());
});

function showDialog(dialog) {
  files.show(dialog);
  model.reply({ files: listing });
}

test("a dialog lists the files afresh each time it opens", () => {
  showDialog("open");
  expect(files.listing).toEqual(listing);
  files.show(null);
  files.show("save");
  expect(files.listing).toBeNull();
  expect(model.sentTypes).toEqual(["hello", "list files", "list files"]);
});

describe("Save", () => {
  beforeEach(() => showDialog("save"));

  test("replaces a file only on a second press, after a warning", () => {
    files.save("a");
    expect(model.last).toMatchObject({ type: "save file", name: "a", replace: "" });
    model.reply({ exists: "a.json" });
    expect([files.exists, files.saved]).toEqual(["a.json", ""]);
    files.save("a");
    expect(model.last.replace).toBe("a.json");
    model.reply({ saved: "a.json" });
    expect([files.exists, files.saved]).toEqual(["", "a.json"]);
  });

  test("warns again once the dialog has been reopened", () => {
    files.save("a");
    model.reply({ exists: "a.json" });
    showDialog("save");
    files.save("a");
    expect(model.last.replace).toBe("");
  });

  test("is sent once if pressed twice before the reply", () => {
    files.save("a");
    files.save("a");
    expect(model.sentTypes).toEqual(["hello", "list files", "save file"]);
  });

  test.each(["refusal", "error"])("shows the kernel's %s, and no earlier success", (kind) => {
    files.save("a");
    model.reply({ saved: "a.json" });
    files.save("b");
    model.reply({ [kind]: "The disk is full." });
    expect([files.refusal, files.saved]).toEqual(["The disk is full.", ""]);
  });
});

describe("Open", () => {
  beforeEach(() => showDialog("open"));

  test("closes the dialog once the file has opened", () => {
    files.open("open file", "a.json");
    expect(model.last).toMatchObject({ type: "open file", name: "a.json" });
    expect(files.dialog).toBe("open");
    model.reply();
    expect(files.dialog).toBeNull();
  });

  test("stays open to say why a file was refused", () => {
    files.open("open copy", "a");
    model.reply({ refusal: "It is damaged." });
    expect([files.dialog, files.refusal]).toEqual(["open", "It is damaged."]);
  });
});

test.each([
  [true, "accept offer"],
  [false, "decline offer"],
])("answering %s to the offer of earlier work sends %j", (accepted, type) => {
  files.answerOffer(accepted);
  expect(model.last.type).toBe(type);
});

test("every view in a browser gives the same key, and another browser gives another", () => {
  new FileManager(model, vi.fn());
  localStorage.clear();
  new FileManager(model, vi.fn());
  const [first, second, other] = model.sent.map(({ key }) => key);
  expect(second).toBe(first);
  expect(other).not.toBe(first);
});
