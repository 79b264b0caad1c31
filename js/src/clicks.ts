// A button over the map goes when it is pressed, and the rest of a double click must not fall through.
const DOUBLE_CLICK_MS = 600;
const DRIFT = 10;

// Not the event itself, which would keep its button, and so a closed board, alive.
let last: Pick<MouseEvent, "timeStamp" | "clientX" | "clientY"> | null = null;

export function noteButtonClick({ timeStamp, clientX, clientY }: MouseEvent) {
  last = { timeStamp, clientX, clientY };
}

export const continuesButtonClick = (event: MouseEvent) =>
  last !== null &&
  event.timeStamp - last.timeStamp < DOUBLE_CLICK_MS &&
  Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DRIFT;

/** For a piece pressed in a tray, which may be let go over the map. */
export function carryFromTray(event: PointerEvent, holder: { dragging: boolean }) {
  // A finger's events would otherwise all go to this button, and none to the map.
  (event.target as Element).releasePointerCapture(event.pointerId);
  holder.dragging = true;
  const held = new AbortController();
  const stop = () => {
    held.abort();
    setTimeout(() => Object.assign(holder, { dragging: false }));
  };
  for (const end of ["pointerup", "pointercancel"])
    document.addEventListener(end, stop, { capture: true, signal: held.signal });
}
