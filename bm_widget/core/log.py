"""A list of events, and its table."""

from collections.abc import Sequence
from typing import Any

from bm_widget.core.events import CardTurned, Event, Reported, TurnBegun, fields_of
from bm_widget.core.optional import data_frame
from bm_widget.core.row_list import RowList
from bm_widget.core.units import SIDES, Piece


class Events(RowList[Event]):
    """A list of events, oldest first."""

    # The whole turns that these events come from, after the turn before them. They tell
    # `to_pandas` in which turn each event happened.
    source_turns: Sequence[Sequence[Event]] = ()

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if isinstance(index, slice):
            found.source_turns = self.source_turns or [self]
        return found

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each event, and its turn and side on every row."""
        return data_frame(rows := rows_of(self), columns=None if rows else LOG_COLUMNS)


LOG_COLUMNS = ("kind", "text", "turn", "side")


def rows_of(events: Events) -> list[dict[str, object]]:
    """`side` is the event's own, or its attacker's or unit's; or else that whose turn it is."""
    turns = _turns_in(events) | _turns_in([event for turn in events.source_turns for event in turn])
    rows = []
    for event in events:
        turn, side = turns[id(event)]
        values = (event.kind, str(event), turn, _side_of(event) or side)
        row: dict[str, object] = dict(zip(LOG_COLUMNS, values, strict=True))
        rows.append(row | {name: v for name, v in _columns(event).items() if name not in row})
    return rows


def _turns_in(events: Sequence[Event]) -> dict[int, tuple[int, str | None]]:
    """By each event's id, since equal events recur: the turn last begun, and whose it is."""
    first = next((e for e in events if isinstance(e, CardTurned | TurnBegun)), None)
    turn = first.turn - 1 if first else 0
    side = next(filter(None, map(_side_of, events)), None)
    turns = {}
    for event in events:
        if isinstance(event, CardTurned | TurnBegun):
            turn, side = event.turn, event.side
        turns[id(event)] = turn, side
    return turns


def _side_of(event: Event) -> str | None:
    unit = getattr(event, "attacker", None) or getattr(event, "unit", None)
    side = unit.side if isinstance(unit, Piece) else getattr(event, "side", None)
    return side if side in SIDES else None


def _columns(event: Event) -> dict[str, object]:
    if isinstance(event, Reported):
        return dict(event.details)
    columns: dict[str, object] = {}
    for name, value in fields_of(event, str).items():
        columns[name] = value
        if isinstance(unit := getattr(event, name), Piece):
            columns |= {f"{name}_{part}": getattr(unit, part) for part in ("kind", "side", "hex")}
    return columns
