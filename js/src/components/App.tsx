// A live game.

import { KernelNotice } from "../files/Notices";
import { handleGameKey, KEY_HELP } from "../input/gameKeys";
import type { Session } from "../state/session";
import { agree, sideName } from "../text";
import { ArmyPicker } from "./ArmyPicker";
import { Button } from "./Button";
import { NextGameButton, Score, Standings } from "./Campaign";
import { CodePage } from "./CodePage";
import { GameLayout } from "./GameLayout";
import { GuidePanel } from "./GuidePanel";
import { NewGame } from "./NewGame";
import { Participants } from "./Participants";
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
      {campaign && <Button onPress={() => session.dialogs.show("standings")}>Standings</Button>}
      <Button onPress={() => session.dialogs.dismissVictory()}>See the board</Button>
      {turn > 0 && session.allows("review") && (
        <Button onPress={() => session.dialogs.show("review")}>Review</Button>
      )}
      <Button
        title="How lucky was each side with the dice?"
        onPress={() => session.dialogs.showProbability({ view: "luck" })}
      >
        Luck
      </Button>
    </Victory>
  );
}

function OverMap({ session }: { session: Session }) {
  const { scene, link } = session;
  const hidden = scene.overlay && !session.setting("show_odds");
  const legend = hidden
    ? "To see the overlay, turn on 'Show the odds' in Settings."
    : session.overlay?.legend;
  return (
    <>
      {legend && <p class="bm-legend">{legend}</p>}
      {session.dialogs.showsVictory && <GameOver session={session} />}
      {scene.shop && session.awaitsInput && <ArmyPicker session={session} shop={scene.shop} />}
      {scene.curtain && session.awaitsInput && <Curtain session={session} side={scene.curtain} />}
      <KernelNotice status={link.status} />
    </>
  );
}

export function App({ session, dark }: { session: Session; dark: boolean }) {
  const { scene } = session;
  const { current: dialog, probability, swing } = session.dialogs;
  const { campaign } = session.live;
  return (
    <GameLayout
      session={session}
      dark={dark}
      keyHelp={KEY_HELP}
      onKey={(event) => handleGameKey(session, event)}
      aboveMap={<GuidePanel session={session} />}
      overMap={<OverMap session={session} />}
      overCard={campaign && <Score session={session} campaign={campaign} />}
      prompt={
        <>
          {swing ? <SwingPrompt session={session} swing={swing} /> : <Prompt session={session} />}
          {scene.setupTray && <Tray session={session} setupTray={scene.setupTray} />}
        </>
      }
      players={
        <>
          <Participants session={session} />
          <Players session={session} />
        </>
      }
      toolbar={<Toolbar session={session} />}
    >
      {probability && <ProbabilityPage session={session} {...probability} />}
      {dialog === "code" && (
        <CodePage
          offersTest
          request={(test, done) => session.command({ type: "code", test }, done)}
          close={() => session.dialogs.show(null)}
        />
      )}
      {dialog === "review" && <Review session={session} />}
      {dialog === "new game" && <NewGame session={session} />}
      {dialog === "standings" && campaign && <Standings session={session} campaign={campaign} />}
    </GameLayout>
  );
}

/** Asks for the screen to be passed on. Until it has been, the kernel sends nobody's secrets. */
function Curtain({ session, side }: { session: Session; side: string }) {
  return (
    <section
      class="bm-curtain"
      data-side={side}
      data-whole={!session.scene.turn}
      aria-label="Pass the screen"
    >
      <div>
        <strong>Pass the screen to {sideName(session.sheet, side)}</strong>
        <p>Everyone else, look away.</p>
        <Button onPress={() => session.command({ type: "lift" })}>
          {agree(session.sheet, side, "We are", "I am")} {sideName(session.sheet, side)}
        </Button>
      </div>
    </section>
  );
}
