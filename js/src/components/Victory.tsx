import { capital } from "../scene";
import type { Session } from "../session";
import { Button } from "./Button";
import { Onward } from "./Campaign";
import { Icon } from "./Drawing";

export function Victory({ session }: { session: Session }) {
  const { prompt, armies, turn } = session.scene;
  const { campaign } = session.live;
  const score = Object.entries(campaign?.points ?? {}).map(([side, n]) => `${capital(side)} ${n}`);
  const survivors = Object.entries(armies).map(([side, units]) => `${capital(side)} ${units}`);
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
      <div class="bm-actions">
        <Onward session={session} />
        {campaign && <Button onPress={() => session.showDialog("standings")}>Standings</Button>}
        <Button onPress={() => session.dismissVictory()}>See the field</Button>
        {turn > 0 && <Button onPress={() => session.showDialog("review")}>Review</Button>}
        <Button title="Were the dice unkind?" onPress={() => session.open({ view: "luck" })}>
          Luck
        </Button>
      </div>
    </section>
  );
}
