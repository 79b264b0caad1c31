// The map, and the pointer's clicks and drags on it.
import { useRef, useState } from "preact/hooks";
import { continuesButtonClick } from "../clicks";
import { centre, hexNear, type Point } from "../geometry";
import { KEY_HELP } from "../keyboard";
import { EDGE_LAYER, UNIT_LAYER } from "../scene";
import type { Session } from "../session";
import { Drawing } from "./Drawing";
import { Highlights, Labels } from "./Overlays";
import { Carried, Standing } from "./Pieces";

const DRAG_START = 8;

export function Board({ session }: { session: Session }) {
  const { sheet, reel } = session;
  const board = useRef<HTMLDivElement>(null);
  const press = useRef<{ hex: string; at: Point } | null>(null);
  const [drag, setDrag] = useState<{ hex: string; at: Point } | null>(null);

  const pointOf = (event: PointerEvent): Point => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const scale = sheet.width / box.width;
    return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  };
  const pointAt = (at: Point) => {
    const hex = hexNear(sheet, at);
    const [x, y] = centre(sheet, hex ?? "");
    if (hex) session.grip.aim(at[0] - x, at[1] - y);
    session.point(hex);
  };
  const release = () => {
    press.current = null;
    setDrag(null);
  };

  const onPointerDown = (event: PointerEvent) => {
    board.current?.focus({ preventScroll: true, focusVisible: false });
    const at = pointOf(event);
    const hex = hexNear(sheet, at);
    press.current = hex && event.button === 0 && !continuesButtonClick(event) ? { hex, at } : null;
    pointAt(at);
  };
  const onPointerMove = (event: PointerEvent) => {
    const at = pointOf(event);
    pointAt(at);
    const start = press.current;
    if (!start || !event.buttons || !session.canAct(start.hex)) return;
    if (!drag) {
      if (Math.hypot(at[0] - start.at[0], at[1] - start.at[1]) < DRAG_START) return;
      board.current?.setPointerCapture(event.pointerId);
      session.select(start.hex);
    }
    setDrag({ hex: start.hex, at });
  };
  const onPointerUp = (event: PointerEvent) => {
    const hex = hexNear(sheet, pointOf(event));
    const stayed = hex === press.current?.hex;
    if (hex && (session.grip.dragging || (drag ? !stayed : stayed))) session.click(hex);
    release();
  };

  const pieces = reel.frame.pieces.toSorted((one, other) => one.layer - other.layer);
  const carried =
    drag && pieces.find((piece) => piece.layer === UNIT_LAYER && piece.hex === drag.hex);
  const standing = (onMap: boolean) =>
    pieces
      .filter((piece) => piece.layer < EDGE_LAYER === onMap)
      .map((piece) => (
        <Standing key={piece.id} session={session} piece={piece} lifted={piece === carried} />
      ));
  const cursor = session.cursor ?? "";
  const viewBox = `0 0 ${sheet.width} ${sheet.height}`;

  return (
    <div
      ref={board}
      class="bm-board"
      role="application"
      aria-label={`The battlefield. ${KEY_HELP}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is played with the keyboard.
      tabIndex={0}
      data-pointer={
        session.canAct(cursor) || session.openOffers.some((offer) => offer.to === cursor)
      }
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={release}
      onPointerLeave={(event) => event.pointerType === "mouse" && session.point(null)}
    >
      <svg class="bm-picture bm-layer" viewBox={viewBox} aria-hidden="true">
        <Drawing sheet={sheet} shape={sheet.landscape} />
        <g class="bm-scenery">
          {standing(true)}
          <Drawing sheet={sheet} shape={sheet.names} />
        </g>
      </svg>
      <svg class="bm-picture bm-layer bm-scenery" viewBox={viewBox} aria-hidden="true">
        <Highlights session={session} />
        <g>{standing(false)}</g>
        <Labels session={session} />
        {drag && carried && <Carried sheet={sheet} piece={carried} at={drag.at} />}
      </svg>
    </div>
  );
}
