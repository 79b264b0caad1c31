// A recorded battle. It imitates a widget's model, so that a session can show it with no kernel.
import { LocalModel } from "../protocol/localModel";
import type { Entry, Scene, Sheet, Traits } from "../protocol/scene";

type Stop = Omit<Scene, "log"> & { span: [start: number, end: number] };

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

export class Recording extends LocalModel<Traits> {
  /** The first turn on the timeline, or null if the battle ended before any. */
  readonly first: number | null;

  constructor(private readonly recorded: Recorded) {
    const { sheet, stops } = recorded;
    const first = stops.length > 1 ? (stops[0] as Stop).turn : null;
    super({
      _sheet: { ...sheet, menu: [], modules: [] },
      _scene: sceneAt(recorded, stops.length - 1),
      selected: null,
      speed: "normal",
      show_odds: true,
      auto_end: false,
      overlay: null,
      timeline: first,
    });
    this.first = first;
  }

  /** A replay sends only one command, which asks for the scene at the start of a turn. */
  send({ id, turn }: { id: string; turn?: number }) {
    const scene = turn === undefined ? undefined : sceneAt(this.recorded, turn - (this.first ?? 0));
    queueMicrotask(() => this.emit("msg:custom", { id, scene }));
  }
}

function sceneAt({ stops, log }: Recorded, index: number): Scene {
  const { span, ...scene } = stops[index] as Stop;
  return { ...scene, log: log.slice(...span) };
}
