// The dice lab's entry point.
import type { RenderProps } from "@anywidget/types";
import { LINK_TROUBLE } from "../link";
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
      <div class="bm-bench">
        <Dials lab={lab} />
        <Results lab={lab} />
      </div>
      {lab.link.status !== "ready" && (
        <p class="bm-link" role="alert">
          {LINK_TROUBLE[lab.link.status]}
        </p>
      )}
    </section>
  );
}

export default {
  initialize: releasing("_sprites", "_view"),
  render: ({ model, el }: RenderProps<LabTraits>) =>
    mount(el, ".bm-lab", (redraw) => {
      const lab = new Lab(model, redraw);
      return { draw: (dark) => <Bench lab={lab} dark={dark} />, close: () => lab.link.close() };
    }),
};
