import { capital } from "../scene";
import type { Session } from "../session";
import { Button } from "./Button";
import { Icon } from "./Drawing";

export function Victory({ session }: { session: Session }) {
  const { prompt, armies, turn } = session.scene;
  const survivors = Object.entries(armies).map(([side, units]) => `${capital(side)} ${units}`);
  return (
    <section class="bm-victory" data-side={prompt.side} aria-label="The battle is over">
      <Icon sheet={session.sheet} name="banner" size={56} />
      <strong>{prompt.heading.replace(/\.$/, "")}</strong>
      <p>{prompt.text}</p>
      <small>
        Turn {turn} · Units left: {survivors.join(", ")}
      </small>
      <div class="bm-actions">
        <Button once onPress={() => session.command({ type: "restart" })}>
          New game
        </Button>
        <Button onPress={() => session.dismissVictory()}>See the field</Button>
        <Button title="Were the dice unkind?" onPress={() => session.open({ view: "luck" })}>
          Luck
        </Button>
      </div>
    </section>
  );
}
