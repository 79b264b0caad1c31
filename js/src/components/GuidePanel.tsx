// The guidance above the map, in a tutorial or a puzzle.
import { useEffect, useRef } from "preact/hooks";
import type { Session } from "../state/session";
import { Button } from "./Button";

export function GuidePanel({ session }: { session: Session }) {
  const { guide } = session;
  const { revision } = session.animation.lastPlayed;
  const box = useRef<HTMLElement>(null);
  // When a step is done, Enter goes on to the next.
  useEffect(() => {
    const panel = box.current;
    if (panel?.parentElement?.matches(":focus-within:not(:has(select:focus))"))
      panel.querySelector<HTMLElement>(".bm-primary")?.focus({ preventScroll: true });
  }, [revision]);
  if (!guide) return null;
  const { label, title, text, task, verdict, tone, buttons, steps, current } = guide;
  const press = (key: string) => {
    session.pause();
    session.command({ type: "press", key }, ({ page }) => {
      if (page) session.dialogs.showPage(page);
    });
  };
  return (
    <section ref={box} class="bm-guide" aria-label="Guidance" data-tone={tone}>
      <div class="bm-guide-head">
        <strong>{title}</strong>
        <span class="bm-muted">{label}</span>
        <select
          class="bm-select"
          aria-label="Go to"
          value={current}
          onChange={(event) => session.queue({ type: "go to", step: +event.currentTarget.value })}
        >
          {steps.map((step, index) => (
            <option key={index} value={index}>
              {`${index + 1}. ${step.title}${step.done ? " ✓" : ""}`}
            </option>
          ))}
        </select>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it. */}
      <div class="bm-guide-words" aria-live="polite" tabIndex={0}>
        {text && <p>{text}</p>}
        {task && <p class="bm-guide-task">{task}</p>}
        {verdict && <p class="bm-guide-verdict">{verdict}</p>}
      </div>
      {/* A pressed button is replaced, which sends the focus back to the map. */}
      <div key={revision} class="bm-actions">
        {buttons.map(({ key, label, primary }) => (
          <Button key={key} className={primary ? "bm-primary" : ""} onPress={() => press(key)}>
            {label}
          </Button>
        ))}
      </div>
    </section>
  );
}
