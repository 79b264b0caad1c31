// The entry point of an exported battle.
import { mount } from "../mount";
import { followSystemTheme } from "../theme";
import { Replay } from "./Replay";
import { Recording, unpack } from "./recording";
import { ReplaySession } from "./replaySession";

async function show(el: HTMLElement) {
  const recording = new Recording(await unpack(el.dataset.recording ?? ""));
  mount(el, ".bm-board", (redraw) => {
    const session = new ReplaySession(recording, redraw);
    return {
      draw: (dark) => <Replay session={session} dark={dark} />,
      close: () => session.close(),
    };
  });
  // So that the keys work at once. In a frame, the focus belongs to the page around it.
  if (window.parent === window)
    el.querySelector<HTMLElement>(".bm-board")?.focus({ preventScroll: true, focusVisible: false });
}

followSystemTheme();
const el = document.getElementById("replay") as HTMLElement;
show(el).catch((error) => {
  el.textContent = `This replay is damaged, or the browser is too old for it. ${error}`;
});
