// A page over the board with an attack's calculation, its rolls, the game's luck or the rules.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Shape, Subject } from "../protocol/scene";
import type { Session } from "../state/session";
import { capitalise } from "../text";
import { Button } from "./Button";
import { Drawing } from "./Drawing";

interface ProbabilityPageProps {
  session: Session;
  subject?: Subject;
  page: Shape;
  label?: string;
}

export function ProbabilityPage({ session, subject, page, label }: ProbabilityPageProps) {
  const body = useRef<HTMLElement>(null);
  useLayoutEffect(() => body.current?.focus({ preventScroll: true }), []);
  const attacks = subject?.action
    ? session.selection.offers.filter((offer) => offer.odds !== undefined)
    : [];
  const isOfAttack = subject && subject.view !== "luck";
  const tab = (view: Subject["view"], name: string) => (
    <Button
      repeats
      pressed={subject?.view === view}
      onPress={() => session.dialogs.showProbability({ ...subject, view })}
    >
      {name}
    </Button>
  );
  return (
    <div class="bm-cover bm-page-dialog" role="dialog" aria-label={label ?? "Probability"}>
      <div class="bm-actions">
        {isOfAttack && tab("working", "Working")}
        {isOfAttack &&
          tab("rolls", subject.view === "rolls" ? "Roll again" : "Roll this 1,000 times")}
        {isOfAttack && attacks.length > 1 && (
          <select
            class="bm-select"
            aria-label="Attack"
            value={subject.action}
            onChange={(event) =>
              session.dialogs.showProbability({ ...subject, action: event.currentTarget.value })
            }
          >
            {attacks.map(({ action }) => (
              <option key={action} value={action}>
                {capitalise(action)}
              </option>
            ))}
          </select>
        )}
        <Button className="bm-aside" onPress={() => session.dialogs.showProbability(null)}>
          Close
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
      <section ref={body} class="bm-page" data-home aria-label="Page" tabIndex={0}>
        <Drawing sheet={session.sheet} shape={page} />
      </section>
    </div>
  );
}
