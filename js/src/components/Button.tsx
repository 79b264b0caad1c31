import type { ComponentChildren } from "preact";
import { noteButtonClick } from "../clicks";

interface ButtonProps {
  onPress: () => void;
  children: ComponentChildren;
  look?: string;
  /** Greyed, but still focusable: a disabled button would drop the focus into the notebook. */
  off?: boolean;
  /** Ignores the second half of a double click. */
  once?: boolean;
  label?: string;
  title?: string;
  pressed?: boolean;
  expanded?: boolean;
}

export function Button({
  onPress,
  children,
  look = "",
  off,
  once,
  label,
  title,
  pressed,
  expanded,
}: ButtonProps) {
  return (
    <button
      type="button"
      class={`bm-button ${look}`}
      title={title}
      aria-label={label}
      aria-disabled={off}
      aria-pressed={pressed}
      aria-expanded={expanded}
      onClick={(event) => {
        noteButtonClick(event);
        if (!off && !(once && event.detail > 1)) onPress();
      }}
    >
      {children}
    </button>
  );
}
