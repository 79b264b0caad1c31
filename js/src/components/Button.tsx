import type { ComponentChildren } from "preact";

interface ButtonProps {
  onPress: () => void;
  children: ComponentChildren;
  look?: string;
  /** Greyed, but still focusable: a disabled button would drop the focus into the notebook. */
  off?: boolean;
  /** Each of several fast presses counts, where a double click would count once. */
  repeats?: boolean;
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
  repeats,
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
      data-repeats={repeats}
      onClick={() => !off && onPress()}
    >
      {children}
    </button>
  );
}
