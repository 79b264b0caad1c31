// The editor's entry point. It shows either the position being edited or the game started from it.
import type { AnyModel, RenderProps } from "@anywidget/types";
import { App } from "../components/App";
import { FileManager, FilesContext } from "../files/fileManager";
import { MAP_OR_DIALOG, mount } from "../mount";
import type { Traits } from "../protocol/scene";
import { releaseOnClose } from "../release";
import { Session } from "../state/session";
import { Editor } from "./Editor";
import { EditorSession } from "./editorSession";

export default {
  initialize: releaseOnClose("_sheet", "_scene", "_palette", "_draft"),
  render: ({ model, el }: RenderProps<Traits>) =>
    mount(el, MAP_OR_DIALOG, (redraw) => {
      const editor = new EditorSession(model, redraw);
      let session: Session | undefined;
      const files = new FileManager(model as AnyModel, redraw);
      const screen = (dark: boolean) => {
        if (model.get("_draft")) {
          session?.close();
          session = undefined;
          return <Editor editor={editor} dark={dark} />;
        }
        session ??= new Session(model, redraw);
        return <App session={session} dark={dark} />;
      };
      return {
        draw: (dark) => <FilesContext.Provider value={files}>{screen(dark)}</FilesContext.Provider>,
        promptKey: () => session?.promptKey ?? editor.forms.name?.form,
        close: () => {
          files.link.close();
          editor.link.close();
          session?.close();
        },
      };
    }),
};
