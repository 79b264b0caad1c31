// The viewer's hand, as a strip of cards.
import type { Session } from "../state/session";
import { Icon } from "./Drawing";

export function Hand({ session }: { session: Session }) {
  const { sheet, scene } = session;
  return (
    <section class="bm-hand" aria-label="Your hand">
      {session.hand.map(({ side, sprite, title, hex, action }, index) => {
        const playable = Boolean(action) && session.awaitsInput;
        const name = hex ? `${title} on ${hex}` : `${title}, off the board`;
        return (
          <button
            key={index}
            type="button"
            class="bm-hand-card"
            title={name}
            aria-label={name}
            aria-disabled={!playable}
            data-side={side}
            onClick={() =>
              playable
                ? session.act(action)
                : session.explain(`That card cannot be played now. ${scene.prompt.text}`)
            }
            onPointerEnter={() => session.point(hex || null)}
            onPointerLeave={() => session.point(null)}
          >
            <Icon sheet={sheet} name={sprite} size={26} />
            <span>{hex || "off"}</span>
          </button>
        );
      })}
    </section>
  );
}
