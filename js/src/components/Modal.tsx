// A dialog that covers the whole widget.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export function Modal({ label, children }: { label: string; children: ComponentChildren }) {
  const cover = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => cover.current?.focus({ preventScroll: true }), []);
  return (
    <div class="bm-cover bm-backdrop">
      <div ref={cover} class="bm-dialog" role="dialog" aria-label={label} tabIndex={-1} data-home>
        {children}
      </div>
    </div>
  );
}
