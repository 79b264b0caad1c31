// The board's entry point.
import type { AnyModel, RenderProps } from "@anywidget/types";
import { App } from "./components/App";
import { FileManager, FilesContext } from "./files/fileManager";
import { MAP_OR_DIALOG, mount } from "./mount";
import type { Traits } from "./protocol/scene";
import { releaseOnClose } from "./release";
import { Session } from "./state/session";

export default {
  initialize: releaseOnClose("_sheet", "_scene"),
  render: ({ model, el }: RenderProps<Traits>) =>
    mount(el, MAP_OR_DIALOG, (redraw) => {
      const files = new FileManager(model as AnyModel, redraw);
      const session = new Session(model, redraw);
      return {
        draw: (dark) => (
          <FilesContext.Provider value={files}>
            <App session={session} dark={dark} />
          </FilesContext.Provider>
        ),
        promptKey: () => session.promptKey,
        close: () => {
          files.link.close();
          session.close();
        },
      };
    }),
};
