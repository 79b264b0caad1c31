// A live game.

import { KernelNotice } from "../files/Notices";
import { handleGameKey, KEY_HELP } from "../input/keyboard";
import type { Session } from "../state/session";
import { ArmyPicker } from "./ArmyPicker";
import { Button } from "./Button";
import { NextGameButton, Score, Standings } from "./Campaign";
import { CodePage } from "./CodePage";
import { Curtain } from "./Curtain";
import { GameLayout } from "./GameLayout";
import { NewGame } from "./NewGame";
import { Players } from "./Players";
import { ProbabilityPage } from "./ProbabilityPage";
import { Prompt } from "./Prompt";
import { Review } from "./Review";
import { SwingPrompt } from "./SwingPrompt";
import { Toolbar } from "./Toolbar";
import { Tray } from "./Tray";
import { Victory } from "./Victory";

function GameOver({ session }: { session: Session }) {
  const { campaign, turn } = session.live;
  return (
    <Victory session={session}>
      <NextGameButton session={session} />
      {campaign && <Button onPress={() => session.showDialog("standings")}>Standings</Button>}
      <Button onPress={() => session.dismissVictory()}>See the field</Button>
      {turn > 0 && <Button onPress={() => session.showDialog("review")}>Review</Button>}
      <Button title="Were the dice unkind?" onPress={() => session.open({ view: "luck" })}>
        Luck
      </Button>
    </Victory>
  );
}

function OverMap({ session }: { session: Session }) {
  const { scene, link } = session;
  const hidden = scene.overlay && !session.setting("show_odds");
  const legend = hidden
    ? "The overlay is off while Settings hides the odds."
    : session.overlay?.legend;
  return (
    <>
      {legend && <p class="bm-legend">{legend}</p>}
      {session.showsVictory && <GameOver session={session} />}
      {scene.shop && session.awaitsInput && <ArmyPicker session={session} shop={scene.shop} />}
      {scene.curtain && session.awaitsInput && <Curtain session={session} side={scene.curtain} />}
      <KernelNotice status={link.status} />
    </>
  );
}

export function App({ session, dark }: { session: Session; dark: boolean }) {
  const { scene, dialog, swing } = session;
  const { campaign } = session.live;
  return (
    <GameLayout
      session={session}
      dark={dark}
      keyHelp={KEY_HELP}
      onKey={(event) => handleGameKey(session, event)}
      overMap={<OverMap session={session} />}
      overCard={campaign && <Score session={session} campaign={campaign} />}
      prompt={
        <>
          {swing ? <SwingPrompt session={session} swing={swing} /> : <Prompt session={session} />}
          {scene.stock && <Tray session={session} stock={scene.stock} />}
        </>
      }
      players={<Players session={session} />}
      toolbar={<Toolbar session={session} />}
    >
      {session.study && <ProbabilityPage session={session} {...session.study} />}
      {dialog === "code" && (
        <CodePage
          offersTest
          request={(test, done) => session.command({ type: "code", test }, done)}
          close={() => session.showDialog(null)}
        />
      )}
      {dialog === "review" && <Review session={session} />}
      {dialog === "new game" && <NewGame session={session} />}
      {dialog === "standings" && campaign && <Standings session={session} campaign={campaign} />}
    </GameLayout>
  );
}
