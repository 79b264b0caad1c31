"""What a scenario may set for the Guards (`Opening`), and the module's state in play (`Notes`)."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.kit import Between, Hex, Piece, Position, Side, UnitName

DAY = 2  # Turns.
WEEK = 7  # Days.
ARTEFACT_COUNT = 5

Artefacts = Annotated[int, Between(0, ARTEFACT_COUNT)]
Curses = Mapping[Side, Annotated[int, Between(0, 10_000)]]


class Opening(NamedTuple):
    ruins: Hex | None = None
    stormgates: tuple[Hex, ...] = ()
    guards: Hex | None = None
    week: Annotated[int, Between(1, 1000)] | None = None
    artefacts: Mapping[UnitName, Artefacts] = MappingProxyType({})
    curses: Curses = MappingProxyType({})
    elapsed: Annotated[int, Between(0, DAY * WEEK - 1)] = 0  # Turns already played in that week.
    met: tuple[Side, ...] = ()  # The sides that have had the day's encounter.
    raided: tuple[Side, ...] = ()  # The sides that have made the week's raid.


class Notes(NamedTuple):
    guards: Hex | None  # None until they arrive.
    ruins: Hex | None
    day: int  # The days that have ended.
    artefacts: Mapping[int, Artefacts]  # By the bearer's id. A destroyed unit's do not count.
    curses: Curses  # The turns that each side has still to lose.
    met: Mapping[Side, int]  # The day of each side's last encounter.
    raided: Mapping[Side, int]  # The week of its last raid.

    @property
    def week(self) -> int:
        return self.day // WEEK + 1

    def bearers(self, view: Position, side: str | None = None) -> list[Piece]:
        return [unit for unit in view.living(side) if self.artefacts.get(unit.id)]

    def supply(self, view: Position) -> int:
        """The artefacts left to be won. A destroyed unit's return to the supply."""
        return ARTEFACT_COUNT - sum(count for id, count in self.artefacts.items() if view.unit(id))

    def with_artefact(self, unit: Piece, change: int) -> "Notes":
        return self._replace(
            artefacts={**self.artefacts, unit.id: self.artefacts.get(unit.id, 0) + change}
        )
