// The board with the controls of a recording.
import { Button } from "../components/Button";
import { Army } from "../components/Players";
import { Box, Playing } from "../components/Prompt";
import { Speed } from "../components/Settings";
import { Stage } from "../components/Stage";
import { Slider } from "../components/Toolbar";
import { Victory } from "../components/Victory";
import { capital, playerName } from "../protocol/scene";
import { REPLAY_KEYS, type Screening } from "./replaySession";

function Controls({ session }: { session: Screening }) {
  const { start, stop, end, rolling } = session;
  return (
    <div class="bm-toolbar">
      <Button
        look="bm-primary bm-autoplay"
        off={start === end}
        onPress={() => session.toggleRolling()}
      >
        {rolling ? "Pause" : "Play"}
      </Button>
      <Button repeats off={stop === start} onPress={() => session.seek(stop - 1)}>
        Back
      </Button>
      <Button repeats off={stop === end} onPress={() => session.seek(stop + 1)}>
        Next
      </Button>
      <Slider
        session={session}
        first={start}
        lastName="The end"
        seek={(turn) => session.seek(turn ?? end)}
      />
      <Speed session={session} speeds={["slow", "normal", "fast"]} />
    </div>
  );
}

export function Replay({ session, dark }: { session: Screening; dark: boolean }) {
  const { prompt, seats } = session.scene;
  const paused = session.timeline.looking && !session.rolling;
  const hint = paused ? "Press Play to watch the battle, or Next for one turn." : "";
  return (
    <Stage
      session={session}
      dark={dark}
      keyHelp={REPLAY_KEYS}
      onKey={(event) => session.key(event)}
      overMap={
        session.showsVictory && (
          <Victory session={session}>
            <Button onPress={() => session.toggleRolling()}>Watch again</Button>
            <Button onPress={() => session.dismissVictory()}>See the field</Button>
          </Victory>
        )
      }
      prompt={
        session.reel.behind ? (
          <Playing session={session} />
        ) : (
          <Box {...prompt} text={prompt.text || hint} />
        )
      }
      players={
        <div class="bm-players">
          {Object.entries(seats).map(([side, seat]) => (
            <p key={side} class="bm-seat" data-side={side}>
              <Army session={session} side={side} />
              <span>
                {capital(side)}: {playerName(seat)}
              </span>
            </p>
          ))}
        </div>
      }
      toolbar={<Controls session={session} />}
    />
  );
}
