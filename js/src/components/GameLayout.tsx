// The map and its side panel. A live game and a replay each supply their own controls.
import type { ComponentChildren } from "preact";
import { FileDialog } from "../files/Dialogs";
import { useIsFileDialogOpen } from "../files/fileManager";
import { FileNotices } from "../files/Notices";
import { centre } from "../geometry";
import { stopKeyPropagation } from "../input/notebookShortcuts";
import { gameMapHandlers } from "../input/pointer";
import type { Session } from "../state/session";
import { Card } from "./Card";
import { Roll } from "./Dice";
import { HexMap } from "./HexMap";
import { describeCursor, Inspector } from "./Inspector";
import { Log } from "./Log";
import { Highlights, Labels } from "./Marks";

/** Shows the dice at the top of the map, or at the bottom if they would hide the attack. */
function DiceOnMap({ session: { sheet, animation } }: { session: Session }) {
  const { id, dice, hitting, blocking, rerolled, attack, result } = animation.current ?? {};
  if (!dice || !attack) return null;
  const edge = centre(sheet, attack[1])[1] < sheet.height * 0.35 ? "bottom" : "top";
  return (
    <Roll
      key={id}
      sheet={sheet}
      dice={dice}
      hitting={hitting}
      blocking={blocking}
      rerolled={rerolled}
      result={result}
      size={34}
      edge={edge}
    />
  );
}

/** The modules' status lines. One button covers them all, since one line is too thin to tap. */
function Status({ session }: { session: Session }) {
  const { status } = session.animation.lastPlayed;
  const explained = status.map(([text, detail]) => `${text}. ${detail}`).join("\n");
  return (
    <div class="bm-status">
      <ul aria-label="Modules">
        {status.map(([text], index) => (
          <li key={index}>{text}</li>
        ))}
      </ul>
      <button
        type="button"
        aria-label="Explain these lines"
        title={explained}
        onClick={() => session.notify("hint", explained)}
      />
    </div>
  );
}

interface GameLayoutProps {
  session: Session;
  dark: boolean;
  keyHelp: string;
  onKey(event: KeyboardEvent): void;
  aboveMap?: ComponentChildren;
  overMap: ComponentChildren;
  overCard?: ComponentChildren;
  prompt: ComponentChildren;
  players: ComponentChildren;
  toolbar: ComponentChildren;
  /** Dialogs, which cover all the rest. */
  children?: ComponentChildren;
}

export function GameLayout({ session, dark, keyHelp, onKey, ...parts }: GameLayoutProps) {
  const { sheet, scene, animation, live } = session;
  const { status } = animation.lastPlayed;
  const announcement = animation.isPlaying ? "" : `${scene.prompt.heading} ${scene.prompt.text}`;
  // A roll is left out of the log until its dice have stopped, so as not to give the result away.
  const visibleLog = animation.frame.log.filter(
    (entry) => entry.text && !(entry.dice && entry.id === animation.current?.id),
  );
  return (
    <section
      class={dark ? "bm-root bm-dark" : "bm-root"}
      style={{ "--bm-aspect": sheet.width / sheet.height, "--bm-pace": session.pace }}
      aria-label={`Battle Masters: ${sheet.name}`}
      tabIndex={-1}
      data-revision={live.revision}
      data-turn={scene.turn}
      data-playing={animation.isPlaying}
      data-past={session.timeline.showsPast && !session.isReplay}
      data-curtain={scene.curtain}
      data-link={session.link.status}
      onKeyDown={(event) => {
        stopKeyPropagation(event);
        onKey(event);
      }}
    >
      <div class="bm-layout" inert={useIsFileDialogOpen() || session.dialogs.coversBoard}>
        {parts.aboveMap}
        <div class="bm-field">
          <Board session={session} keyHelp={keyHelp} />
          <DiceOnMap session={session} />
          {parts.overMap}
        </div>
        <div
          class="bm-panel"
          data-crowded={Boolean(scene.setupTray || live.campaign || status.length) || !scene.turn}
        >
          {parts.overCard}
          <Card session={session} />
          {parts.prompt}
          <Inspector session={session} />
          {status.length > 0 && <Status session={session} />}
          <Log session={session} entries={visibleLog} />
          <FileNotices />
          {parts.players}
        </div>
        {parts.toolbar}
      </div>
      {parts.children}
      <FileDialog />
      <div class="bm-sr-only" aria-live="polite">
        <p>{announcement}</p>
        <p>{session.notice?.text}</p>
        <p>{describeCursor(session)}</p>
      </div>
    </section>
  );
}

/** The map, with a game's pieces, marks and handlers. */
function Board({ session, keyHelp }: { session: Session; keyHelp: string }) {
  const { sheet, animation, selection } = session;
  const cursor = selection.cursor ?? "";
  return (
    <HexMap
      sheet={sheet}
      pieces={animation.frame.pieces}
      motion={{ pace: session.pace, walk: animation.current?.walk, waiting: session.link.busy }}
      handlers={gameMapHandlers(session)}
      label={`The battlefield. ${keyHelp}`}
      clickable={selection.canAct(cursor) || Boolean(selection.offerAt(cursor))}
      under={<Highlights session={session} />}
      over={<Labels session={session} />}
    />
  );
}
