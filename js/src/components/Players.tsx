// Each side's number of units, and who plays it.

import type { Session } from "../state/session";
import { playerName, sideName } from "../text";

export function UnitCount({ session, side }: { session: Session; side: string }) {
  const { waiting } = session.animation.lastPlayed;
  const { armies } = session.animation.frame;
  return (
    <span
      class="bm-army"
      title={`${sideName(session.sheet, side)} units left, ${waiting[side]} of them off the board`}
    >
      {armies[side]}
    </span>
  );
}

export function Players({ session }: { session: Session }) {
  const { seats, players, changeableSeats } = session.live;
  return (
    <div class="bm-players">
      {Object.entries(seats).map(([side, seat]) => (
        <label key={side} data-side={side}>
          <UnitCount session={session} side={side} />
          <select
            class="bm-select"
            aria-label={`Who plays ${sideName(session.sheet, side)}`}
            title={`Who plays ${sideName(session.sheet, side)}`}
            value={seat}
            disabled={!changeableSeats.includes(side)}
            onChange={(event) =>
              session.command({ type: "seat", side, seat: event.currentTarget.value })
            }
          >
            {[...new Set([...players, seat])].map((player) => (
              <option key={player} value={player}>
                {playerName(player)}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
