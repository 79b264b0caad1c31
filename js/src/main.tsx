// The anywidget entry point.
import type { RenderProps } from "@anywidget/types";
import { render } from "preact";
import { App } from "./components/App";
import type { Traits } from "./scene";
import { Session } from "./session";
import { sitsOnDark, watchTheme } from "./theme";

export default {
  render({ model, el }: RenderProps<Traits>) {
    let dark = sitsOnDark(el);
    let due = false;
    let closed = false;

    const draw = () => {
      due = false;
      if (closed) return;
      const root = el.getRootNode() as Document | ShadowRoot;
      const hadFocus = el.contains(root.activeElement);
      render(<App session={session} dark={dark} />, el);
      // If the focused button has just gone, the next key would reach the notebook.
      if (hadFocus && !el.contains(root.activeElement)) {
        el.querySelector<HTMLElement>(".bm-board")?.focus({ preventScroll: true });
      }
    };
    const redraw = () => {
      if (!due) queueMicrotask(draw);
      due = true;
    };

    const session = new Session(model, redraw);
    const stopWatching = watchTheme(el, () => {
      if (dark === sitsOnDark(el)) return;
      dark = !dark;
      redraw();
    });
    el.classList.add("bm-host");
    draw();

    return () => {
      closed = true;
      stopWatching();
      session.close();
      render(null, el);
    };
  },
};
