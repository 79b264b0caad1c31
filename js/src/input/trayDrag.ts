/** Sets `holder.dragging` from this press on a piece in a tray until just after its release. */
export function startTrayDrag(event: PointerEvent, holder: { dragging: boolean }) {
  // A finger's events would otherwise all go to this button, and none to the map.
  (event.target as Element).releasePointerCapture(event.pointerId);
  holder.dragging = true;
  const listeners = new AbortController();
  const stop = () => {
    listeners.abort();
    setTimeout(() => Object.assign(holder, { dragging: false }));
  };
  for (const end of ["pointerup", "pointercancel"])
    document.addEventListener(end, stop, { capture: true, signal: listeners.signal });
}
