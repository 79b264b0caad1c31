// A button over the map goes when it is pressed, and the rest of a double click must not fall through.
const DOUBLE_CLICK_MS = 600;
const DRIFT = 10;

let last: MouseEvent | null = null;

export function noteButtonClick(event: MouseEvent) {
  last = event;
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
  const stop = () => setTimeout(() => Object.assign(holder, { dragging: false }));
  document.addEventListener("pointerup", stop, { once: true, capture: true });
}
