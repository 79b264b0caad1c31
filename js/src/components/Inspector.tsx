// Explains the hex under the cursor, or gives the odds of attacking it.
import { type OddsCard, TERRAIN_LAYER, UNIT_LAYER } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";
import { OddsChart } from "./OddsChart";

interface Note {
  title: string;
  text: string;
  status?: string;
}

/** Describes what is on a hex: units first, and then the ground if no terrain tile covers it. */
function notesOn(session: Session, hex: string): Note[] {
  const { notes, hexes } = session.sheet;
  const here = session.animation.frame.pieces.filter((piece) => piece.hex === hex);
  const order = (layer: number) => (layer === UNIT_LAYER ? -1 : layer);
  const found: Note[] = here
    .toSorted((one, other) => order(one.layer) - order(other.layer))
    .flatMap(({ note = "", status }) => (notes[note] ? [{ ...notes[note], status }] : []));
  const covered = here.some((piece) => piece.layer === TERRAIN_LAYER);
  const zones = Object.entries(session.scene.zones).filter(([, zone]) => zone.includes(hex));
  const ground = [covered ? "" : hexes[hex]?.[2], ...zones.map(([side]) => `zone ${side}`)];
  return [...found, ...ground.flatMap((key) => notes[key ?? ""] ?? [])];
}

function attackOf(session: Session): { title: string; odds: OddsCard } | null {
  const offer = session.selection.attack;
  const odds = session.scene.odds[offer?.odds ?? -1];
  if (!offer || !odds) return null;
  const [attacker, defender] = [offer.from, offer.to].map((hex) => notesOn(session, hex)[0]?.title);
  return {
    title: offer.title ?? `${attacker} → ${defender} on ${offer.to}`,
    odds,
  };
}

/** What the inspector shows, as one line for a screen reader. */
export function describeCursor(session: Session): string {
  const hex = session.selection.cursor;
  if (!hex) return "";
  const parts = notesOn(session, hex).map(({ title, status }) =>
    status ? `${title}, ${status}` : title,
  );
  if (session.selection.canAct(hex))
    parts.push(hex === session.selection.actor ? "Selected" : "Ready");
  const offer = session.selection.offerAt(hex);
  if (offer) parts.push(`Enter to ${offer.action}`);
  const fact = attackOf(session)?.odds.facts[0];
  if (fact && session.setting("show_odds")) parts.push(`${fact[0]}: ${fact[1]}`);
  const mark = session.overlay?.marks.find(([marked]) => marked === hex);
  if (mark) parts.push(`Overlay: ${mark[1]}`);
  return `${hex}: ${parts.join(". ")}.`;
}

export function Inspector({ session }: { session: Session }) {
  const { sheet, scene } = session;
  const notice = session.notice ?? (scene.fault ? { tone: "error", text: scene.fault } : null);
  const hex = session.selection.cursor ?? session.hint?.to ?? session.setting("selected");
  const attack = attackOf(session);
  const comparison = session.hint?.page;
  const trayItem = session.traySelection.item;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it.
    <section class="bm-box bm-inspector" aria-label="Details" tabIndex={0}>
      {notice && (
        <p class="bm-notice" data-tone={notice.tone}>
          {notice.text}
        </p>
      )}
      {comparison && (
        <Button className="bm-plain" onPress={() => session.dialogs.showPage(comparison)}>
          Compare the actions
        </Button>
      )}
      {attack && (
        <OddsChart {...attack} hidden={!session.setting("show_odds")} brief={Boolean(notice)}>
          <Button className="bm-plain" onPress={() => session.dialogs.showAttack("working")}>
            Show working
          </Button>
          <Button className="bm-plain" onPress={() => session.dialogs.showAttack("rolls")}>
            Roll this 1,000 times
          </Button>
        </OddsChart>
      )}
      {trayItem && !notice && (
        <div class="bm-note">
          <b>{trayItem.label}</b>
          <span class="bm-muted">{trayItem.count} left</span>
          <p>{sheet.notes[trayItem.note]?.text}</p>
        </div>
      )}
      {!attack &&
        hex &&
        notesOn(session, hex).map(({ title, status, text }, index) => (
          <div key={title} class="bm-note">
            <b>{index ? title : `${title} on ${hex}`}</b>
            <span class="bm-muted">{status}</span>
            <p>{text}</p>
          </div>
        ))}
      {!hex && !notice && !attack && (
        <div class="bm-note">
          <b>{sheet.name}</b>
          {sheet.briefing && <p class="bm-paragraphs">{sheet.briefing}</p>}
          <p>{session.animation.lastPlayed.goal}</p>
          {scene.turn > 0 && (
            <p class="bm-help">
              Each card names the units that may act{session.isReplay ? "" : ", marked in gold"}.
              The number on a unit is how many dice it rolls, and the dots are its lives. Point at
              anything to learn more.
            </p>
          )}
        </div>
      )}
    </section>
  );
}
