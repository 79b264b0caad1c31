// Light or dark, judged by what the board sits on, since each host marks its theme differently.

export function sitsOnDark(element: Element): boolean {
  for (let node: Element | null = element; node; node = parentOf(node)) {
    const colour = getComputedStyle(node).backgroundColor;
    const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
    if (colour.startsWith("rgb") && alpha > 0.5) return 0.3 * red + 0.6 * green + 0.1 * blue < 128;
  }
  return false;
}

/** Calls back when the theme may have changed, and gives the function that stops it. */
export function watchTheme(element: Element, changed: () => void): () => void {
  const marks = new MutationObserver(changed);
  for (const node of [document.documentElement, document.body])
    marks.observe(node, { attributes: true });
  // A widget is drawn before it is put on the page. Its first size says that it has arrived.
  const arrival = new ResizeObserver(changed);
  arrival.observe(element);
  return () => {
    marks.disconnect();
    arrival.disconnect();
  };
}

function parentOf(node: Element): Element | null {
  const root = node.getRootNode();
  return node.parentElement ?? (root instanceof ShadowRoot ? root.host : null);
}
