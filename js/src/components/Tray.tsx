// The pieces that are waiting to be placed.
import { carryFromTray } from "../input/clicks";
import type { Stock } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Token } from "./Drawing";

export function Tray({ session, stock }: { session: Session; stock: Stock }) {
  const { grip, sheet } = session;
  const held = grip.item;
  const startDrag = (event: PointerEvent, label: string) => {
    carryFromTray(event, grip);
    grip.pick(label);
  };
  return (
    <section class="bm-box bm-tray" aria-label="Tray" data-side={session.scene.prompt.side}>
      <div class="bm-items">
        {stock.items.map((item) => (
          <button
            key={item.label}
            type="button"
            class="bm-item"
            title={item.label}
            aria-pressed={item === held}
            data-spent={!item.count}
            onPointerDown={(event) => startDrag(event, item.label)}
            onClick={() => grip.pick(item.label)}
          >
            <Token
              sheet={sheet}
              sprites={[...(item.aimed ? ["bare hex"] : []), ...(grip.wayOf(item)?.sprites ?? [])]}
              size={42}
              label={item.label}
            />
            <b>{item.count}</b>
            <span class="bm-spoken">left</span>
          </button>
        ))}
        {held && held.ways.length > 1 && (
          <Button repeats title="Turn the piece (R)" onPress={() => grip.turn()}>
            Rotate
          </Button>
        )}
      </div>
    </section>
  );
}
