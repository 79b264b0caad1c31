import type { ComponentChildren } from "preact";
import type { Session } from "../state/session";
import { sideName } from "../text";
import { Icon } from "./Drawing";

export function Victory({ session, children }: { session: Session; children: ComponentChildren }) {
  const { prompt, armies, turn } = session.scene;
  const { campaign } = session.live;
  const score = Object.entries(campaign?.points ?? {}).map(
    ([side, n]) => `${sideName(session.sheet, side)} ${n}`,
  );
  const survivors = Object.entries(armies).map(
    ([side, units]) => `${sideName(session.sheet, side)} ${units}`,
  );
  return (
    <section
      class="bm-victory"
      data-side={campaign?.over ? campaign.winner : prompt.side}
      aria-label="The battle is over"
    >
      <Icon sheet={session.sheet} name="banner" size={56} />
      <strong>{campaign?.over ? campaign.heading : prompt.heading.replace(/\.$/, "")}</strong>
      <p>{campaign?.over ? `The last battle: ${prompt.heading} ${prompt.text}` : prompt.text}</p>
      <small>
        {turn ? `Turn ${turn} · ` : ""}Units left: {survivors.join(", ")}
      </small>
      {campaign && (
        <p class="bm-verdict">
          {campaign.over ? "Points" : campaign.heading}: {score.join(", ")}
        </p>
      )}
      <div class="bm-actions">{children}</div>
    </section>
  );
}
