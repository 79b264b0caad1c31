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
