// The chart and the answer, and the ways to add rolls to them.
import { useRef } from "preact/hooks";
import { Button } from "../components/Button";
import { Roll } from "../components/Dice";
import { Drawing } from "../components/Drawing";
import type { Lab } from "./model";

interface TypedProps {
  label: string;
  example: string;
  button: string;
  onEnter: (text: string, done: () => void) => void;
}

/** What is typed stays until the kernel has accepted it. */
function Typed({ label, example, button, onEnter }: TypedProps) {
  const input = useRef<HTMLInputElement>(null);
  const enter = () =>
    onEnter(input.current?.value ?? "", () => {
      if (input.current) input.current.value = "";
    });
  return (
    <>
      <input
        ref={input}
        class="bm-typed"
        aria-label={label}
        placeholder={example}
        onKeyDown={(event) => event.key === "Enter" && enter()}
      />
      <Button onPress={enter}>{button}</Button>
    </>
  );
}

export function Results({ lab }: { lab: Lab }) {
  const { sheet } = lab;
  const view = lab.model.get("_view");
  const notice = lab.trouble && (
    <p class="bm-notice" role="alert">
      {lab.trouble}
    </p>
  );
  return (
    <div class="bm-results" data-simulated={view.simulated} data-tallied={view.tallied}>
      <b>{view.question}</b>
      <div class="bm-chart">
        <Drawing sheet={sheet} shape={view.chart} />
      </div>
      <div class="bm-answer" aria-live="polite">
        {view.hidden && (
          <div class="bm-actions bm-guess">
            <Typed
              label="Your guess, in per cent or as a fraction"
              example="Your guess: % or fraction"
              button="Show the answer"
              onEnter={(guess) => lab.send({ type: "reveal", guess })}
            />
            {lab.guessRefused && notice}
          </div>
        )}
        <Drawing sheet={sheet} shape={view.answer} />
      </div>
      <div class="bm-actions bm-last">
        {[1, 100, 10_000].map((rolls) => (
          <Button key={rolls} look="bm-primary" onPress={() => lab.send({ type: "roll", rolls })}>
            Roll {rolls.toLocaleString("en")}
          </Button>
        ))}
        <Button
          off={!view.simulated}
          title="Forget the simulated rolls"
          onPress={() => lab.send({ type: "clear" })}
        >
          Clear
        </Button>
        {view.last && (
          <Roll
            key={view.last.id}
            sheet={sheet}
            dice={view.last.dice}
            result={view.last.result}
            size={22}
          />
        )}
      </div>
      <fieldset>
        <legend>Tally real dice: click the hits of each roll, or type them</legend>
        <div class="bm-actions">
          {view.tally.map(([hits, count]) => (
            <Button
              key={hits}
              title={`Record a roll with ${hits}`}
              onPress={() => lab.send({ type: "record", hits })}
            >
              <b>{hits}</b>
              <small>×{count}</small>
            </Button>
          ))}
          <Typed
            label="Hits of several rolls"
            example="1 0 2 1"
            button="Add"
            onEnter={(hits, done) => lab.send({ type: "record", hits }, done)}
          />
          <Button off={!view.tallied} onPress={() => lab.send({ type: "unrecord" })}>
            Take back one
          </Button>
        </div>
      </fieldset>
      {!lab.guessRefused && notice}
    </div>
  );
}
