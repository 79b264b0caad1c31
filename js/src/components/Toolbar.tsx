import { useContext } from "preact/hooks";
import { FileButtons } from "../files/Dialogs";
import { FilesContext } from "../files/fileManager";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { Settings } from "./Settings";

interface SliderProps {
  session: Session;
  first: number;
  lastName: string;
  seek(turn: number | null): void;
}

/** The timeline. It has a stop for the start of each turn, and a last one for the present. */
export function Slider({ session, first, lastName, seek }: SliderProps) {
  const { turn } = session.timeline;
  const last = session.live.turn + 1;
  const name = turn ? `Start of turn ${turn}` : "Setting up";
  return (
    <input
      type="range"
      aria-label="Timeline"
      aria-valuetext={turn === null ? lastName : name}
      title="Look at the start of any turn"
      min={first}
      max={last}
      value={turn ?? last}
      onInput={({ currentTarget: { valueAsNumber } }) =>
        seek(valueAsNumber < last ? valueAsNumber : null)
      }
    />
  );
}

export function Toolbar({ session }: { session: Session }) {
  const { live } = session;
  const shownTurn = session.timeline.turn;
  const replaced = useContext(FilesContext)?.state.offer?.replaced;
  const settingsOpen = session.dialogs.current === "settings";
  const mustAsk = session.undoNeedsConsent && !replaced;
  const stopped = session.isOver || shownTurn !== null;
  return (
    <div class="bm-toolbar">
      {session.allows("undo") && (
        <Button
          disabled={!session.scene.canUndo && !replaced && !(mustAsk && shownTurn === null)}
          title={
            mustAsk
              ? "Ask the other player to let you take back your last click, and all that followed"
              : "Take back your last move. You cannot undo a dice roll or the drawing of a card."
          }
          onPress={() => session.undo(replaced)}
        >
          Undo
        </Button>
      )}
      {session.allows("hint") && (
        <Button disabled={stopped} title="Suggest an action" onPress={() => session.askHint()}>
          Hint
        </Button>
      )}
      {session.allows("step") && (
        <>
          <Button
            disabled={stopped}
            title={
              live.turn
                ? "Let the computer play the rest of this turn"
                : "Let the computer finish setting up"
            }
            onPress={() => session.step()}
          >
            Step
          </Button>
          <Button
            disabled={session.isOver}
            className="bm-autoplay"
            pressed={session.autoplay}
            title="Let the computer play both sides, turn after turn"
            onPress={() => session.toggleAutoplay()}
          >
            {session.autoplay ? "Pause" : "Autoplay"}
          </Button>
        </>
      )}
      {session.allows("look") && (
        <Slider session={session} first={1} lastName="Now" seek={(turn) => session.slideTo(turn)} />
      )}
      <select
        class="bm-select"
        aria-label="Overlay"
        title="Show probabilities on the map"
        value={session.setting("overlay") ?? ""}
        onChange={(event) => session.set("overlay", event.currentTarget.value || null)}
      >
        <option value="">No overlay</option>
        {session.sheet.overlays.map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
      {session.canEdit && (
        <Button
          title="Go back to editing the position"
          onPress={() => session.command({ type: "edit" })}
        >
          Edit
        </Button>
      )}
      {session.allows("restart") && !session.canEdit && (
        <Button
          title="Choose a battle, an opponent and a side"
          onPress={() => session.dialogs.show("new game")}
        >
          New
        </Button>
      )}
      {session.allows("list files") && <FileButtons />}
      <Button onPress={() => session.dialogs.showRules()}>Rules</Button>
      <Button
        expanded={settingsOpen}
        onPress={() => session.dialogs.show(settingsOpen ? null : "settings")}
      >
        Settings
      </Button>
      {settingsOpen && <Settings session={session} />}
    </div>
  );
}
