// Turns the shapes that Python sends into SVG and HTML elements.
import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import type { Shape, Sprites } from "../protocol/scene";

function draw(sheet: Sprites, shape: Shape | string | undefined): ComponentChild {
  if (!Array.isArray(shape)) return shape;
  const [tag, attributes, ...children] = shape;
  if (tag === "sprite") return draw(sheet, sheet.sprites[attributes.name ?? ""]);
  return h(tag, { ...attributes }, ...children.map((child) => draw(sheet, child)));
}

export function Drawing({ sheet, shape }: { sheet: Sprites; shape: Shape | undefined }) {
  return useMemo(() => <>{draw(sheet, shape)}</>, [sheet, shape]);
}

export function Sprite({ sheet, name }: { sheet: Sprites; name: string }) {
  return <Drawing sheet={sheet} shape={sheet.sprites[name]} />;
}

/** An inline picture of a piece: its sprites, stacked as on the map. */
export function Token({
  sheet,
  sprites,
  size,
  radius = 27,
  label,
}: {
  sheet: Sprites;
  sprites: string[];
  size: number;
  /** How far the picture extends from the hex's centre. */
  radius?: number;
  label?: string;
}) {
  return (
    <svg
      class="bm-sprite bm-picture"
      width={size}
      height={size}
      viewBox={`${-radius} ${-radius} ${2 * radius} ${2 * radius}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {sprites.map((name) => (
        <Sprite key={name} sheet={sheet} name={name} />
      ))}
    </svg>
  );
}

interface IconProps {
  sheet: Sprites;
  name: string;
  size: number;
  className?: string;
  order?: number;
  label?: string;
}

/** An inline picture of a single sprite. */
export function Icon({ sheet, name, size, className = "", order = 0, label }: IconProps) {
  return (
    <svg
      class={`bm-sprite ${className}`}
      style={{ "--bm-order": order }}
      width={size}
      height={size}
      viewBox="-15 -15 30 30"
      data-sprite={name}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <Sprite sheet={sheet} name={name} />
    </svg>
  );
}
