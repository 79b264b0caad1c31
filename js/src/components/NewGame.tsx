// Choosing the next game: the battle, the armies, the opponent and the side.
import { useState } from "preact/hooks";
import type { RestartCommand } from "../protocol/scene";
import type { Session } from "../state/session";
import { playerName, sideName } from "../text";
import { Button } from "./Button";
import { Modal } from "./Modal";

const DEFAULT_POINTS = 72;

export function NewGame({ session }: { session: Session }) {
  const { menu, modules, maxPoints } = session.sheet;
  const { seats, players, over, turn, log } = session.live;
  const sides = Object.keys(seats);
  const firstSide = sides.find((side) => seats[side] === "human") ?? sides[0];
  const lastOpponent = seats[sides.find((side) => side !== firstSide) ?? ""] ?? "human";

  const [battle, setBattle] = useState(menu.find(({ current }) => current));
  const [side, setSide] = useState(firstSide);
  const [opponent, setOpponent] = useState(lastOpponent);
  const [buying, setBuying] = useState(maxPoints !== null);
  const [points, setPoints] = useState(String(maxPoints ?? DEFAULT_POINTS));
  const [added, setAdded] = useState(modules.filter(({ on }) => on).map(({ key }) => key));

  const pointsLimit = () => {
    if (battle?.canBuy) return buying ? Number(points) : null;
    return battle?.current ? maxPoints : null;
  };
  const restart = (choices: Omit<RestartCommand, "type">) =>
    session.command({ type: "restart", ...choices }, () => session.dialogs.show(null));
  const seatsFor = (human: string | undefined, other: string) =>
    Object.fromEntries(sides.map((each) => [each, each === human ? "human" : other]));
  const startQuickBattle = () =>
    restart({ battle: "quick", modules: [], seats: seatsFor(sides[0], "greedy") });
  const startTutorial = () => {
    session.pause();
    session.command({ type: "tutorial" }, () => session.dialogs.show(null));
  };
  const start = () => {
    if (buying && battle?.canBuy && !points)
      return session.notify(
        "refusal",
        `Type a number in "Points each", such as ${DEFAULT_POINTS}.`,
      );
    restart({
      battle: battle?.key ?? "",
      modules: added,
      maxPoints: pointsLimit(),
      seats: seatsFor(side, opponent),
    });
  };

  return (
    <Modal label="New game">
      <strong class="bm-heading">New game</strong>
      <div class="bm-actions bm-first-steps">
        <strong>New to the game?</strong>
        <Button title="Your battle waits until you leave the tutorial" onPress={startTutorial}>
          Take the tutorial (10 minutes)
        </Button>
        <Button title="Six units a side, against the computer" onPress={startQuickBattle}>
          Play a quick battle (15 minutes)
        </Button>
      </div>
      <div class="bm-menu">
        <div role="radiogroup" aria-label="Battle">
          {menu.map((entry) => (
            <label key={entry.key} class="bm-choice-row">
              <input
                type="radio"
                name={`battle ${session.link.name}`}
                checked={entry.key === battle?.key}
                onChange={() => setBattle(entry)}
              />
              {entry.name}
            </label>
          ))}
        </div>
        <div class="bm-form">
          <p class="bm-briefing">{battle?.briefing}</p>
          <label>
            Opponent
            <select
              class="bm-select"
              value={opponent}
              onChange={(event) => setOpponent(event.currentTarget.value)}
            >
              {[...new Set([...players, lastOpponent])].map((player) => (
                <option key={player} value={player}>
                  {player === "human" ? "A friend" : playerName(player)}
                </option>
              ))}
            </select>
          </label>
          <label>
            Your side
            <select
              class="bm-select"
              value={side}
              disabled={opponent === "human"}
              onChange={(event) => setSide(event.currentTarget.value)}
            >
              {sides.map((each) => (
                <option key={each} value={each}>
                  {sideName(session.sheet, each)}
                </option>
              ))}
            </select>
          </label>
          <label>
            Armies
            <select
              class="bm-select"
              value={String(buying && Boolean(battle?.canBuy))}
              disabled={!battle?.canBuy}
              onChange={(event) => setBuying(event.currentTarget.value === "true")}
            >
              <option value="false">
                {battle?.canBuy ? "Standard armies" : "Set by the battle"}
              </option>
              <option value="true">Bought with points</option>
            </select>
          </label>
          {buying && battle?.canBuy && (
            <label>
              Points each
              <input
                class="bm-typed"
                type="number"
                min={1}
                value={points}
                onInput={(event) => setPoints(event.currentTarget.value)}
              />
            </label>
          )}
          <fieldset class="bm-modules">
            <legend>Rule modules</legend>
            {modules.map(({ key, name }) => (
              <label key={key}>
                <input
                  type="checkbox"
                  checked={added.includes(key) || battle?.modules.includes(key)}
                  disabled={battle?.modules.includes(key)}
                  onChange={({ currentTarget: { checked } }) =>
                    setAdded(checked ? [...added, key] : added.filter((other) => other !== key))
                  }
                />
                {name}
              </label>
            ))}
          </fieldset>
        </div>
      </div>
      {session.notice && <p class="bm-notice">{session.notice.text}</p>}
      <div class="bm-actions">
        <Button className="bm-primary" onPress={start}>
          Start
        </Button>
        <Button onPress={() => session.dialogs.show(null)}>Cancel</Button>
        {!over && (turn > 1 || log.length > 1) && (
          <span class="bm-muted">To return to the current battle, press Open.</span>
        )}
      </div>
    </Modal>
  );
}
