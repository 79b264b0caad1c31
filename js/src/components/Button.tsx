import type { ComponentChildren } from "preact";

interface ButtonProps {
  onPress: () => void;
  children: ComponentChildren;
  className?: string;
  /** Greyed, but still focusable: a disabled button would drop the focus into the notebook. */
  disabled?: boolean;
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
  className = "",
  disabled,
  repeats,
  label,
  title,
  pressed,
  expanded,
}: ButtonProps) {
  return (
    <button
      type="button"
      class={`bm-button ${className}`}
      title={title}
      aria-label={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      aria-expanded={expanded}
      data-repeats={repeats}
      onClick={() => !disabled && onPress()}
    >
      {children}
    </button>
  );
}
