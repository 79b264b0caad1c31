import { useEffect, useRef, useState } from "preact/hooks";
import { KEY_HELP } from "../input/gameKeys";
import { PACES, type Traits } from "../protocol/scene";
import type { Session } from "../state/session";
import { capitalise, sideName } from "../text";
import { Button } from "./Button";

export function Speed({ session, speeds }: { session: Session; speeds: string[] }) {
  return (
    <label class="bm-speed">
      Speed
      <select
        class="bm-select"
        value={session.setting("speed")}
        onChange={(event) => session.set("speed", event.currentTarget.value as Traits["speed"])}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {capitalise(speed)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Settings({ session }: { session: Session }) {
  const { prompt, side } = session.live;
  const [resigning, setResigning] = useState(false);
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const closeIfOutside = (event: PointerEvent) => {
      const toolbar = box.current?.parentElement;
      if (toolbar && !event.composedPath().includes(toolbar)) session.dialogs.show(null);
    };
    document.addEventListener("pointerdown", closeIfOutside);
    return () => document.removeEventListener("pointerdown", closeIfOutside);
  }, [session]);

  const toggle = (name: "show_odds" | "auto_end", label: string) => (
    <label>
      <input
        type="checkbox"
        checked={session.setting(name)}
        onChange={(event) => session.set(name, event.currentTarget.checked)}
      />
      {label}
    </label>
  );
  const resign = () => {
    session.pause();
    if (!resigning) return setResigning(true);
    session.command({ type: "resign" });
    session.dialogs.show(null);
  };

  return (
    <div ref={box} class="bm-settings" role="dialog" aria-label="Settings">
      <Speed session={session} speeds={Object.keys(PACES)} />
      {toggle("show_odds", "Show the odds")}
      {toggle("auto_end", "End a turn when nothing is left to do")}
      <p class="bm-muted">{KEY_HELP}</p>
      <Button onPress={() => session.dialogs.showProbability({ view: "luck" })}>
        How lucky were the dice?
      </Button>
      {session.allows("code") && (
        <Button onPress={() => session.dialogs.show("code")}>This game as code</Button>
      )}
      {!session.isOver && session.allows("resign") && (
        <Button onPress={resign}>
          {resigning
            ? "Yes, give up the battle"
            : `Resign for ${sideName(session.sheet, side ?? prompt.side ?? "")}`}
        </Button>
      )}
    </div>
  );
}
