// The button that adds the rolls in a CSV file, from the user's own computer.
import { useRef } from "preact/hooks";
import { Button } from "../components/Button";
import type { LabSession } from "./labSession";

// One byte past the kernel's limit is enough for it to refuse the file.
const MOST_BYTES = 2_000_001;

export function ClassFile({ lab }: { lab: LabSession }) {
  const picker = useRef<HTMLInputElement>(null);
  const add = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => {
      const base64 = String(reader.result).split(",")[1] ?? "";
      lab.send({ type: "add file", name: file.name, base64 });
    };
    reader.onerror = () => lab.showRefusal(`${file.name} could not be read.`);
    reader.readAsDataURL(file.slice(0, MOST_BYTES));
    input.value = ""; // So that the same file can be picked again once it is corrected.
  };
  return (
    <>
      <Button onPress={() => picker.current?.click()}>Open a CSV file</Button>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".csv,.tsv,.txt"
        onChange={(event) => add(event.currentTarget)}
      />
    </>
  );
}
