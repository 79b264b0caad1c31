// Whose decision it is, what they can do, and the buttons for it.
import type { ComponentChildren } from "preact";
import { capital } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Onward } from "./Campaign";

interface BoxProps {
  side?: string | null;
  heading: string;
  text?: string;
  /** It grows to hold what it says, and the boxes under it give way. */
  roomy?: boolean;
  children?: ComponentChildren;
}

export function Box({ side, heading, text, roomy, children }: BoxProps) {
  return (
    <div class="bm-box bm-prompt" data-side={side} data-roomy={roomy}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it. */}
      <p tabIndex={0}>
        <strong>{heading}</strong> {text}
      </p>
      <div class="bm-actions">{children}</div>
    </div>
  );
}

/** While the reel is catching up. */
export function Playing({ session: { reel } }: { session: Session }) {
  const side = reel.beat?.side ?? reel.frame.card?.side ?? "";
  return (
    <Box
      side={side}
      heading={`${capital(side)} is playing.`}
      text={reel.beat?.card || reel.beat?.dice ? "" : reel.beat?.text}
    >
      <Button key="skip" look="bm-aside" onPress={() => reel.skip()}>
        Skip
      </Button>
    </Box>
  );
}

export function Prompt({ session }: { session: Session }) {
  const { scene } = session;
  const lookingAt = session.timeline.turn;

  if (lookingAt !== null) {
    return (
      <Box {...scene.prompt}>
        <Button key="now" look="bm-primary" onPress={() => session.lookAt(null)}>
          Back to now
        </Button>
        <Button key="rewind" onPress={() => session.command({ type: "rewind", turn: lookingAt })}>
          Play on from here
        </Button>
      </Box>
    );
  }
  if (!session.waitsForPlayer) return <Playing session={session} />;
  const showOdds = session.setting("show_odds");
  // Where a module asks a real question, no answer is put forward.
  const isDilemma =
    scene.buttons.filter(({ final }) => final).length > 1 &&
    scene.turn > 0 &&
    !scene.buttons[0]?.action.startsWith("end ");
  const idle = !scene.helper && !scene.offers.some((offer) => offer.from);
  return (
    <Box {...scene.prompt} roomy={scene.buttons.some(({ oddsOf }) => oddsOf)}>
      {scene.over && <Onward session={session} look="bm-primary" />}
      {scene.over && session.victoryDismissed && scene.turn > 0 && (
        <Button onPress={() => session.showDialog("review")}>Review</Button>
      )}
      {scene.buttons.map(({ action, label, odds, oddsOf }, index) => (
        <Button
          key={action}
          look={`${index === 0 && idle && !isDilemma ? "bm-primary" : ""} ${oddsOf ? "bm-wordy" : ""}`}
          onPress={() => session.act(action)}
        >
          {label}
          {odds !== undefined &&
            showOdds &&
            (oddsOf ? (
              <small>{` ${scene.odds[odds]?.badge} ${oddsOf}`}</small>
            ) : (
              ` (${scene.odds[odds]?.badge})`
            ))}
        </Button>
      ))}
      {scene.helper && (
        <Button key={scene.helper} onPress={() => session.command({ type: "help" })}>
          {scene.helper}
        </Button>
      )}
    </Box>
  );
}
