import { describe, expect, test, vi } from "vitest";
import { ENTRY_MS, entry, log, scene, setupTray, startSession } from "./fakes";

describe("a command", () => {
  test("carries the revision of the latest scene", () => {
    const { model, session } = startSession({ revision: 7 });
    session.act("pass");
    expect(model.sent).toMatchObject([{ type: "act", action: "pass", revision: 7 }]);
  });

  test.each(["refusal", "error"])("shows the kernel's %s until the game changes", (tone) => {
    const { model, session, advance } = startSession();
    const onSuccess = vi.fn();
    session.command({ type: "undo" }, onSuccess);
    model.reply({ [tone]: "Not now." });
    expect(session.notice).toEqual({ tone, text: "Not now." });
    expect(onSuccess).not.toHaveBeenCalled();
    advance();
    expect(session.notice).toBeNull();
  });

  test("that fails closes a page that would hide the message, but not the New game form", () => {
    const { model, session } = startSession();
    const dialogAfterFailure = (dialog) => {
      session.dialogs.show(dialog);
      session.command({ type: "undo" });
      model.reply({ refusal: "No." });
      return session.dialogs.current;
    };
    expect(["review", "new game"].map(dialogAfterFailure)).toEqual([null, "new game"]);
  });

  test("that is queued waits for the last reply, and carries the new revision", () => {
    const { model, session, advance } = startSession();
    session.queue({ type: "act", action: "buy orcs" });
    session.queue({ type: "act", action: "buy orcs" });
    expect(model.sent).toHaveLength(1);
    advance();
    model.reply();
    expect(model.sent.map(({ revision }) => revision)).toEqual([1, 2]);
  });

  test("that is queued is dropped if an earlier one is refused", () => {
    const { model, session } = startSession();
    session.queue({ type: "act", action: "buy orcs" });
    session.queue({ type: "act", action: "buy orcs" });
    model.reply({ refusal: "Too dear." });
    expect(model.sent).toHaveLength(1);
  });
});

describe("during an animation", () => {
  test("an action only skips to the prompt", () => {
    const { model, session, advance } = startSession();
    advance({ log: log(3) });
    const { promptKey } = session;
    session.act("end turn");
    expect([model.sent, session.awaitsInput]).toEqual([[], true]);
    expect(session.promptKey).not.toBe(promptKey);
  });

  test("the result of the battle is not given away", () => {
    const { session, advance } = startSession();
    advance({ over: true, log: [entry(0, { dice: [["skull"], []] })] });
    expect([session.isOver, session.dialogs.showsVictory]).toEqual([false, false]);
    vi.runAllTimers();
    expect([session.isOver, session.dialogs.showsVictory]).toEqual([true, true]);
  });

  test("the old hand stays, unless the screen is being passed to the other player", () => {
    const { session, advance } = startSession({ hand: ["old"] });
    advance({ hand: ["new"], log: log(3) });
    expect(session.hand).toEqual(["old"]);
    advance({ hand: [], curtain: "chaos" });
    expect([session.animation.isPlaying, session.hand]).toEqual([true, []]);
  });

  test("choosing instant speed ends it", () => {
    const { session, advance } = startSession();
    advance({ log: log(3) });
    session.set("speed", "instant");
    expect(session.awaitsInput).toBe(true);
  });
});

test("during setup, passing the screen hides the last player's pieces at once", () => {
  const { session, advance } = startSession({ turn: 0 });
  advance({ curtain: "chaos", log: log(3) });
  expect(session.animation.frame).toBe(session.live);
});

describe("autoplay", () => {
  test("asks for the next turn only when the last has been animated", () => {
    const { model, session, advance } = startSession();
    session.toggleAutoplay();
    advance({ log: log(2) });
    model.reply();
    vi.advanceTimersByTime(2 * ENTRY_MS - 1);
    expect(model.sentTypes).toEqual(["step"]);
    vi.advanceTimersByTime(1);
    expect(model.sentTypes).toEqual(["step", "step"]);
  });

  test.each([
    ["Pause is pressed", ({ session }) => session.toggleAutoplay()],
    ["the battle ends", ({ advance }) => advance({ over: true })],
    ["a step fails", ({ model }) => model.reply({ error: "The bot crashed." })],
    ["the kernel is lost", ({ model }) => model.emit("comm:close")],
  ])("stops when %s", (_, happen) => {
    const started = startSession();
    const { model, session } = started;
    session.toggleAutoplay();
    happen(started);
    model.reply();
    vi.runAllTimers();
    expect([session.autoplay, model.sentTypes]).toEqual([false, ["step"]]);
  });

  test("holds back a command until the turn in progress has arrived", () => {
    const { model, session, advance } = startSession();
    session.toggleAutoplay();
    session.askHint();
    expect([model.sentTypes, session.awaitsInput]).toEqual([["step"], false]);
    advance();
    model.reply();
    expect(model.last).toMatchObject({ type: "hint", revision: 2 });
  });
});

describe("a past turn", () => {
  function showingTurn2() {
    const started = startSession({ turn: 5 });
    started.session.showTurn(2);
    started.model.reply({ scene: scene({ turn: 2 }) });
    return started;
  }

  test("is shown, and reported to Python, but cannot be played in", () => {
    const { model, session } = showingTurn2();
    session.act("pass");
    expect([session.scene.turn, model.get("timeline"), model.sentTypes]).toEqual([2, 2, ["look"]]);
  });

  test("can be chosen from Python, before or after the view opens", async () => {
    const { model } = startSession({ turn: 5 }, { timeline: 3 });
    await Promise.resolve();
    model.reply({ scene: scene({ turn: 3 }) });
    model.set("timeline", 1);
    expect(model.sent.map(({ turn }) => turn)).toEqual([3, 1]);
  });

  test("gives way to the present when the game changes", () => {
    const { session, advance } = showingTurn2();
    advance();
    expect([session.timeline.showsPast, session.scene.turn]).toEqual([false, 5]);
  });

  test("is fetched again when only the overlay changes", () => {
    const { model, session, advance } = showingTurn2();
    session.set("overlay", "threat");
    advance({ revision: 1 });
    expect(model.last).toMatchObject({ type: "look", turn: 2, overlay: "threat" });
    expect(session.scene.turn).toBe(2);
  });

  test("that is played on from is animated from its start", () => {
    const { session, advance } = showingTurn2();
    advance({ epoch: 1, log: log(4), opening: scene({ epoch: 1, log: log(1) }) });
    expect(session.animation.current.id).toBe(1);
  });
});

test("a hint selects its unit", () => {
  const { model, session } = startSession();
  session.askHint();
  model.reply({ hint: { from: "a1", to: "a2", placement: "", text: "Advance." } });
  expect([model.get("selected"), session.hint.to]).toEqual(["a1", "a2"]);
  expect(session.notice).toEqual({ tone: "hint", text: "Advance." });
});

test("a hint during setup selects its piece in the tray", () => {
  const { model, session } = startSession({ setupTray: setupTray() });
  session.askHint();
  model.reply({ hint: { from: "", to: "b1", placement: "hedge w", text: "Shelter." } });
  expect(session.traySelection.placement.action).toBe("hedge w");
});

test("Escape closes a dialog, then skips the animation, then deselects", () => {
  const { model, session, advance } = startSession({}, { selected: "a1" });
  advance({ log: log(3) });
  session.dialogs.show("settings");
  const escapeOnce = () => {
    session.escape();
    return [session.dialogs.current, session.animation.isPlaying, model.get("selected")];
  };
  expect(escapeOnce()).toEqual([null, true, "a1"]);
  expect(escapeOnce()).toEqual([null, false, "a1"]);
  expect(escapeOnce()).toEqual([null, false, null]);
});

test("a probability page closes when the game changes, since its figures would be stale", () => {
  const { model, session, advance } = startSession();
  session.dialogs.showProbability({ view: "luck" });
  model.reply({ page: ["p", {}] });
  expect(session.dialogs.coversBoard).toBe(true);
  advance();
  expect(session.dialogs.coversBoard).toBe(false);
});

test("a setting still changes with the kernel lost, but is not sent", () => {
  const { model, session } = startSession();
  session.set("speed", "fast");
  model.emit("comm:close");
  session.set("speed", "slow");
  expect(session.setting("speed")).toBe("slow");
  expect(model.save_changes).toHaveBeenCalledOnce();
});

test("a closed session is never redrawn", () => {
  const { session, redraw, advance } = startSession();
  advance({ log: log(3) });
  session.close();
  redraw.mockClear();
  advance({ log: log(5) });
  vi.runAllTimers();
  expect(redraw).not.toHaveBeenCalled();
});

describe("a scene with secrets", () => {
  const secret = (serial) => ({ secret: scene({ serial, hand: [`card ${serial}`] }) });

  test("stands in for the trait with its serial, even if a later one has arrived", () => {
    const { model, session, advance } = startSession();
    model.emit("msg:custom", secret(1));
    model.emit("msg:custom", secret(2));
    expect(session.live.hand).toEqual([]);
    advance({ serial: 1 });
    expect(session.live.hand).toEqual(["card 1"]);
    advance({ serial: 2 });
    expect([session.hand, model.sent]).toEqual([["card 2"], []]);
    advance({ serial: 0 });
    expect(session.live.hand).toEqual([]);
  });

  test("is asked for by a view that missed it", () => {
    const { model, session } = startSession({ serial: 4 });
    expect(model.sentTypes).toEqual(["ping"]);
    model.emit("msg:custom", secret(4));
    expect(session.hand).toEqual(["card 4"]);
  });
});
