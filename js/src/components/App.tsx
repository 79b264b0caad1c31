import { centre } from "../geometry";
import { playKey } from "../keyboard";
import { LINK_TROUBLE } from "../link";
import { keepFromNotebook } from "../mount";
import type { Session } from "../session";
import { Board } from "./Board";
import { Score, Standings } from "./Campaign";
import { Card } from "./Card";
import { Code } from "./Code";
import { Curtain } from "./Curtain";
import { Roll } from "./Dice";
import { Inspector, spokenHex } from "./Inspector";
import { Log } from "./Log";
import { NewGame } from "./NewGame";
import { Picker } from "./Picker";
import { Players } from "./Players";
import { Prompt } from "./Prompt";
import { Review } from "./Review";
import { Study } from "./Study";
import { Toolbar } from "./Toolbar";
import { Tray } from "./Tray";
import { Victory } from "./Victory";

/** The dice fall on the edge of the board away from the fight. */
function FallingDice({ session: { sheet, reel } }: { session: Session }) {
  const { id, dice, hitting, blow, result } = reel.beat ?? {};
  if (!dice || !blow) return null;
  const edge = centre(sheet, blow[1])[1] < sheet.height * 0.35 ? "bottom" : "top";
  return (
    <Roll
      key={id}
      sheet={sheet}
      dice={dice}
      hitting={hitting}
      result={result}
      size={34}
      edge={edge}
    />
  );
}

export function App({ session, dark }: { session: Session; dark: boolean }) {
  const { sheet, scene, reel, link, dialog } = session;
  const { campaign } = session.live;
  const news = reel.behind ? "" : `${scene.prompt.heading} ${scene.prompt.text}`;
  const hidden = scene.overlay && !session.setting("show_odds");
  const legend = hidden
    ? "The overlay is off while Settings hides the odds."
    : session.overlay?.legend;
  // The log keeps a roll's result to itself until the dice have landed.
  const told = reel.frame.log.filter((entry) => !(entry.dice && entry.id === reel.beat?.id));
  return (
    <section
      class={dark ? "bm-root bm-dark" : "bm-root"}
      style={{ "--bm-aspect": sheet.width / sheet.height, "--bm-pace": session.pace }}
      aria-label={`Battle Masters: ${sheet.name}`}
      tabIndex={-1}
      data-revision={session.live.revision}
      data-turn={scene.turn}
      data-playing={reel.behind}
      data-past={session.timeline.looking}
      data-curtain={scene.curtain}
      data-link={link.status}
      onKeyDown={(event) => {
        keepFromNotebook(event);
        playKey(session, event);
      }}
    >
      <div class="bm-layout" inert={session.covered}>
        <div class="bm-field">
          <Board session={session} />
          {legend && <p class="bm-legend">{legend}</p>}
          <FallingDice session={session} />
          {scene.over && !reel.behind && !session.victoryDismissed && <Victory session={session} />}
          {scene.shop && session.waitsForPlayer && <Picker session={session} shop={scene.shop} />}
          {scene.curtain && session.waitsForPlayer && (
            <Curtain session={session} side={scene.curtain} />
          )}
          {link.status !== "ready" && (
            <p class="bm-link" role="alert">
              {LINK_TROUBLE[link.status]}
            </p>
          )}
        </div>
        <div
          class="bm-panel"
          data-crowded={Boolean(scene.stock || campaign || scene.status.length) || !scene.turn}
        >
          {campaign && <Score session={session} campaign={campaign} />}
          <Card session={session} />
          <Prompt session={session} />
          {scene.stock && <Tray session={session} stock={scene.stock} />}
          <Inspector session={session} />
          {scene.status.length > 0 && (
            <ul class="bm-status" aria-label="Modules">
              {scene.status.map(([text, detail], index) => (
                <li key={index}>
                  <button
                    type="button"
                    title={detail}
                    onClick={() => session.explain(`${text}. ${detail}`)}
                  >
                    {text}
                  </button>
                </li>
              ))}
            </ul>
          )}
          <Log session={session} entries={told} />
          <Players session={session} />
        </div>
        <Toolbar session={session} />
      </div>
      {session.study && <Study session={session} {...session.study} />}
      {dialog === "code" && (
        <Code
          offersTest
          request={(test, done) => session.command({ type: "code", test }, done)}
          close={() => session.showDialog(null)}
        />
      )}
      {dialog === "review" && <Review session={session} />}
      {dialog === "new game" && <NewGame session={session} />}
      {dialog === "standings" && campaign && <Standings session={session} campaign={campaign} />}
      <div class="bm-spoken" aria-live="polite">
        <p>{news}</p>
        <p>{session.notice?.text}</p>
        <p>{spokenHex(session)}</p>
      </div>
    </section>
  );
}
