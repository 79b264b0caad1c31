import type { ComponentChildren } from "preact";
import type { OddsCard } from "../protocol/scene";

interface OddsChartProps {
  title: string;
  odds: OddsCard;
  /** Leave out the chances, so that a class can guess. */
  hidden: boolean;
  /** Leave out the bar chart, to make room for a notice. */
  brief: boolean;
  children: ComponentChildren;
}

export function OddsChart({ title, odds, hidden, brief, children }: OddsChartProps) {
  return (
    <div class="bm-odds">
      <b>{title}</b>
      <p class="bm-muted">{odds.summary}</p>
      {hidden && <p>The odds are hidden. What is your guess?</p>}
      {!hidden &&
        odds.facts.map(([event, percent, exact]) => (
          <p key={event} class="bm-row bm-fact">
            <span>{event}</span>
            <span class="bm-muted">{exact}</span>
            <b>{percent}</b>
          </p>
        ))}
      <p class="bm-muted">
        {odds.modifiers.map((modifier) => (
          <span key={modifier} class="bm-modifier">
            {modifier}
          </span>
        ))}
      </p>
      {!hidden && !brief && odds.bars.length > 0 && <Bars odds={odds} />}
      <div class="bm-row bm-odds-buttons">{children}</div>
    </div>
  );
}

function Bars({ odds }: { odds: OddsCard }) {
  const tallest = Math.max(...odds.bars.map(([, share]) => share));
  return (
    <>
      <div class="bm-bars">
        {odds.bars.map(([label, share], hits) => (
          <div key={hits} class="bm-bar" data-lethal={hits >= odds.lethal}>
            {label}
            <i style={{ height: `calc((100% - 30px) * ${share / tallest})` }} />
            {hits}
          </div>
        ))}
      </div>
      <p class="bm-axis">hits after shields</p>
    </>
  );
}
