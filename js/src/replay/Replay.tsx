// The board with the controls of a recording.
import { Button } from "../components/Button";
import { GameLayout } from "../components/GameLayout";
import { UnitCount } from "../components/Players";
import { AnimationPrompt, PromptBox } from "../components/Prompt";
import { Speed } from "../components/Settings";
import { Slider } from "../components/Toolbar";
import { Victory } from "../components/Victory";
import { playerName, sideName } from "../text";
import { REPLAY_KEYS, type ReplaySession } from "./replaySession";

function Controls({ session }: { session: ReplaySession }) {
  const { start, stop, end, running } = session;
  return (
    <div class="bm-toolbar">
      <Button
        className="bm-primary bm-autoplay"
        disabled={start === end}
        onPress={() => session.toggleRunning()}
      >
        {running ? "Pause" : "Play"}
      </Button>
      <Button repeats disabled={stop === start} onPress={() => session.seek(stop - 1)}>
        Back
      </Button>
      <Button repeats disabled={stop === end} onPress={() => session.seek(stop + 1)}>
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

export function Replay({ session, dark }: { session: ReplaySession; dark: boolean }) {
  const { prompt, seats } = session.scene;
  const paused = session.timeline.showsPast && !session.running;
  const hint = paused ? "Press Play to watch the battle, or Next for one turn." : "";
  return (
    <GameLayout
      session={session}
      dark={dark}
      keyHelp={REPLAY_KEYS}
      onKey={(event) => session.key(event)}
      overMap={
        session.dialogs.showsVictory && (
          <Victory session={session}>
            <Button onPress={() => session.toggleRunning()}>Watch again</Button>
            <Button onPress={() => session.dialogs.dismissVictory()}>See the board</Button>
          </Victory>
        )
      }
      prompt={
        session.animation.isPlaying ? (
          <AnimationPrompt session={session} />
        ) : (
          <PromptBox {...prompt} text={prompt.text || hint} />
        )
      }
      players={
        <div class="bm-players">
          {Object.entries(seats).map(([side, seat]) => (
            <p key={side} class="bm-seat" data-side={side}>
              <UnitCount session={session} side={side} />
              <span>
                {sideName(session.sheet, side)}: {playerName(seat)}
              </span>
            </p>
          ))}
        </div>
      }
      toolbar={<Controls session={session} />}
    />
  );
}
