// A recorded battle. It imitates a widget's model, so that a session can show it with no kernel.
import type { Entry, Scene, Sheet, Traits } from "../protocol/scene";

type Stop = Omit<Scene, "log"> & { span: [start: number, end: number] };
type Listener = (message?: unknown) => void;

export interface Recorded {
  sheet: Sheet;
  log: Entry[];
  /** The start of each turn, and then the end. */
  stops: Stop[];
}

export async function unpack(base64: string): Promise<Recorded> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

export class Recording {
  /** The first turn on the timeline, or null if the battle ended before any. */
  readonly first: number | null;
  private readonly traits: Traits;
  private readonly listeners = new Map<string, Set<Listener>>();

  constructor(private readonly recorded: Recorded) {
    const { sheet, stops } = recorded;
    this.first = stops.length > 1 ? (stops[0] as Stop).turn : null;
    this.traits = {
      _sheet: { ...sheet, menu: [], modules: [] },
      _scene: this.sceneAt(stops.length - 1),
      selected: null,
      speed: "normal",
      show_odds: true,
      auto_end: false,
      overlay: null,
      timeline: this.first,
    };
  }

  get<Name extends keyof Traits>(name: Name) {
    return this.traits[name];
  }

  set<Name extends keyof Traits>(name: Name, value: Traits[Name]) {
    this.traits[name] = value;
    this.emit(`change:${name}`);
  }

  save_changes() {}

  on(event: string, listener: Listener) {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener) {
    this.listeners.get(event)?.delete(listener);
  }

  /** A replay sends only one command, which asks for the scene at the start of a turn. */
  send({ id, turn }: { id: string; turn?: number }) {
    const scene = turn === undefined ? undefined : this.sceneAt(turn - (this.first ?? 0));
    queueMicrotask(() => this.emit("msg:custom", { id, scene }));
  }

  private sceneAt(index: number): Scene {
    const { span, ...scene } = this.recorded.stops[index] as Stop;
    return { ...scene, log: this.recorded.log.slice(...span) };
  }

  private emit(event: string, message?: unknown) {
    for (const listener of this.listeners.get(event) ?? []) listener(message);
  }
}
