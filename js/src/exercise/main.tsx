// An exercise's entry point: its question, a box, the verdict, and the working on request.
import type { RenderProps } from "@anywidget/types";
import { Button } from "../components/Button";
import { Drawing } from "../components/Drawing";
import { stopKeyPropagation } from "../input/notebookShortcuts";
import { mount } from "../mount";
import { releaseOnClose } from "../release";
import { ExerciseSession, type ExerciseTraits } from "./exerciseSession";

const NO_SPRITES = { sprites: {} };

function Exercise({ session, dark }: { session: ExerciseSession; dark: boolean }) {
  const { verdict, working } = session;
  const questionId = `bm-question-${session.link.name}`;
  return (
    <fieldset
      class={dark ? "bm-root bm-exercise bm-dark" : "bm-root bm-exercise"}
      aria-label="Exercise"
      onKeyDown={stopKeyPropagation}
    >
      <div id={questionId}>
        <Drawing sheet={NO_SPRITES} shape={session.question} />
      </div>
      <div class="bm-actions">
        <label>
          Your answer
          <input
            class="bm-typed"
            value={session.typed}
            placeholder="fraction, decimal or %"
            autocomplete="off"
            spellcheck={false}
            enterkeyhint="done"
            aria-describedby={questionId}
            onInput={(event) => session.edit(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key === "Enter" && !event.isComposing && !event.repeat) session.check();
            }}
          />
        </label>
        <Button className="bm-primary" onPress={() => session.check()}>
          Check
        </Button>
        <Button className="bm-aside" expanded={!!working} onPress={() => session.toggleWorking()}>
          {working ? "Hide the working" : "Show the working"}
        </Button>
      </div>
      <div class="bm-marking" role="status">
        {verdict && (
          <p class="bm-notice" data-right={String(verdict.right)}>
            <b aria-hidden>{verdict.right ? "✓ " : "✗ "}</b>
            {!verdict.right && "Not yet. "}
            {verdict.reason}
          </p>
        )}
        {trouble(session) && <p class="bm-notice">{trouble(session)}</p>}
      </div>
      {working && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it.
        <section class="bm-working" aria-label="Working" tabIndex={0}>
          <Drawing sheet={NO_SPRITES} shape={working} />
        </section>
      )}
    </fieldset>
  );
}

function trouble({ link, error, isWaiting }: ExerciseSession) {
  if (link.status === "lost") {
    return "Disconnected from the kernel. Your answer is kept: run the cell again.";
  }
  return link.status === "waiting" && isWaiting ? "Waiting for the kernel…" : error;
}

export default {
  initialize: releaseOnClose("_question"),
  render: ({ model, el }: RenderProps<ExerciseTraits>) =>
    mount(el, ".bm-typed", (redraw) => {
      const session = new ExerciseSession(model, redraw);
      return {
        draw: (dark) => <Exercise session={session} dark={dark} />,
        close: () => session.link.close(),
      };
    }),
};
