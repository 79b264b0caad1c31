// The dice lab's settings: the numbers of dice, the faces of a die, and the question to answer.
import { Button } from "../components/Button";
import { FileButtons } from "../files/Dialogs";
import { FileNotices } from "../files/Notices";
import { capitalise } from "../text";
import type { LabSession } from "./labSession";
import type { Count } from "./traits";

const FACES = ["skull", "shield", "blank"] as const;

interface DialProps {
  label: string;
  min: number;
  max: number;
  value: number;
  shown?: string;
  onInput: (value: number) => void;
}

function Dial({ label, min, max, value, shown, onInput }: DialProps) {
  return (
    <label class="bm-dial">
      {label}
      <input
        type="range"
        aria-label={label}
        aria-valuetext={shown}
        min={min}
        max={Math.max(max, value)}
        value={value}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <b aria-hidden="true">{shown ?? value}</b>
    </label>
  );
}

export function Controls({ lab }: { lab: LabSession }) {
  const { model } = lab;
  const [kind, ownName] = [model.get("kind"), model.get("_own_name")];
  const { outcomes, ordered } = model.get("_view");
  const slider = (name: Count, label: string, min: number, max: number) => (
    <Dial
      key={name}
      {...{ label, min, max }}
      value={model.get(name)}
      onInput={(value) => lab.set(name, value)}
    />
  );
  const choices = (name: "mode" | "combine", values: string[]) => (
    <div class="bm-actions">
      {values.map((value) => (
        <Button
          key={value}
          pressed={model.get(name) === value}
          onPress={() => lab.set(name, value)}
        >
          {capitalise(value)}
        </Button>
      ))}
    </div>
  );
  // A die needs at least one face.
  const fewest = (face: Count) =>
    Number(FACES.every((other) => other === face || !model.get(other)));

  return (
    <div class="bm-dials">
      <select
        class="bm-select"
        aria-label="What to roll"
        value={kind}
        onChange={(event) => lab.set("kind", event.currentTarget.value)}
      >
        <option value="attack">An attack</option>
        <option value="ordinary">Ordinary dice</option>
        {ownName && <option value="own">{`Your own: ${ownName}`}</option>}
      </select>
      {kind === "attack" && (
        <>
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
        </>
      )}
      {kind === "ordinary" && (
        <fieldset>
          <legend>The dice</legend>
          {slider("dice", "Dice", 1, 10)}
          {slider("sides", "Sides", 2, 20)}
          {choices("combine", ["sum", "difference", "highest"])}
        </fieldset>
      )}
      <fieldset>
        <legend>The question</legend>
        {ordered && choices("mode", ["exactly", "at least", "at most"])}
        {kind === "attack" ? (
          slider("hits", "Hits", 0, model.get("attack"))
        ) : (
          <Dial
            label="Outcome"
            min={0}
            max={outcomes.length - 1}
            value={outcomes.indexOf(model.get("outcome"))}
            shown={model.get("outcome")}
            onInput={(index) => lab.set("outcome", outcomes[index] ?? "")}
          />
        )}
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
