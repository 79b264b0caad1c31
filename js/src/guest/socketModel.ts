// A widget's model whose kernel is at the other end of a WebSocket. It connects again by itself.
import { LocalModel } from "../protocol/localModel";
import type { Reply } from "../protocol/scene";

const HEARTBEAT_MS = 3000;
const SILENT_BEATS = 3;
const RETRY_MS = [250, 1000, 2000];
const MAX_MESSAGE = 4096;
// The codes with which ui/network/server.py closes a connection.
const ENDINGS: Record<number, Connection> = { 4000: "withdrawn", 4001: "full" };

export type Connection = "connecting" | "open" | "lost" | "full" | "withdrawn";

export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class SocketModel<Traits extends object> extends LocalModel<Traits> {
  connection: Connection = "connecting";
  private socket: WebSocket | null = null;
  private failures = 0;
  private silentBeats = 0;
  private readonly url = new URL(`socket?page=${randomKey()}`, location.href.replace("http", "ws"));

  constructor(traits: Traits) {
    super(traits);
    this.connect();
    setInterval(() => this.beat(), HEARTBEAT_MS);
    // A phone that wakes should not wait for three silent beats.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      this.silentBeats = SILENT_BEATS - 1;
      this.send({ type: "ping" });
    });
  }

  /** While there is no connection, a command is dropped. A `KernelLink` finds that out later. */
  send(command: { type: string; id?: string }) {
    const text = JSON.stringify(command);
    if (new Blob([text]).size > MAX_MESSAGE) {
      const refusal = "That is too long to send. Send it in smaller parts.";
      queueMicrotask(() => this.emit("msg:custom", { id: command.id, refusal }));
    } else if (this.connection === "open" && command.type !== "hello") {
      this.socket?.send(text); // "hello" is about the host's files, which a guest never sees.
    }
  }

  private connect() {
    this.silentBeats = 0;
    this.socket = new WebSocket(this.url);
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = ({ code }) => this.drop(ENDINGS[code] ?? "lost");
  }

  private receive({ state = {}, reply }: { state?: Partial<Traits>; reply?: Reply }) {
    this.silentBeats = this.failures = 0;
    // As in a notebook, every trait is set before any listener hears of one.
    Object.assign(this.traits, state);
    for (const name of Object.keys(state)) this.emit(`change:${name}`);
    if (reply) this.emit("msg:custom", reply);
    if (this.connection === "open") return;
    this.setConnection("open");
    this.emit("comm_live_update");
  }

  /** A connection that is cut says nothing, so silence counts as its end. */
  private beat() {
    if (!this.socket) return;
    if (++this.silentBeats > SILENT_BEATS) this.drop("lost");
    else this.send({ type: "ping" });
  }

  private drop(why: Connection) {
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    this.setConnection(why);
    const delay = RETRY_MS[this.failures++] ?? RETRY_MS.at(-1);
    if (why !== "withdrawn") setTimeout(() => this.connect(), delay);
  }

  private setConnection(connection: Connection) {
    this.connection = connection;
    this.emit("connection");
  }
}
