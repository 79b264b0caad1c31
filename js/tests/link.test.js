import { beforeEach, expect, test, vi } from "vitest";
import { KernelLink } from "../src/protocol/link";
import { FakeModel } from "./fakes";

let model, link, statusChanged, afterReplies;

beforeEach(() => {
  model = new FakeModel();
  statusChanged = vi.fn();
  afterReplies = vi.fn();
  link = new KernelLink(model, statusChanged, afterReplies);
});

test("a reply reaches its command's callback, once", () => {
  const onReply = vi.fn();
  link.send({ type: "hint" }, onReply);
  expect(link.busy).toBe(true);
  model.reply({ notice: "Hello" });
  model.reply({ notice: "Again" });
  expect(onReply.mock.calls).toEqual([[{ id: model.last.id, notice: "Hello" }]]);
  expect(link.busy).toBe(false);
  expect(afterReplies).toHaveBeenCalledOnce();
});

test("a view ignores the replies to another view of the same widget", () => {
  const onReply = vi.fn();
  link.send({ type: "hint" }, onReply);
  new KernelLink(model, () => {}).send({ type: "undo" });
  model.reply();
  expect(onReply).not.toHaveBeenCalled();
  expect(link.busy).toBe(true);
});

test("a reply to a later command ends the wait for an earlier one, which gets an empty reply", () => {
  const [first, second, third] = [vi.fn(), vi.fn(), vi.fn()];
  for (const onReply of [first, second, third]) link.send({ type: "hint" }, onReply);
  model.reply({ refusal: "No" }, model.sent[1]);
  expect(first).toHaveBeenCalledExactlyOnceWith({ id: model.sent[0].id });
  expect(second).toHaveBeenCalledExactlyOnceWith({ id: model.sent[1].id, refusal: "No" });
  expect(third).not.toHaveBeenCalled();
});

test("the status is waiting from half a second after the first command until the reply", () => {
  link.send({ type: "hint" });
  vi.advanceTimersByTime(499);
  link.send({ type: "hint" });
  expect(link.status).toBe("ready");
  vi.advanceTimersByTime(1);
  expect(link.status).toBe("waiting");
  model.reply();
  expect(link.status).toBe("ready");
  expect(statusChanged).toHaveBeenCalledTimes(2);
});

test("a quick reply never shows as waiting", () => {
  link.send({ type: "hint" });
  model.reply();
  vi.runAllTimers();
  expect(statusChanged).not.toHaveBeenCalled();
});

test("the wait starts again for a command that is still unanswered", () => {
  link.send({ type: "hint" });
  link.send({ type: "undo" });
  vi.advanceTimersByTime(400);
  model.reply({}, model.sent[0]);
  vi.advanceTimersByTime(499);
  expect(link.status).toBe("ready");
  vi.advanceTimersByTime(1);
  expect(link.status).toBe("waiting");
});

test("a greeting waits for no reply", () => {
  link.sendWithoutReply({ type: "hello", key: "k" });
  vi.runAllTimers();
  expect(model.sent).toEqual([{ type: "hello", key: "k" }]);
  expect([link.busy, link.status]).toEqual([false, "ready"]);
});

test("the link is lost when the kernel closes the widget", () => {
  link.send({ type: "hint" });
  model.emit("comm:close");
  vi.runAllTimers();
  expect([link.busy, link.status]).toEqual([false, "lost"]);
  expect(afterReplies).toHaveBeenCalledOnce();
});

test("a ping finds out that the kernel has gone, and that it has come back", () => {
  model.connected = false;
  model.emit("comm_live_update");
  expect([link.busy, link.status]).toEqual([false, "lost"]);
  model.connected = true;
  model.emit("comm_live_update");
  expect(model.sentTypes).toEqual(["ping"]);
  model.reply();
  expect(link.status).toBe("ready");
});

test("a trait is changed for marimo only when the reply asks for it", () => {
  link.send({ type: "hint" });
  model.reply();
  expect(model.save_changes).not.toHaveBeenCalled();
  link.send({ type: "undo" });
  model.reply({ nudge: true });
  expect(model.get("_nudge")).toBe(model.last.id);
  expect(model.save_changes).toHaveBeenCalledOnce();
});

test("a closed link reacts to nothing", () => {
  const listener = vi.fn();
  link.listen("change:speed", listener);
  link.send({ type: "hint" }, listener);
  link.close();
  vi.runAllTimers();
  model.set("speed", "fast");
  model.reply();
  expect(listener).not.toHaveBeenCalled();
  expect(statusChanged).not.toHaveBeenCalled();
});
