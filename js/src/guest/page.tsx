// What a guest's page and a pupil's page share.
import { useRef } from "preact/hooks";
import type { Connection } from "./socketModel";

const MESSAGES: Record<Connection, string> = {
  open: "",
  connecting: "Connecting…",
  lost: "The host cannot be reached. Trying again…",
  full: "Too many people have this link open. Waiting for a place…",
  withdrawn: "The host has withdrawn this link.",
};

export function ConnectionNotice({ connection }: { connection: Connection }) {
  return (
    <p class="bm-connection" role="alert" data-connection={connection}>
      {MESSAGES[connection]}
    </p>
  );
}

interface NameFormProps {
  name: string;
  example: string;
  button: string;
  onEnter(name: string): void;
}

export function NameForm({ name, example, button, onEnter }: NameFormProps) {
  // Read on Enter, which in Firefox can come before the last key has been rendered.
  const box = useRef<HTMLInputElement>(null);
  return (
    <form
      class="bm-actions bm-name"
      onSubmit={(event) => {
        event.preventDefault();
        onEnter(box.current?.value.trim() ?? "");
      }}
    >
      <label>
        Your name
        <input
          ref={box}
          class="bm-typed"
          maxLength={30}
          autocomplete="off"
          placeholder={example}
          defaultValue={name}
        />
      </label>
      <button type="submit" class="bm-button">
        {button}
      </button>
    </form>
  );
}

/** A text that this browser keeps. If it may not store any, the text lasts until a reload. */
export class Remembered {
  private text = "";

  constructor(private readonly key: string) {
    try {
      this.text = localStorage.getItem(`bm-widget ${key}`) ?? "";
    } catch {}
  }

  get value() {
    return this.text;
  }

  set value(text: string) {
    this.text = text;
    try {
      localStorage.setItem(`bm-widget ${this.key}`, text);
    } catch {}
  }
}
