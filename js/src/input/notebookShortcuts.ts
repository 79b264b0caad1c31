// Keeps keys pressed in a widget away from the notebook, where "d d" would delete the cell.

/** To the notebook, "d d" deletes the cell. Only saving gets through. */
export function stopKeyPropagation(event: KeyboardEvent) {
  if (!isSaving(event)) event.stopPropagation();
}

/**
 * Notebook 7 hears a key on its way down, before the widget can stop it, and lets it be only if the
 * focused element itself is marked. The window hears it earlier still.
 */
export function suppressShortcuts(el: HTMLElement) {
  const name = "data-lm-suppress-shortcuts";
  const mark = (event: KeyboardEvent) => {
    // An old mark on an ancestor would keep Ctrl+S from the notebook.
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
