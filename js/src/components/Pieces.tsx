// Units, terrain tiles and markers, and the animation of their moves.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { areFarApart, centre, type Point, translate } from "../geometry";
import type { ScenePiece, Sheet } from "../protocol/scene";
import { Sprite } from "./Drawing";

const STEP_MS = 280;

const sprites = (sheet: Sheet, piece: ScenePiece) =>
  piece.sprites.map((name) => <Sprite key={name} sheet={sheet} name={name} />);

export interface Motion {
  pace: number;
  /** The id of the moving piece, followed by the hexes on its path. */
  walk?: string[];
  /** Whether the kernel has yet to answer. */
  waiting: boolean;
}

interface PlacedPieceProps {
  sheet: Sheet;
  motion: Motion;
  piece: ScenePiece;
  lifted: boolean;
}

export function PlacedPiece({
  sheet,
  motion: { pace, walk, waiting },
  piece,
  lifted,
}: PlacedPieceProps) {
  const element = useRef<SVGGElement>(null);
  const before = useRef({ hex: piece.hex, dropped: false });

  const drawn = useMemo(() => <>{sprites(sheet, piece)}</>, [sheet, piece.sprites.join()]);

  useLayoutEffect(() => {
    const { hex, dropped } = before.current;
    if (hex === piece.hex) {
      // A dragged unit is already at its destination, so its move is not animated.
      before.current.dropped = lifted || (dropped && waiting);
      return;
    }
    before.current = { hex: piece.hex, dropped: false };
    if (dropped || !pace || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const path = walk?.[0] === (piece.on ?? piece.id) ? walk.slice(1) : [hex, piece.hex];
    element.current?.animate(
      path.map((step, index) => ({
        transform: translate(centre(sheet, step)),
        // A piece that leaves by one edge and enters by the other jumps, and does not cross the
        // map.
        easing: areFarApart(sheet, step, path[index + 1] ?? step) && walk ? "step-end" : "linear",
      })),
      { duration: STEP_MS * (path.length - 1) * pace, easing: "ease-in-out" },
    );
  });

  return (
    <g
      ref={element}
      class={lifted ? "bm-lifted" : undefined}
      style={{ transform: translate(centre(sheet, piece.hex)) }}
      data-piece={piece.note}
      data-at={piece.hex}
    >
      {drawn}
      {piece.label && (
        <text class="bm-tag" x={13} y={26}>
          {piece.label}
        </text>
      )}
    </g>
  );
}

export function DraggedPiece({ sheet, piece, at }: { sheet: Sheet; piece: ScenePiece; at: Point }) {
  return <g style={{ transform: `${translate(at)} scale(1.12)` }}>{sprites(sheet, piece)}</g>;
}
