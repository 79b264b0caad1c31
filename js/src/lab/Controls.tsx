// The dice lab's settings: the numbers of dice, the faces of a die, and the question to answer.
import { Button } from "../components/Button";
import { FileButtons } from "../files/Dialogs";
import { FileNotices } from "../files/Notices";
import { capitalise } from "../text";
import type { LabSession } from "./labSession";
import type { Count } from "./traits";

const FACES = ["skull", "shield", "blank"] as const;

export function Controls({ lab }: { lab: LabSession }) {
  const { model } = lab;
  const slider = (name: Count, label: string, min: number, max: number) => (
    <label key={name} class="bm-dial">
      {label}
      <input
        type="range"
        aria-label={label}
        min={min}
        max={Math.max(max, model.get(name))}
        value={model.get(name)}
        onInput={(event) => lab.set(name, event.currentTarget.valueAsNumber)}
      />
      <b aria-hidden="true">{model.get(name)}</b>
    </label>
  );
  // A die needs at least one face.
  const fewest = (face: Count) =>
    Number(FACES.every((other) => other === face || !model.get(other)));

  return (
    <div class="bm-dials">
      <fieldset>
        <legend>The attack</legend>
        {slider("attack", "Attack dice", 1, 12)}
        {slider("defence", "Defence dice", 0, 12)}
        {slider("lives", "Lives", 1, 6)}
      </fieldset>
      <fieldset>
        <legend>Faces on each die</legend>
        {FACES.map((face) => slider(face, `${capitalise(face)}s`, fewest(face), 6))}
      </fieldset>
      <fieldset>
        <legend>The question</legend>
        <div class="bm-actions">
          {["exactly", "at least", "at most"].map((mode) => (
            <Button
              key={mode}
              pressed={model.get("mode") === mode}
              onPress={() => lab.set("mode", mode)}
            >
              {capitalise(mode)}
            </Button>
          ))}
        </div>
        {slider("hits", "Hits", 0, model.get("attack"))}
        <label>
          <input
            type="checkbox"
            checked={model.get("guessing")}
            onChange={(event) => lab.set("guessing", event.currentTarget.checked)}
          />{" "}
          Guess first
        </label>
      </fieldset>
      <div class="bm-actions">
        <FileButtons />
      </div>
      <FileNotices />
    </div>
  );
}
