// The dice lab's entry point.
import type { AnyModel, RenderProps } from "@anywidget/types";
import { FileDialog } from "../files/Dialogs";
import { FileManager, FilesContext, useIsFileDialogOpen } from "../files/fileManager";
import { KernelNotice } from "../files/Notices";
import { stopKeyPropagation } from "../input/notebookShortcuts";
import { mount } from "../mount";
import { releaseOnClose } from "../release";
import { Controls } from "./Controls";
import { LabSession } from "./labSession";
import { Results } from "./Results";
import type { LabTraits } from "./traits";

function DiceLab({ lab, dark }: { lab: LabSession; dark: boolean }) {
  return (
    <section
      class={dark ? "bm-root bm-lab bm-dark" : "bm-root bm-lab"}
      aria-label="Dice lab"
      tabIndex={-1}
      onKeyDown={stopKeyPropagation}
    >
      <div class="bm-lab-layout" inert={useIsFileDialogOpen()}>
        <Controls lab={lab} />
        <Results lab={lab} />
      </div>
      <FileDialog />
      <KernelNotice status={lab.link.status} />
    </section>
  );
}

export default {
  initialize: releaseOnClose("_sprites", "_view"),
  render: ({ model, el }: RenderProps<LabTraits>) =>
    mount(el, "[data-home], .bm-lab:not(:has([data-home]))", (redraw) => {
      const lab = new LabSession(model, redraw);
      const files = new FileManager(model as AnyModel, redraw);
      return {
        draw: (dark) => (
          <FilesContext.Provider value={files}>
            <DiceLab lab={lab} dark={dark} />
          </FilesContext.Provider>
        ),
        close: () => {
          lab.link.close();
          files.link.close();
        },
      };
    }),
};
