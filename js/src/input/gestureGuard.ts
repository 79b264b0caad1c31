// Stops a double click from making two decisions. It marks as unintended the second half of a
// double click, a key that is held or struck twice, and a press that began before the prompt
// changed.

const DOUBLE_CLICK_MS = 350;
const MOUSE_DRIFT = 10;
const FINGER_DRIFT = 20;

interface Press {
  start: number;
  end: number;
  /** The key, or where the pointer was let go. */
  place: string | { x: number; y: number; drift: number };
  button: Element | null;
}

const unintended = new WeakSet<Event>();

/** Takes a `pointerup` or a `keydown`. Buttons need not check: the guard cancels their clicks. */
export const isUnintended = (event: Event) => unintended.has(event);

export class GestureGuard {
  private prompt: string | undefined;
  private promptShownAt = 0;
  private downAt = 0;
  private last: Press | null = null;
  /** The button that was last pressed, if it accepts fast repeated presses. */
  private repeater: Element | null = null;
  private dropsClick = false;
  private readonly listening = new AbortController();

  constructor(el: HTMLElement) {
    const options = { capture: true, signal: this.listening.signal };
    el.addEventListener("pointerdown", (event) => this.pointerDown(event), options);
    el.addEventListener("pointerup", (event) => this.pointerUp(event), options);
    el.addEventListener("click", (event) => this.click(event), options);
    el.addEventListener("keydown", (event) => this.keyDown(event), options);
  }

  /** Called after each render, with a key that changes whenever the prompt does. */
  shown(prompt: string | undefined) {
    if (prompt === this.prompt) return;
    this.prompt = prompt;
    this.promptShownAt = performance.now();
  }

  close() {
    this.listening.abort();
  }

  private pointerDown(event: PointerEvent) {
    this.downAt = event.timeStamp;
  }

  private pointerUp(event: PointerEvent) {
    const drift = event.pointerType === "mouse" ? MOUSE_DRIFT : FINGER_DRIFT;
    const place = { x: event.clientX, y: event.clientY, drift };
    this.classify(event, this.downAt, place);
    this.dropsClick = isUnintended(event);
  }

  private click(event: MouseEvent) {
    // A click whose `detail` is 0 comes from a key or a screen reader, not from the pointer.
    if (!this.dropsClick || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }

  private keyDown(event: KeyboardEvent) {
    this.classify(event, event.timeStamp, event.key);
    if (event.repeat) unintended.add(event);
    const worksButton = buttonOf(event) && ["Enter", " "].includes(event.key);
    if (worksButton && isUnintended(event)) event.preventDefault();
  }

  private classify(event: Event, start: number, place: Press["place"]) {
    const press = { start, end: event.timeStamp, place, button: buttonOf(event) };
    const repeats = press.button !== null && press.button === this.repeater;
    const intended = repeats || !(start < this.promptShownAt || this.continuesLast(press));
    this.last = press;
    this.repeater = intended && press.button?.matches("[data-repeats]") ? press.button : null;
    if (!intended) unintended.add(event);
  }

  private continuesLast(press: Press) {
    if (!this.last || !isSamePlace(this.last, press)) return false;
    // A slow kernel may put the next prompt up just as an impatient person presses again.
    return press.start - Math.max(this.last.end, this.promptShownAt) < DOUBLE_CLICK_MS;
  }
}

const buttonOf = (event: Event) => (event.target as Element).closest("button");

function isSamePlace(one: Press, other: Press) {
  const [from, to] = [one.place, other.place];
  if (typeof from === "string" || typeof to === "string") return from === to;
  const sameButton = one.button !== null && one.button === other.button;
  return sameButton || Math.hypot(to.x - from.x, to.y - from.y) < to.drift;
}
