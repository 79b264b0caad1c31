// A box whose text stays until the kernel has accepted it, and is accepted once.
import { useRef, useState } from "preact/hooks";
import { Button } from "../components/Button";
import type { OnReply } from "./resendingLink";
import { TrackedText } from "./trackedText";

const MAX_ROWS = 4;

interface TextEntryProps {
  label: string;
  example: string;
  button: string;
  /** Whether the button also works with nothing typed. */
  optional?: boolean;
  onEnter: (text: string, onReply: OnReply) => void;
}

export function TextEntry({ label, example, button, optional, onEnter }: TextEntryProps) {
  // Not an <input>, which would run the lines of a pasted table together.
  const area = useRef<HTMLTextAreaElement>(null);
  const editStart = useRef(0);
  const [typed] = useState(() => new TrackedText());
  const [refusal, setRefusal] = useState("");

  const show = (box: HTMLTextAreaElement, caret: number) => {
    box.value = typed.text;
    box.setSelectionRange(caret, caret);
    fitLines(box);
  };
  const enter = () => {
    const box = area.current;
    if (!box) return;
    if (!typed.unsent.trim() && (typed.waiting || !optional)) return box.focus();
    const submission = typed.send();
    show(box, typed.text.length);
    setRefusal("");
    onEnter(submission.text, (why) => {
      if (!why) return show(box, typed.accept(submission, box.selectionEnd));
      typed.refuse(submission);
      show(box, box.selectionEnd);
      setRefusal(why);
    });
  };

  return (
    <>
      <textarea
        ref={area}
        class="bm-typed"
        rows={1}
        spellcheck={false}
        enterkeyhint="enter"
        aria-label={label}
        placeholder={example}
        onBeforeInput={({ currentTarget: box }) => {
          editStart.current = box.selectionStart;
        }}
        onInput={({ currentTarget: box }) => {
          typed.edit(box.value, Math.min(editStart.current, box.selectionEnd), box.selectionEnd);
          fitLines(box);
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          enter();
        }}
      />
      <Button onPress={enter}>{button}</Button>
      <Notice text={refusal} />
    </>
  );
}

export function Notice({ text }: { text: string }) {
  return text ? (
    <p class="bm-notice" role="alert">
      {text}
    </p>
  ) : null;
}

function fitLines(box: HTMLTextAreaElement) {
  box.rows = Math.min(box.value.split("\n").length, MAX_ROWS);
}
