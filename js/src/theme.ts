// Chooses the light or dark theme from the background behind the widget, since each host marks its
// theme differently.

export function hasDarkBackground(element: Element): boolean {
  for (let node: Element | null = element; node; node = parentOf(node)) {
    const background = readColour(getComputedStyle(node).backgroundColor);
    if (background.alpha > 0.5) return background.lightness < 0.5;
  }
  // A transparent iframe cannot read the page behind it, but light text implies a dark page.
  return readColour(getComputedStyle(element).color).lightness > 0.5;
}

/** A computed colour keeps the notation it was written in: rgb(), color(), lab(), oklch()... */
function readColour(colour: string) {
  const numbers = colour.match(/(?<=[( ])(-?[\d.]+(e-?\d+)?|none)/g) ?? [];
  const [first = 0, second = 0, third = 0, alpha = 1] = numbers.map((text) => Number(text) || 0);
  if (!numbers.length) return { lightness: 0, alpha: 0 };
  if (colour.startsWith("ok")) return { lightness: first, alpha };
  if (colour.startsWith("l")) return { lightness: first / 100, alpha };
  const full = colour.startsWith("rgb") ? 255 : 1;
  return { lightness: (0.3 * first + 0.6 * second + 0.1 * third) / full, alpha };
}

/** Calls `changed` when the theme may have changed. Returns a function that stops watching. */
export function watchTheme(element: Element, changed: () => void): () => void {
  const attributes = new MutationObserver(changed);
  for (const node of [document.documentElement, document.body])
    attributes.observe(node, { attributes: true });
  // A widget is rendered before it is added to the page. Its first resize shows that it has been.
  const size = new ResizeObserver(changed);
  size.observe(element);
  return () => {
    attributes.disconnect();
    size.disconnect();
  };
}

/** For a page of our own. Changing any attribute of the page makes `watchTheme` look again. */
export function followSystemTheme() {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", ({ matches }) =>
    document.documentElement.toggleAttribute("data-dark", matches),
  );
}

function parentOf(node: Element): Element | null {
  const root = node.getRootNode();
  return node.parentElement ?? (root instanceof ShadowRoot ? root.host : null);
}
