import type { Sprites } from "../protocol/scene";
import { Icon } from "./Drawing";

interface DiceProps {
  sheet: Sprites;
  faces: string[];
  /** The faces that matter in this roll. The others are dimmed. */
  counts: string[];
  /** What the last dice showed before they were rolled again. */
  rerolled?: string[];
  size: number;
  after?: number;
}

export function Dice({ sheet, faces, counts, rerolled = [], size, after = 0 }: DiceProps) {
  const kept = faces.length - rerolled.length;
  const die = (face: string, order: number) => (
    <Icon
      key={order}
      sheet={sheet}
      name={`die ${face}`}
      size={size}
      order={after + order}
      className={counts.includes(face) ? "" : "bm-idle"}
    />
  );
  return (
    <span class="bm-dice">
      {faces.slice(0, kept).map(die)}
      {rerolled.map((before, index) => {
        const face = faces[kept + index] ?? before;
        return (
          <span key={index} class="bm-reroll" title={`Rerolled: ${before}, then ${face}`}>
            {die(before, kept + index)}
            <span aria-hidden="true">→</span>
            {die(face, faces.length + index)}
          </span>
        );
      })}
    </span>
  );
}

const inWords = (faces: string[]) => faces.map((face) => `${face}s`).join(" and ") || "no faces";

interface RollProps {
  sheet: Sprites;
  dice: [attack: string[], defence: string[]];
  hitting?: string[];
  blocking?: string[];
  rerolled?: string[];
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
  blocking = ["shield"],
  rerolled = [],
  result,
  size,
  edge,
}: RollProps) {
  const thrown = attack.length + rerolled.length;
  return (
    <div class="bm-roll" data-edge={edge}>
      <div>
        <small>
          Attack: {inWords(hitting)} hit
          {rerolled.length > 0 && `, ${rerolled.length} rerolled`}
        </small>
        <Dice sheet={sheet} faces={attack} counts={hitting} rerolled={rerolled} size={size} />
      </div>
      <div hidden={!defence.length}>
        <small>Defence: {inWords(blocking)} block</small>
        <Dice sheet={sheet} faces={defence} counts={blocking} size={size} after={thrown} />
      </div>
      <b style={{ "--bm-order": thrown + defence.length }}>{result}</b>
    </div>
  );
}
