// The highlights and arrows drawn under the pieces, and the labels drawn over them.
import type { ComponentChildren } from "preact";
import { centre } from "../geometry";
import { type Offer, type Sheet, UNIT_LAYER } from "../protocol/scene";
import type { Session } from "../state/session";
import { Drawing, Sprite } from "./Drawing";

// When an overlay covers many hexes, a small chance is labelled only under the cursor.
const MANY_HEXES = 20;
const SMALL_CHANCE = 0.03;

interface AtHexProps {
  sheet: Sheet;
  hex: string;
  mark: string;
  children?: ComponentChildren;
}

export function AtHex({ sheet, hex, mark, children }: AtHexProps) {
  return (
    <g transform={`translate(${centre(sheet, hex)})`} data-mark={mark} data-at={hex}>
      {children}
    </g>
  );
}

export function Outline({ sheet, hex, mark, children }: AtHexProps) {
  return (
    <AtHex sheet={sheet} hex={hex} mark={mark}>
      <g class={`bm-${mark}`}>
        <Sprite sheet={sheet} name="outline" />
      </g>
      {children}
    </AtHex>
  );
}

export function Pill({ text, y }: { text: string; y: number }) {
  const width = 6.4 * text.length + 9;
  return (
    <g class="bm-pill">
      <rect x={-width / 2} y={y - 6.5} width={width} height={13} rx={6.5} />
      <text y={y + 3.4}>{text}</text>
    </g>
  );
}

const holdsUnit = (session: Session, hex: string) =>
  session.animation.frame.pieces.some((piece) => piece.layer === UNIT_LAYER && piece.hex === hex);

interface ArrowProps {
  session: Session;
  from: string;
  to: string;
  mark: string;
}

function Arrow({ session, from, to, mark }: ArrowProps) {
  const [[x, y], [toX, toY]] = [centre(session.sheet, from), centre(session.sheet, to)];
  // A unit would cover the arrow's head, so the arrow stops at the unit's edge.
  const tip = Math.hypot(toX - x, toY - y) - (holdsUnit(session, to) ? 22 : 13);
  const path = `M15,0H${tip}m-8,-7l8,7l-8,7`;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return (
    <g class="bm-arrow" transform={`translate(${x} ${y}) rotate(${degrees})`} data-mark={mark}>
      <path class="bm-arrow-halo" d={path} />
      <path class={`bm-${mark}`} d={path} />
    </g>
  );
}

export function Zones({ sheet, zones }: { sheet: Sheet; zones: Record<string, string[]> }) {
  return (
    <>
      {Object.entries(zones).flatMap(([side, zone]) =>
        zone.map((hex) => (
          <AtHex key={hex} sheet={sheet} hex={hex} mark={`zone ${side}`}>
            <Sprite sheet={sheet} name={`zone ${side}`} />
          </AtHex>
        )),
      )}
    </>
  );
}

export function Ghost({ sheet, hex, sprites }: { sheet: Sheet; hex: string; sprites: string[] }) {
  return (
    <AtHex sheet={sheet} hex={hex} mark="ghost">
      <g class="bm-ghost">
        {sprites.map((name) => (
          <Sprite key={name} sheet={sheet} name={name} />
        ))}
      </g>
    </AtHex>
  );
}

export function Highlights({ session }: { session: Session }) {
  const { sheet, animation, hint } = session;
  const attack = animation.current?.attack;
  const { actor } = session.selection;
  const selected = actor ?? (animation.isPlaying ? null : session.setting("selected"));
  const markOf = ({ from, to, odds }: Offer) => {
    if (!from) return session.scene.autoSetupLabel ? "spot" : "choice";
    return holdsUnit(session, to) || odds !== undefined ? "target" : "step";
  };
  return (
    <g data-side={session.scene.prompt.side}>
      <Zones sheet={sheet} zones={session.scene.zones} />
      {session.overlay?.marks.map(([hex, , share]) => (
        <AtHex key={`tint ${hex}`} sheet={sheet} hex={hex} mark="tint">
          <g class="bm-tint" fill-opacity={0.08 + 0.6 * Math.sqrt(share)}>
            <Sprite sheet={sheet} name="outline" />
          </g>
        </AtHex>
      ))}
      {(animation.isPlaying ? [] : session.scene.ready).map((hex) => (
        <AtHex key={hex} sheet={sheet} hex={hex} mark="ready">
          <Sprite sheet={sheet} name="ready" />
        </AtHex>
      ))}
      {selected && <Outline sheet={sheet} hex={selected} mark={actor ? "selected" : "cursor"} />}
      {session.selection.openOffers.map((offer) => (
        <Outline key={offer.to} sheet={sheet} hex={offer.to} mark={markOf(offer)}>
          {markOf(offer) === "step" && <circle class="bm-step-dot" r={5.5} />}
        </Outline>
      ))}
      {(session.awaitsInput ? session.guide?.hexes : null)?.map((hex) => (
        <Outline key={`guide ${hex}`} sheet={sheet} hex={hex} mark="advised" />
      ))}
      {hint?.to && <Outline sheet={sheet} hex={hint.to} mark="advised" />}
      {hint?.from && <Arrow session={session} from={hint.from} to={hint.to} mark="hint" />}
      {attack && (
        <>
          <Outline sheet={sheet} hex={attack[0]} mark="attacker" />
          <Outline sheet={sheet} hex={attack[1]} mark="attacked" />
          <Arrow session={session} from={attack[0]} to={attack[1]} mark="attack" />
        </>
      )}
      {/* A zone and its marks would wash out the names on the map beneath. */}
      {session.scene.setupTray && <Drawing sheet={sheet} shape={sheet.names} />}
    </g>
  );
}

export function Labels({ session }: { session: Session }) {
  const { sheet, scene, hint, overlay } = session;
  const { cursor } = session.selection;
  const entry = session.animation.current;
  const badges =
    session.setting("show_odds") && !overlay
      ? session.selection.openOffers.filter((offer) => offer.from)
      : [];
  const aimedAt = cursor ?? hint?.to;
  const ghost = session.traySelection.offers.find(
    ({ to }) => to === aimedAt && !session.traySelection.placedAt(to),
  );
  return (
    <g>
      {ghost && (
        <Ghost
          sheet={sheet}
          hex={ghost.to}
          sprites={session.traySelection.placement?.sprites ?? []}
        />
      )}
      {cursor && (
        <Outline sheet={sheet} hex={cursor} mark="cursor">
          <Pill text={cursor} y={-24} />
        </Outline>
      )}
      {overlay?.marks
        .filter(
          ([hex, , share]) =>
            overlay.marks.length < MANY_HEXES || share >= SMALL_CHANCE || hex === cursor,
        )
        .map(([hex, label]) => (
          <AtHex key={hex} sheet={sheet} hex={hex} mark="overlay">
            <Pill text={label} y={holdsUnit(session, hex) ? 24 : 0} />
          </AtHex>
        ))}
      {badges.map(({ action, to, odds }) => {
        const badge = scene.odds[odds ?? -1]?.badge;
        return (
          badge && (
            <AtHex key={action} sheet={sheet} hex={to} mark="badge">
              <Pill text={badge} y={24} />
            </AtHex>
          )
        );
      })}
      {entry?.flash && (
        <AtHex key={entry.id} sheet={sheet} hex={entry.flash[0]} mark="flash">
          <text class="bm-flash">{entry.flash[1]}</text>
        </AtHex>
      )}
    </g>
  );
}
