// The dice lab's entry point.
import type { AnyModel, RenderProps } from "@anywidget/types";
import { FileDialog } from "../files/Dialogs";
import { Files, FilesContext, useIsCovered } from "../files/files";
import { KernelNotice } from "../files/Notices";
import { keepFromNotebook, mount } from "../mount";
import { releasing } from "../release";
import { Dials } from "./Dials";
import { Lab, type LabTraits } from "./model";
import { Results } from "./Results";

function Bench({ lab, dark }: { lab: Lab; dark: boolean }) {
  return (
    <section
      class={dark ? "bm-root bm-lab bm-dark" : "bm-root bm-lab"}
      aria-label="Dice lab"
      tabIndex={-1}
      onKeyDown={keepFromNotebook}
    >
      <div class="bm-bench" inert={useIsCovered()}>
        <Dials lab={lab} />
        <Results lab={lab} />
      </div>
      <FileDialog />
      <KernelNotice status={lab.link.status} />
    </section>
  );
}

export default {
  initialize: releasing("_sprites", "_view"),
  render: ({ model, el }: RenderProps<LabTraits>) =>
    mount(el, "[data-home], .bm-lab:not(:has([data-home]))", (redraw) => {
      const lab = new Lab(model, redraw);
      const files = new Files(model as AnyModel, redraw);
      return {
        draw: (dark) => (
          <FilesContext.Provider value={files}>
            <Bench lab={lab} dark={dark} />
          </FilesContext.Provider>
        ),
        close: () => {
          lab.link.close();
          files.link.close();
        },
      };
    }),
};
