// The board's entry point. An editor widget shows either the position being edited or the game
// started from it.
import type { AnyModel, RenderProps } from "@anywidget/types";
import { App } from "./components/App";
import { Editor } from "./editor/Editor";
import { EditorSession } from "./editor/editorSession";
import { FileManager, FilesContext } from "./files/fileManager";
import { mount } from "./mount";
import type { Traits } from "./protocol/scene";
import { releaseOnClose } from "./release";
import { Session } from "./state/session";

export default {
  initialize: releaseOnClose("_sheet", "_scene", "_palette", "_draft"),
  render: ({ model, el }: RenderProps<Traits>) =>
    mount(el, "[data-home], .bm-root:not(:has([data-home])) .bm-board", (redraw) => {
      const editor = model.get("_palette") && new EditorSession(model, redraw);
      let session: Session | undefined;
      const files = new FileManager(model as AnyModel, redraw);
      const screen = (dark: boolean) => {
        if (editor && model.get("_draft")) {
          session?.close();
          session = undefined;
          return <Editor editor={editor} dark={dark} />;
        }
        session ??= new Session(model, redraw);
        return <App session={session} dark={dark} />;
      };
      return {
        draw: (dark) => <FilesContext.Provider value={files}>{screen(dark)}</FilesContext.Provider>,
        promptKey: () => session?.promptKey,
        close: () => {
          files.link.close();
          editor?.link.close();
          session?.close();
        },
      };
    }),
};
