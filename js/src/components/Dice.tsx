import { centre } from "../geometry";
import type { Sheet } from "../scene";
import type { Session } from "../session";
import { Icon } from "./Drawing";

interface DiceProps {
  sheet: Sheet;
  faces: string[];
  /** The face that matters in this roll. The others are dimmed. */
  counts: string;
  size: number;
  after?: number;
}

export function Dice({ sheet, faces, counts, size, after = 0 }: DiceProps) {
  return (
    <span class="bm-dice">
      {faces.map((face, index) => (
        <Icon
          key={index}
          sheet={sheet}
          name={`die ${face}`}
          size={size}
          order={after + index}
          look={face === counts ? "" : "bm-idle"}
        />
      ))}
    </span>
  );
}

/** The dice as they fall, on the edge of the board away from the fight. */
export function Roll({ session }: { session: Session }) {
  const { sheet } = session;
  const beat = session.reel.beat;
  if (!beat?.dice || !beat.blow) return null;
  const [attack, defence] = beat.dice;
  const edge = centre(sheet, beat.blow[1])[1] < sheet.height * 0.35 ? "bottom" : "top";
  return (
    <div key={beat.id} class="bm-roll" data-edge={edge} aria-hidden="true">
      <div>
        <small>Attack: skulls hit</small>
        <Dice sheet={sheet} faces={attack} counts="skull" size={34} />
      </div>
      <div>
        <small>Defence: shields block</small>
        <Dice sheet={sheet} faces={defence} counts="shield" size={34} after={attack.length} />
      </div>
      <b>{beat.result}</b>
    </div>
  );
}
