// The entry point of a guest's page. It runs the notebook's own bundle over a WebSocket.
import type { AnyModel } from "@anywidget/types";
import { mount } from "../mount";
import { KernelLink } from "../protocol/link";
import type { FileStatus, GuestCommand, Traits } from "../protocol/scene";
import { followSystemTheme } from "../theme";
import { ConnectionNotice, NameForm, Remembered } from "./page";
import { SocketModel } from "./socketModel";

type GuestTraits = Partial<Traits> & { _name?: string; _files: FileStatus };

const model = new SocketModel<GuestTraits>({
  _files: { offer: null, warning: "", kept: false },
  selected: null,
  speed: "normal",
  show_odds: true,
  auto_end: false,
  overlay: null,
  timeline: null,
});
const link = new KernelLink<GuestCommand>(model as unknown as AnyModel, () => {});
const name = new Remembered("name");
const page = document.getElementById("page") as HTMLElement;
const header = page.appendChild(document.createElement("header"));
const board = page.appendChild(document.createElement("div"));

function sendSettings() {
  model.send({
    type: "settings",
    overlay: model.get("overlay"),
    auto_end: model.get("auto_end"),
    show_odds: model.get("show_odds"),
  } as GuestCommand);
}
for (const setting of ["overlay", "auto_end", "show_odds"])
  model.on(`change:${setting}`, sendSettings);

// In a notebook, the kernel sets these two traits after each change to the game.
let revision: number | undefined;
model.on("change:_scene", () => {
  const scene = model.get("_scene");
  if (!scene || scene.revision === revision) return;
  revision = scene.revision;
  queueMicrotask(() => {
    model.set("timeline", null);
    model.set("selected", scene.selected);
  });
});

mount(header, ".bm-typed", (redraw) => {
  let refusal = "";
  const rename = (typed: string) =>
    link.send({ type: "name", name: typed }, (reply) => {
      refusal = reply.refusal ?? "";
      if (!refusal) name.value = typed;
      redraw();
    });
  model.on("change:_name", redraw);
  model.on("connection", () => {
    // A click made now would be lost.
    board.inert = model.connection !== "open";
    redraw();
    if (model.connection !== "open") return;
    sendSettings();
    if (name.value) rename(name.value);
  });
  return {
    draw: (dark) => (
      <div class={dark ? "bm-root bm-dark bm-guest-header" : "bm-root bm-guest-header"}>
        <h1>{model.get("_sheet")?.name ?? "Battle Masters"}</h1>
        <NameForm
          name={name.value}
          example={model.get("_name") ?? ""}
          button="Set"
          onEnter={rename}
        />
        {refusal && <p class="bm-notice">{refusal}</p>}
        <ConnectionNotice connection={model.connection} />
      </div>
    ),
    close: () => {},
  };
});

followSystemTheme();
const hasScene = new Promise((resolve) => model.on("change:_scene", resolve));
Promise.all([import(new URL("widget.js", location.href).href), hasScene]).then(
  ([widget]) => widget.default.render({ model, el: board }),
  () => {
    board.textContent = "The board could not be loaded. Reload this page.";
  },
);
