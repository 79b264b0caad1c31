// Whose decision it is, what they can do, and the buttons for it.
import type { ComponentChildren } from "preact";
import type { Session } from "../state/session";
import { agree, sideName } from "../text";
import { Button } from "./Button";
import { NextGameButton } from "./Campaign";

interface PromptBoxProps {
  side?: string | null;
  heading: string;
  text?: string;
  /** Grow to fit the text, taking space from the boxes below. */
  grows?: boolean;
  children?: ComponentChildren;
}

export function PromptBox({ side, heading, text, grows, children }: PromptBoxProps) {
  return (
    <div class="bm-box bm-prompt" data-side={side} data-grows={grows}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it. */}
      <p tabIndex={0}>
        <strong>{heading}</strong> {text}
      </p>
      <div class="bm-actions">{children}</div>
    </div>
  );
}

/** Shown in place of the prompt during an animation. */
export function AnimationPrompt({ session: { animation, sheet } }: { session: Session }) {
  const side = animation.current?.side ?? animation.frame.card?.side ?? "";
  return (
    <PromptBox
      side={side}
      heading={`${sideName(sheet, side)} ${agree(sheet, side, "are", "is")} playing.`}
      text={animation.current?.card || animation.current?.dice ? "" : animation.current?.text}
    >
      <Button key="skip" className="bm-aside" onPress={() => animation.skip()}>
        Skip
      </Button>
    </PromptBox>
  );
}

export function Prompt({ session }: { session: Session }) {
  const { scene } = session;
  const shownTurn = session.timeline.turn;

  if (shownTurn !== null) {
    return (
      <PromptBox {...scene.prompt}>
        <Button key="now" className="bm-primary" onPress={() => session.showTurn(null)}>
          Back to now
        </Button>
        {session.allows("rewind") && (
          <Button key="rewind" onPress={() => session.command({ type: "rewind", turn: shownTurn })}>
            Play on from here
          </Button>
        )}
      </PromptBox>
    );
  }
  if (!session.awaitsInput) return <AnimationPrompt session={session} />;
  const showOdds = session.setting("show_odds");
  // When a module offers a choice between final answers, no button is highlighted as the default.
  const hasNoDefault =
    scene.buttons.filter(({ final }) => final).length > 1 &&
    scene.turn > 0 &&
    !scene.buttons[0]?.action.startsWith("end ");
  const nothingToMove = !scene.autoSetupLabel && !scene.offers.some((offer) => offer.from);
  return (
    <PromptBox {...scene.prompt} grows={scene.buttons.some(({ oddsOf }) => oddsOf)}>
      {scene.over && <NextGameButton session={session} className="bm-primary" />}
      {scene.over &&
        session.dialogs.victoryDismissed &&
        scene.turn > 0 &&
        session.allows("review") && (
          <Button onPress={() => session.dialogs.show("review")}>Review</Button>
        )}
      {scene.buttons.map(({ action, label, odds, oddsOf, aside }, index) => (
        <Button
          key={action}
          className={`${index === 0 && !aside && nothingToMove && !hasNoDefault ? "bm-primary" : ""} ${oddsOf ? "bm-long-label" : ""}`}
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
      {scene.autoSetupLabel && (
        <Button key={scene.autoSetupLabel} onPress={() => session.command({ type: "help" })}>
          {scene.autoSetupLabel}
        </Button>
      )}
    </PromptBox>
  );
}
