// The board's entry point. An editor's board shows its draft, or else the game played from it.
import type { AnyModel, RenderProps } from "@anywidget/types";
import { App } from "./components/App";
import { Editing } from "./editor/draft";
import { Editor } from "./editor/Editor";
import { Files, FilesContext } from "./files/files";
import { mount } from "./mount";
import type { Traits } from "./protocol/scene";
import { releasing } from "./release";
import { Session } from "./state/session";

export default {
  initialize: releasing("_sheet", "_scene", "_palette", "_draft"),
  render: ({ model, el }: RenderProps<Traits>) =>
    mount(el, "[data-home], .bm-root:not(:has([data-home])) .bm-board", (redraw) => {
      const editing = model.get("_palette") && new Editing(model, redraw);
      let session: Session | undefined;
      const files = new Files(model as AnyModel, redraw);
      const screen = (dark: boolean) => {
        if (editing && model.get("_draft")) {
          session?.close();
          session = undefined;
          return <Editor editing={editing} dark={dark} />;
        }
        session ??= new Session(model, redraw);
        return <App session={session} dark={dark} />;
      };
      return {
        draw: (dark) => <FilesContext.Provider value={files}>{screen(dark)}</FilesContext.Provider>,
        question: () => session?.question,
        close: () => {
          files.link.close();
          editing?.link.close();
          session?.close();
        },
      };
    }),
};
