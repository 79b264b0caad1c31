// JupyterLab keeps a closed widget's model for as long as its kernel runs, so we empty it.
import type { AnyModel } from "@anywidget/types";

/** An `initialize` that drops these traits, and the code, once the kernel has closed the widget. */
export const releaseOnClose =
  (...traits: string[]) =>
  ({ model }: { model: AnyModel }) => {
    const release = () => {
      const names = [...traits, "_esm", "_css"];
      // Twice, since the model also remembers each trait's previous value.
      for (const name of [...names, ...names]) model.set(name, null);
    };
    // Deferred until the widget's views have been removed.
    model.on("comm:close", () => setTimeout(release));
  };
