// Buying an army, with its running total.
import type { Shop } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Token } from "./Drawing";

export function ArmyPicker({ session, shop }: { session: Session; shop: Shop }) {
  const { title, spent, maximum, summary, units } = shop;
  return (
    <section class="bm-picker" aria-label="Army picker" data-side={session.scene.prompt.side}>
      <div class="bm-row">
        <strong>{title}</strong>
        <b role="status">
          {spent} of {maximum} points
        </b>
      </div>
      <div class="bm-gauge">
        <i style={{ width: `${(100 * spent) / maximum}%` }} />
      </div>
      <ul>
        {units.map(({ label, about, sprites, price, count, action, affordable }) => (
          <li key={action} data-owned={count > 0}>
            <Token sheet={session.sheet} sprites={sprites} size={38} />
            <span class="bm-shop-unit">
              <b>{label}</b>
              <span class="bm-muted">{about}</span>
            </span>
            <span class="bm-price">{price} pts</span>
            <Button
              repeats
              label={`Fewer ${label}`}
              disabled={!count}
              onPress={() => session.queue({ type: "retract", action })}
            >
              −
            </Button>
            <b class="bm-count">{count}</b>
            <Button
              repeats
              label={`More ${label}`}
              className={affordable ? "" : "bm-idle"}
              onPress={() => session.queue({ type: "act", action })}
            >
              +
            </Button>
            <span class="bm-price">{count ? count * price : ""}</span>
          </li>
        ))}
      </ul>
      <p class="bm-muted">{summary}</p>
    </section>
  );
}
