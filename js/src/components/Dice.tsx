import type { Sprites } from "../protocol/scene";
import { Icon } from "./Drawing";

interface DiceProps {
  sheet: Sprites;
  faces: string[];
  /** The faces that matter in this roll. The others are dimmed. */
  counts: string[];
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
          className={counts.includes(face) ? "" : "bm-idle"}
        />
      ))}
    </span>
  );
}

interface RollProps {
  sheet: Sprites;
  dice: [attack: string[], defence: string[]];
  hitting?: string[];
  result?: string;
  size: number;
  /** The edge of the map at which to show the dice. */
  edge?: "top" | "bottom";
}

/** The attacker's and the defender's dice, and the result. */
export function Roll({
  sheet,
  dice: [attack, defence],
  hitting = ["skull"],
  result,
  size,
  edge,
}: RollProps) {
  return (
    <div class="bm-roll" data-edge={edge}>
      <div>
        <small>Attack: {hitting.map((face) => `${face}s`).join(" and ") || "no faces"} hit</small>
        <Dice sheet={sheet} faces={attack} counts={hitting} size={size} />
      </div>
      <div hidden={!defence.length}>
        <small>Defence: shields block</small>
        <Dice sheet={sheet} faces={defence} counts={["shield"]} size={size} after={attack.length} />
      </div>
      <b style={{ "--bm-order": attack.length + defence.length }}>{result}</b>
    </div>
  );
}
