"""What is kept of the Guards, and what follows from it."""

from collections.abc import Mapping
from typing import NamedTuple

from bm_widget.kit import Hex, Piece, Position, Side
from bm_widget.modules.ruin_guards.state import SUPPLY, WEEK, Artefacts, Curses


class Notes(NamedTuple):
    guards: Hex | None  # None until they arrive.
    ruins: Hex | None
    day: int  # The days that have ended.
    artefacts: Mapping[int, Artefacts]  # By the bearer's id. Those of the dead do not count.
    curses: Curses  # The Battle cards that each side has still to lose.
    met: Mapping[Side, int]  # The day of each side's last encounter.
    raided: Mapping[Side, int]  # The week of its last raid.

    @property
    def week(self) -> int:
        return self.day // WEEK + 1

    def bearers(self, view: Position, side: str | None = None) -> list[Piece]:
        return [unit for unit in view.living(side) if self.artefacts.get(unit.id)]

    def supply(self, view: Position) -> int:
        return SUPPLY - sum([count for id, count in self.artefacts.items() if view.unit(id)])

    def is_stocked(self, view: Position) -> bool:
        """The dead give theirs back, but they need be looked for only once all have been won."""
        return sum(self.artefacts.values()) < SUPPLY or self.supply(view) > 0

    def with_artefact(self, unit: Piece, change: int) -> "Notes":
        return self._replace(
            artefacts={**self.artefacts, unit.id: self.artefacts.get(unit.id, 0) + change}
        )
