// The board's entry point.
import type { RenderProps } from "@anywidget/types";
import { App } from "./components/App";
import { mount } from "./mount";
import type { Traits } from "./scene";
import { Session } from "./session";

export default {
  render: ({ model, el }: RenderProps<Traits>) =>
    mount(el, "[data-home], .bm-root:not(:has([data-home])) .bm-board", (redraw) => {
      const session = new Session(model, redraw);
      return {
        draw: (dark) => <App session={session} dark={dark} />,
        close: () => session.close(),
      };
    }),
};
