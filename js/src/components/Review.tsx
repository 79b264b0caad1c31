// The review: how each side's chance of winning changed. The kernel computes it in small steps
// while this page is open.
import { useEffect, useState } from "preact/hooks";
import type { Review as Findings } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Drawing } from "./Drawing";

export function Review({ session }: { session: Session }) {
  const [review, setReview] = useState<Findings>();
  useEffect(() => {
    if (review?.progress !== 1)
      session.command({ type: "review" }, (reply) => setReview(reply.review));
  }, [review]);

  return (
    <div class="bm-cover bm-page-dialog" role="dialog" aria-label="Review">
      <div class="bm-actions">
        <strong class="bm-copied">How the battle went</strong>
        {review?.progress !== 1 && (
          <progress
            class="bm-copied"
            aria-label="Analysing the battle"
            value={review?.progress ?? 0}
          />
        )}
        <Button className="bm-aside" onPress={() => session.dialogs.show(null)}>
          Close
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
      <section class="bm-page bm-review" data-home aria-label="Chances" tabIndex={0}>
        {review?.progress !== 1 && <p>{review?.status ?? "Working…"}</p>}
        {review?.chart && <Drawing sheet={session.sheet} shape={review.chart} />}
        {review?.key && <p class="bm-chart-key">{review.key}</p>}
        {review?.swings.map((swing) => (
          <p key={swing.turn} data-side={swing.side}>
            <Button className="bm-primary" onPress={() => session.dialogs.showSwing(swing)}>
              Turn {swing.turn}
            </Button>{" "}
            <b>{swing.heading}</b> {swing.text}
          </p>
        ))}
        <p class="bm-muted">{review?.note}</p>
      </section>
    </div>
  );
}
