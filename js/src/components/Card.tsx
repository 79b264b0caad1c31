// The current Battle card, with the cannon tiles or Ogre cards drawn for it.

import type { Draws, Sheet } from "../protocol/scene";
import type { Session } from "../state/session";
import { sideName } from "../text";
import { Icon } from "./Drawing";

export function Card({ session }: { session: Session }) {
  const { sheet, scene, animation, hand } = session;
  const { card, draws } = animation.frame;
  if (!card) return <div class="bm-card" />;
  const crowded = card.sprites.length > 2 || card.title.length > 30;
  const handCaption = card.outOfTurn ? "Out of turn" : "Your hand";
  const cardCaption = card.turn ? card.turn === scene.turn && scene.deck : sheet.name;
  return (
    <div
      key={card.turn}
      class={animation.current?.card ? "bm-card bm-flip" : "bm-card"}
      data-side={hand[0]?.side ?? card.side}
    >
      <div class="bm-row">
        <small>
          {card.turn ? `Turn ${card.turn}` : "Setting up"}
          {card.side && ` · ${sideName(sheet, card.side)}`}
        </small>
        <small>{hand.length > 0 ? handCaption : cardCaption}</small>
      </div>
      {hand.length > 0 && <Hand session={session} />}
      <div class="bm-card-face" hidden={hand.length > 0} data-crowded={crowded}>
        {card.sprites.map((name) => (
          <Icon
            key={name}
            sheet={sheet}
            name={name}
            size={card.sprites.length > 3 ? 24 : crowded ? 34 : 42}
          />
        ))}
        <strong>{card.title}</strong>
      </div>
      <div class="bm-card-foot" hidden={hand.length > 0 && !draws?.places}>
        {draws?.places ? <DrawnCards sheet={sheet} draws={draws} /> : card.text}
      </div>
    </div>
  );
}

function DrawnCards({ sheet, draws }: { sheet: Sheet; draws: Draws }) {
  const faceDown = Math.max(0, draws.places - draws.turned.length);
  return (
    <>
      <span>{draws.title}</span>
      {draws.turned.map((name, index) => (
        <Icon
          key={`${index} ${name}`}
          sheet={sheet}
          name={name}
          label={name}
          size={27}
          className={index === draws.turned.length - 1 ? "bm-flip bm-newest" : "bm-idle"}
        />
      ))}
      {Array.from({ length: faceDown }, (_, index) => (
        <Icon key={index} sheet={sheet} name={draws.back} size={27} />
      ))}
    </>
  );
}

/** The viewer's hand, as a row of cards. */
function Hand({ session }: { session: Session }) {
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
                : session.notify("hint", `That card cannot be played now. ${scene.prompt.text}`)
            }
            onPointerEnter={() => session.selection.point(hex || null)}
            onPointerLeave={() => session.selection.point(null)}
          >
            <Icon sheet={sheet} name={sprite} size={26} />
            <span>{hex || "off"}</span>
          </button>
        );
      })}
    </section>
  );
}
