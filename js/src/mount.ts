// Puts a Preact tree into a widget's element, and keeps its theme and focus right.
import { type ComponentChild, render } from "preact";
import { sitsOnDark, watchTheme } from "./theme";

export interface Mounted {
  draw(dark: boolean): ComponentChild;
  close(): void;
}

/** `home` selects what takes the focus when the focused control goes. Gives the clean-up. */
export function mount(el: HTMLElement, home: string, start: (redraw: () => void) => Mounted) {
  let dark = sitsOnDark(el);
  let due = false;
  let closed = false;

  const draw = () => {
    due = false;
    if (closed) return;
    const root = el.getRootNode() as Document | ShadowRoot;
    const hadFocus = el.contains(root.activeElement);
    render(mounted.draw(dark), el);
    // Or the next key would reach the notebook.
    if (hadFocus && !el.contains(root.activeElement)) {
      el.querySelector<HTMLElement>(home)?.focus({ preventScroll: true });
    }
  };
  const redraw = () => {
    if (!due) queueMicrotask(draw);
    due = true;
  };

  const mounted = start(redraw);
  const stopWatching = watchTheme(el, () => {
    if (dark === sitsOnDark(el)) return;
    dark = !dark;
    redraw();
  });
  el.classList.add("bm-host");
  draw();

  return () => {
    closed = true;
    stopWatching();
    mounted.close();
    render(null, el);
  };
}

/** To the notebook, "d d" deletes the cell. Only saving gets through. */
export function keepFromNotebook(event: KeyboardEvent) {
  const saving = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
  if (!saving) event.stopPropagation();
}
