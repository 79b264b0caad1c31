// The map with its pieces, and the pointer's clicks and drags on it.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { centre, hexNear, type Point } from "../geometry";
import { isUnintended } from "../input/gestureGuard";
import {
  BADGE_LAYER,
  EDGE_LAYER,
  type ScenePiece,
  type Sheet,
  UNIT_LAYER,
} from "../protocol/scene";
import { Drawing } from "./Drawing";
import { DraggedPiece, type Motion, PlacedPiece } from "./Pieces";

const DRAG_START = 8;
// A touch screen has no hover, so a long press points at a hex without clicking it.
const LONG_PRESS_MS = 500;

/** The game and the editor each say what pointer events on the map do. */
export interface MapHandlers {
  /** `offset` is from the hex's centre. */
  point(hex: string | null, offset?: Point): void;
  canDrag(hex: string): boolean;
  startDrag(hex: string): void;
  /** A click, or the drop of a piece dragged `from` another hex or from the tray. */
  click(hex: string, from?: string): void;
  isDraggingFromTray(): boolean;
}

interface HexMapProps {
  sheet: Sheet;
  pieces: ScenePiece[];
  motion: Motion;
  handlers: MapHandlers;
  label: string;
  clickable: boolean;
  under: ComponentChildren;
  over: ComponentChildren;
}

export function HexMap({
  sheet,
  motion,
  handlers,
  label,
  clickable,
  under,
  over,
  ...rest
}: HexMapProps) {
  const board = useRef<HTMLDivElement>(null);
  const press = useRef<{ hex: string; at: Point; time: number } | null>(null);
  const byFinger = useRef(false);
  const [drag, setDrag] = useState<{ hex: string; at: Point } | null>(null);

  const pointOf = (event: PointerEvent): Point => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const scale = sheet.width / box.width;
    return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  };
  const pointAt = (at: Point) => {
    const hex = hexNear(sheet, at);
    const [x, y] = centre(sheet, hex ?? "");
    handlers.point(hex, hex ? [at[0] - x, at[1] - y] : undefined);
  };
  const release = () => {
    press.current = null;
    setDrag(null);
  };

  const onPointerDown = (event: PointerEvent) => {
    board.current?.focus({ preventScroll: true, focusVisible: false });
    const at = pointOf(event);
    const hex = hexNear(sheet, at);
    const counts = hex && event.isPrimary && event.button === 0;
    press.current = counts ? { hex, at, time: event.timeStamp } : null;
    byFinger.current = event.pointerType === "touch";
    pointAt(at);
  };
  const onPointerMove = (event: PointerEvent) => {
    const at = pointOf(event);
    pointAt(at);
    const start = press.current;
    if (!start || !event.buttons || !handlers.canDrag(start.hex)) return;
    if (!drag) {
      if (Math.hypot(at[0] - start.at[0], at[1] - start.at[1]) < DRAG_START) return;
      board.current?.setPointerCapture(event.pointerId);
      handlers.startDrag(start.hex);
    }
    setDrag({ hex: start.hex, at });
  };
  const onPointerUp = (event: PointerEvent) => {
    const hex = hexNear(sheet, pointOf(event));
    const stayed = hex === press.current?.hex;
    const longPress =
      byFinger.current && event.timeStamp - (press.current?.time ?? 0) > LONG_PRESS_MS;
    const clicked = stayed && !longPress && !isUnintended(event);
    if (hex && (handlers.isDraggingFromTray() || (drag ? !stayed : clicked)))
      handlers.click(hex, drag?.hex);
    release();
  };
  // A finger on a piece that can move drags it. Anywhere else, it scrolls the page.
  const onTouchMove = (event: TouchEvent) => {
    const start = press.current;
    if (start && event.cancelable && handlers.canDrag(start.hex)) event.preventDefault();
  };
  const onContextMenu = (event: MouseEvent) => {
    if (!byFinger.current) return;
    event.preventDefault();
    event.stopPropagation();
  };

  const units = rest.pieces.filter(({ layer }) => layer === UNIT_LAYER);
  const pieces = rest.pieces
    .filter(({ hex, layer }) => layer !== BADGE_LAYER || units.some((unit) => unit.hex === hex))
    .toSorted((one, other) => one.layer - other.layer);
  const dragged =
    drag &&
    pieces.findLast(
      ({ hex, layer }) => hex === drag.hex && layer <= UNIT_LAYER && layer !== EDGE_LAYER,
    );
  const drawPieces = (isTerrain: boolean) =>
    pieces
      .filter((piece) => piece.layer < EDGE_LAYER === isTerrain)
      .map((piece) => (
        <PlacedPiece
          key={piece.id}
          sheet={sheet}
          motion={motion}
          piece={piece}
          lifted={piece === dragged}
        />
      ));
  const viewBox = `0 0 ${sheet.width} ${sheet.height}`;

  return (
    <div
      ref={board}
      class="bm-board"
      role="application"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is played with the keyboard.
      tabIndex={0}
      data-pointer={clickable}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={release}
      onTouchMove={onTouchMove}
      onContextMenu={onContextMenu}
      onPointerLeave={(event) => event.pointerType === "mouse" && handlers.point(null)}
    >
      <svg class="bm-picture bm-layer" viewBox={viewBox} aria-hidden="true">
        <Drawing sheet={sheet} shape={sheet.landscape} />
        <g class="bm-scenery">
          {drawPieces(true)}
          <Drawing sheet={sheet} shape={sheet.names} />
        </g>
      </svg>
      <svg class="bm-picture bm-layer bm-scenery" viewBox={viewBox} aria-hidden="true">
        {under}
        <g>{drawPieces(false)}</g>
        {over}
        {drag && dragged && <DraggedPiece sheet={sheet} piece={dragged} at={drag.at} />}
      </svg>
    </div>
  );
}
