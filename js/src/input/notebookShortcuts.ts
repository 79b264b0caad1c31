// Keeps keys pressed in a widget away from the notebook, where "d d" would delete the cell.

/** Stops every key but Ctrl+S, which should still save the notebook. */
export function stopKeyPropagation(event: KeyboardEvent) {
  if (!isSaving(event)) event.stopPropagation();
}

/**
 * Notebook 7 handles keys in the capture phase, before the widget can stop them, unless the focused
 * element has this attribute. So the attribute is set from the window, which is earlier still.
 */
export function suppressShortcuts(el: HTMLElement) {
  const name = "data-lm-suppress-shortcuts";
  const mark = (event: KeyboardEvent) => {
    // The attribute, if left on an ancestor, would stop Ctrl+S from reaching the notebook.
    el.querySelector(`[${name}]`)?.removeAttribute(name);
    if (event.target instanceof Element && el.contains(event.target))
      event.target.toggleAttribute(name, !isSaving(event));
  };
  window.addEventListener("keydown", mark, true);
  return () => window.removeEventListener("keydown", mark, true);
}

function isSaving(event: KeyboardEvent) {
  return (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
}
