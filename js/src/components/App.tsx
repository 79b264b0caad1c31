// A live game.

import { KernelNotice } from "../files/Notices";
import { KEY_HELP, playKey } from "../input/keyboard";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Onward, Score, Standings } from "./Campaign";
import { Code } from "./Code";
import { Curtain } from "./Curtain";
import { NewGame } from "./NewGame";
import { Picker } from "./Picker";
import { Players } from "./Players";
import { Prompt } from "./Prompt";
import { Review } from "./Review";
import { Stage } from "./Stage";
import { Study } from "./Study";
import { OpenSwing } from "./Swing";
import { Toolbar } from "./Toolbar";
import { Tray } from "./Tray";
import { Victory } from "./Victory";

function Aftermath({ session }: { session: Session }) {
  const { campaign, turn } = session.live;
  return (
    <Victory session={session}>
      <Onward session={session} />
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
      {session.showsVictory && <Aftermath session={session} />}
      {scene.shop && session.waitsForPlayer && <Picker session={session} shop={scene.shop} />}
      {scene.curtain && session.waitsForPlayer && (
        <Curtain session={session} side={scene.curtain} />
      )}
      <KernelNotice status={link.status} />
    </>
  );
}

export function App({ session, dark }: { session: Session; dark: boolean }) {
  const { scene, dialog, swing } = session;
  const { campaign } = session.live;
  return (
    <Stage
      session={session}
      dark={dark}
      keyHelp={KEY_HELP}
      onKey={(event) => playKey(session, event)}
      overMap={<OverMap session={session} />}
      overCard={campaign && <Score session={session} campaign={campaign} />}
      prompt={
        <>
          {swing ? <OpenSwing session={session} swing={swing} /> : <Prompt session={session} />}
          {scene.stock && <Tray session={session} stock={scene.stock} />}
        </>
      }
      players={<Players session={session} />}
      toolbar={<Toolbar session={session} />}
    >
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
    </Stage>
  );
}
