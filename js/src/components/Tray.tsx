// The pieces that are waiting to be placed.
import { startTrayDrag } from "../input/trayDrag";
import type { SetupTray } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Token } from "./Drawing";

export function Tray({ session, setupTray }: { session: Session; setupTray: SetupTray }) {
  const { traySelection, sheet } = session;
  const selected = traySelection.item;
  const startDrag = (event: PointerEvent, label: string) => {
    startTrayDrag(event, traySelection);
    traySelection.pick(label);
  };
  return (
    <section class="bm-box bm-tray" aria-label="Tray" data-side={session.scene.prompt.side}>
      <div class="bm-items">
        {setupTray.items.map((item) => (
          <button
            key={item.label}
            type="button"
            class="bm-item"
            title={item.label}
            aria-pressed={item === selected}
            data-spent={!item.count}
            onPointerDown={(event) => startDrag(event, item.label)}
            onClick={() => traySelection.pick(item.label)}
          >
            <Token
              sheet={sheet}
              sprites={[
                ...(item.aimed ? ["bare hex"] : []),
                ...(traySelection.placementOf(item)?.sprites ?? []),
              ]}
              size={42}
              label={item.label}
            />
            <b>{item.count}</b>
            <span class="bm-sr-only">left</span>
          </button>
        ))}
        {selected && selected.placements.length > 1 && (
          <Button repeats title="Rotate the piece (R)" onPress={() => traySelection.rotate()}>
            Rotate
          </Button>
        )}
      </div>
    </section>
  );
}
