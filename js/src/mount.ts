// Puts a Preact tree into a widget's element, and keeps its theme and focus right.
import { type ComponentChild, render } from "preact";
import { GestureGuard } from "./input/gestureGuard";
import { suppressShortcuts } from "./input/notebookShortcuts";
import { hasDarkBackground, watchTheme } from "./theme";

/** The `home` of a widget with a map. */
export const MAP_OR_DIALOG = "[data-home], .bm-root:not(:has([data-home])) .bm-board";

export interface Mounted {
  draw(dark: boolean): ComponentChild;
  /** Changes whenever the widget asks for something new. See `GestureGuard`. */
  promptKey?(): string | undefined;
  close(): void;
}

/** `home` selects the element to focus if the focused one is removed. Returns a clean-up function. */
export function mount(el: HTMLElement, home: string, start: (redraw: () => void) => Mounted) {
  let dark = hasDarkBackground(el);
  let scheduled = false;
  let closed = false;
  const guard = new GestureGuard(el);

  const draw = () => {
    scheduled = false;
    if (closed) return;
    const root = el.getRootNode() as Document | ShadowRoot;
    const hadFocus = el.contains(root.activeElement);
    render(mounted.draw(dark), el);
    guard.shown(mounted.promptKey?.());
    // If the focus left the widget, the next key would go to the notebook.
    if (hadFocus && !el.contains(root.activeElement)) {
      el.querySelector<HTMLElement>(home)?.focus({ preventScroll: true });
    }
  };
  const redraw = () => {
    if (!scheduled) queueMicrotask(draw);
    scheduled = true;
  };

  const mounted = start(redraw);
  const stopWatching = watchTheme(el, () => {
    if (dark === hasDarkBackground(el)) return;
    dark = !dark;
    redraw();
  });
  el.classList.add("bm-host");
  const restoreHeight = liftHeightLimit(el);
  const restoreShortcuts = suppressShortcuts(el);
  draw();

  return () => {
    closed = true;
    guard.close();
    restoreHeight();
    restoreShortcuts();
    stopWatching();
    mounted.close();
    render(null, el);
  };
}

/** marimo's editor cuts an output off at 610px, which would leave half a board to scroll for. */
function liftHeightLimit(el: HTMLElement) {
  const root = el.getRootNode();
  const output = root instanceof ShadowRoot && root.host.closest<HTMLElement>(".output-area");
  if (!output) return () => {};
  output.style.maxHeight = "none";
  return () => output.style.removeProperty("max-height");
}
