// The dice lab's chart and answer, and the controls that simulate rolls or record real ones.
import { useState } from "preact/hooks";
import { Button } from "../components/Button";
import { Roll } from "../components/Dice";
import { Drawing } from "../components/Drawing";
import { ClassFile } from "./ClassFile";
import type { LabSession } from "./labSession";
import { Notice, TextEntry } from "./TextEntry";

function RemovePupil({ lab, names }: { lab: LabSession; names: string[] }) {
  const [pupil, setPupil] = useState("");
  const isChosen = names.includes(pupil);
  return (
    <div class="bm-actions">
      <select
        class="bm-select"
        aria-label="Pupil"
        value={isChosen ? pupil : ""}
        onChange={(event) => setPupil(event.currentTarget.value)}
      >
        <option value="">Choose a pupil</option>
        {names.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <Button disabled={!isChosen} onPress={() => lab.send({ type: "remove pupil", pupil })}>
        Remove their rolls
      </Button>
    </div>
  );
}

export function Results({ lab }: { lab: LabSession }) {
  const { sheet } = lab;
  const view = lab.model.get("_view");
  const isAttack = lab.model.get("kind") === "attack";
  return (
    <div class="bm-results" data-simulated={view.simulated} data-tallied={view.tallied}>
      <b>{view.question}</b>
      <div class="bm-chart">
        <Drawing sheet={sheet} shape={view.chart} />
      </div>
      <div class="bm-answer" aria-live="polite">
        {view.hidden && (
          <div class="bm-actions bm-guess">
            <TextEntry
              label="Your guess: a percentage, a decimal or a fraction"
              example="Your guess: 40%, 0.4 or 2/5"
              button="Show the answer"
              optional
              onEnter={(guess, onReply) => lab.send({ type: "reveal", guess }, onReply)}
            />
          </div>
        )}
        <Drawing sheet={sheet} shape={view.answer} />
      </div>
      <div class="bm-actions bm-last">
        {[1, 100, 10_000].map((rolls) => (
          <Button
            repeats
            key={rolls}
            className="bm-primary"
            onPress={() => lab.send({ type: "roll", rolls })}
          >
            Roll {rolls.toLocaleString("en")}
          </Button>
        ))}
        <Button
          disabled={!view.simulated}
          title="Clear the simulated rolls"
          onPress={() => lab.send({ type: "clear" })}
        >
          Clear
        </Button>
        {view.last && !view.last.dice && <b role="status">{view.last.result}</b>}
        {view.last?.dice && (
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
        <legend>
          Tally real dice: click or type {isAttack ? "the number of hits in" : "the outcome of"}{" "}
          each roll
        </legend>
        <div class="bm-actions">
          {view.tally.map(([hits, count]) => (
            <Button
              repeats
              key={hits}
              title={`Record a roll with ${hits}`}
              onPress={() => lab.send({ type: "record", hits })}
            >
              <b>{hits}</b>
              <small>×{count}</small>
            </Button>
          ))}
          <TextEntry
            label={isAttack ? "Hits of several rolls" : "Outcomes of several rolls"}
            example={[1, 0, 2, 1].map((at) => view.outcomes[at % view.outcomes.length]).join(" ")}
            button="Add"
            onEnter={(hits, onReply) => lab.send({ type: "record", hits }, onReply)}
          />
          <ClassFile lab={lab} />
        </div>
        <div class="bm-actions">
          <Button disabled={!view.tallied} onPress={() => lab.send({ type: "take back roll" })}>
            Take back one
          </Button>
          <Button disabled={!view.tallied} onPress={() => lab.send({ type: "take back batch" })}>
            Take back the batch
          </Button>
          <Button disabled={!view.tallied} onPress={() => lab.send({ type: "empty tally" })}>
            Empty the tally
          </Button>
          {view.removed && (
            <Button onPress={() => lab.send({ type: "put back" })}>
              Undo: put back {view.removed}
            </Button>
          )}
          {view.lastBatch && <small>Last batch: {view.lastBatch}</small>}
        </div>
      </fieldset>
      <Notice text={lab.refusal} />
      {view.pupils && (
        <details open>
          <summary>Each pupil beside the class</summary>
          <RemovePupil lab={lab} names={view.names} />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it. */}
          <section class="bm-pupils" aria-label="Pupils" tabIndex={0}>
            <Drawing sheet={sheet} shape={view.pupils} />
          </section>
        </details>
      )}
    </div>
  );
}
