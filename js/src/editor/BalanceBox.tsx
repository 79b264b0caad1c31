// The progress and result of a test: each side's share of the games, with its interval.
import type { BalanceTest } from "./balanceTest";

const percent = (share: number) => `${100 * share}%`;

export function BalanceBox({ test }: { test: BalanceTest }) {
  const { result, running } = test;
  const progress = result ? `${result.played} of ${result.games} games` : "";
  return (
    <section class="bm-box bm-balance" aria-label="Balance">
      <div class="bm-row">
        <b role="status">{running ? "Testing…" : result?.verdict || `Stopped at ${progress}.`}</b>
        {running && (
          <progress aria-label="Games played" value={result?.played} max={result?.games} />
        )}
      </div>
      {result?.rows.map(({ result, label, text, interval: [low, share, high] }) => (
        <div key={result} class="bm-share" data-side={result}>
          <b>{label}</b>
          <span class="bm-scale" aria-hidden="true">
            <i style={{ left: percent(low), width: percent(high - low) }} />
            <i style={{ left: percent(share) }} />
          </span>
          <span>{text}</span>
        </div>
      ))}
      <p class="bm-muted">{result?.method}</p>
    </section>
  );
}
