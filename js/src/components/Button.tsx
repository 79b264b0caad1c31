import type { ComponentChildren } from "preact";

interface ButtonProps {
  onPress: () => void;
  children: ComponentChildren;
  className?: string;
  /** Greyed out but still focusable: HTML's `disabled` would send the focus back to the notebook. */
  disabled?: boolean;
  /** Count every fast press. On other buttons a double click counts once. */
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
