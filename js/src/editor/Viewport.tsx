// The frame in which the editor's map is enlarged and scrolled, and in which a drag paints.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { EditorSession } from "./editorSession";

export function Viewport({
  editor,
  children,
}: {
  editor: EditorSession;
  children: ComponentChildren;
}) {
  const frame = useRef<HTMLDivElement>(null);
  const shownZoom = useRef(1);
  const { zoom, cursor } = editor;
  // Read before the map changes size, since a browser cuts the scroll position to fit.
  const [left, top] =
    zoom === shownZoom.current ? [] : [frame.current?.scrollLeft, frame.current?.scrollTop];

  useLayoutEffect(() => {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const growth = zoom / shownZoom.current;
    const keepMiddle = (start = 0, size: number) => (start + size / 2) * growth - size / 2;
    frame.current?.scrollTo(keepMiddle(left, clientWidth), keepMiddle(top, clientHeight));
    shownZoom.current = zoom;
  }, [zoom]);
  useLayoutEffect(() => {
    if (zoom === 1 || !editor.usesKeys) return;
    const mark = frame.current?.querySelector("[data-mark=cursor]");
    mark?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [cursor, zoom]);

  const onPointerDown = (event: PointerEvent) => {
    const isOnMap = (event.target as Element).closest(".bm-board");
    if (!isOnMap || !event.isPrimary || event.button !== 0) return;
    editor.startStroke();
    // On the window, which hears of a release outside the map, and after the map has.
    const listeners = new AbortController();
    const end = ({ type }: Event) => {
      listeners.abort();
      editor.endStroke(type === "pointerup");
    };
    for (const type of ["pointerup", "pointercancel"])
      window.addEventListener(type, end, { signal: listeners.signal });
  };

  return (
    <div
      ref={frame}
      class="bm-viewport"
      style={{ "--bm-zoom": zoom }}
      data-zoomed={zoom > 1}
      data-paints={editor.paints}
      onPointerDown={onPointerDown}
    >
      {children}
    </div>
  );
}
