// A widget model with no kernel behind it, and small scenes to put in it.
import { vi } from "vitest";
import { Session } from "../src/state/session";

/** Records what the front end sends. The test plays the kernel, with `reply` and `set`. */
export class FakeModel {
  sent = [];
  connected = true;
  save_changes = vi.fn();
  listeners = [];

  constructor(traits = {}) {
    this.traits = traits;
  }

  get(name) {
    return this.traits[name];
  }

  set(name, value) {
    if (this.traits[name] === value) return;
    this.traits[name] = value;
    this.emit(`change:${name}`);
  }

  on(event, listener) {
    this.listeners.push({ event, listener });
  }

  off(event, listener) {
    this.listeners = this.listeners.filter(
      (each) => each.event !== event || each.listener !== listener,
    );
  }

  emit(event, message) {
    for (const each of this.listeners) if (each.event === event) each.listener(message);
  }

  send(message) {
    if (!this.connected) throw new Error("Cannot send");
    this.sent.push(message);
  }

  /** Replies to a message: by default, the last one sent. */
  reply(fields = {}, message = this.last) {
    this.emit("msg:custom", { id: message.id, ...fields });
  }

  get last() {
    return this.sent.at(-1);
  }

  get sentTypes() {
    return this.sent.map(({ type }) => type);
  }
}

/** How long each log entry below is animated for, at normal speed. */
export const ENTRY_MS = 100;

export const entry = (id, fields = {}) => ({
  id,
  text: `Entry ${id}`,
  duration: ENTRY_MS,
  ...fields,
});

/** A log of this many entries. */
export const log = (length) => Array.from({ length }, (_, id) => entry(id));

export const piece = (id, hex, fields = {}) => ({ id, hex, layer: 2, sprites: [], ...fields });

export const move = (from, to) => ({ action: `move ${from} ${to}`, from, to });

export const attack = (from, to) => ({ action: `attack ${from} ${to}`, from, to, odds: 0 });

export const scene = (fields = {}) => ({
  revision: 1,
  epoch: 0,
  turn: 1,
  over: false,
  log: [],
  pieces: [],
  armies: { imperial: 3, chaos: 3 },
  card: null,
  draws: null,
  offers: [],
  hand: [],
  setupTray: null,
  curtain: null,
  overlay: null,
  opening: null,
  ...fields,
});

/** A tray with no archers left, two ditches that lie two ways, and a hedge that lies six ways. */
export function setupTray(fields = {}) {
  const item = (label, count, actions, aimed = false) => ({
    label,
    count,
    aimed,
    placements: actions.map((action) => ({ action, area: aimed ? 1 : 0, sprites: [] })),
  });
  const hedges = ["e", "se", "sw", "w", "nw", "ne"].map((side) => `hedge ${side}`);
  return {
    items: [
      item("Archers", 0, ["deploy archers"]),
      item("Ditch", 2, ["ditch flat", "ditch steep"]),
      item("Hedge", 1, hedges, true),
    ],
    areas: [["a1", "a2"], ["b1"]],
    ...fields,
  };
}

/** Opens a session on a scene. `advance` is the kernel sending the game's next scene. */
export function startSession(fields = {}, settings = {}) {
  const model = new FakeModel({
    _scene: scene(fields),
    selected: null,
    speed: "normal",
    show_odds: true,
    overlay: null,
    timeline: null,
    ...settings,
  });
  const redraw = vi.fn();
  const session = new Session(model, redraw);
  const advance = (changes = {}) => {
    const last = model.get("_scene");
    model.set("_scene", { ...last, revision: last.revision + 1, ...changes });
  };
  return { model, session, redraw, advance };
}
