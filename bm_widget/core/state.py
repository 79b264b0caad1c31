"""The state of a battle. Between turns it is all that there is to know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bm_widget.core import checks
from bm_widget.core.cards import Card
from bm_widget.core.chance import Pile, without
from bm_widget.core.side_names import BOXED_NAMES, SideNames
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import ENEMIES, SIDES, Piece
from bm_widget.core.zones import Zone


@dataclass(frozen=True)
class Outcome:
    """How a battle ended. `winner` is "imperial", "chaos", or None for a draw."""

    winner: str | None
    reason: str = ""
    names: SideNames = field(
        default_factory=lambda: BOXED_NAMES, compare=False, repr=False, kw_only=True
    )

    def __post_init__(self) -> None:
        if self.winner is not None:
            object.__setattr__(self, "winner", checks.one_of(self.winner, SIDES, "side"))
        checks.text(self.reason, "the reason")

    def __str__(self) -> str:
        result = self.names[self.winner].does("win") if self.winner else "A draw"
        return f"{result}: {self.reason.rstrip('.')}." if self.reason else f"{result}."


_NO_INDEX: Any = None


def _no_foes() -> dict[str, set[str]]:
    return {side: set() for side in SIDES}


@dataclass(slots=True)
class State:
    """Every value held here is immutable, except `units`, `occupants` and `foes`."""

    grid: TerrainGrid
    units: dict[int, Piece]  # Those on the board, by id.
    occupants: dict[str, Piece]  # The same, by hex.
    deck: Pile
    played: Pile = ()
    script: Pile = ()  # Cards to be played in order, before the deck.
    turn: int = 0
    notes: Mapping[str, Any] = field(default_factory=dict)  # Each module's own state.
    outcome: Outcome | None = None
    off_board: tuple[Piece, ...] = ()
    zones: Mapping[str, Zone] = field(default_factory=dict)
    step: str = ""  # The step of setting up, until that is over.
    card: Card | None = None  # None between turns.
    # By side: the hexes of its enemy's units.
    foes: dict[str, set[str]] = field(default_factory=_no_foes)
    # What `ids_of` has found since a unit last entered the board. No copy shares it.
    _ids_by_card: dict[str, tuple[int, ...]] | None = field(default=None, compare=False, repr=False)

    def compact_copy(self) -> "State":
        """A copy for the history, without `occupants` and `foes`. Its `copy` rebuilds them."""
        return self._with(self.units.copy(), _NO_INDEX, _NO_INDEX)

    def shallow_copy(self) -> "State":
        """A copy that shares `units`, `occupants` and `foes`, so its units must not be changed."""
        return self._with(self.units, self.occupants, self.foes)

    def copy(self) -> "State":
        if self.foes is not _NO_INDEX:
            foes = {side: hexes.copy() for side, hexes in self.foes.items()}
            return self._with(self.units.copy(), self.occupants.copy(), foes)
        state = self._with({}, {}, _no_foes())
        for unit in self.units.values():
            state.put(unit)
        return state

    def become(self, other: "State") -> None:
        """Change into a copy of `other` in place, for rules that are running and hold this one."""
        self.grid, self.zones, self.notes = other.grid, other.zones, other.notes
        self.units, self.occupants = other.units.copy(), other.occupants.copy()
        self.foes = {side: hexes.copy() for side, hexes in other.foes.items()}
        self.deck, self.played, self.script = other.deck, other.played, other.script
        self.turn, self.step, self.card = other.turn, other.step, other.card
        self.off_board, self.outcome, self._ids_by_card = other.off_board, other.outcome, None

    def _with(
        self, units: dict[int, Piece], occupants: dict[str, Piece], foes: dict[str, set[str]]
    ) -> "State":
        return State(
            self.grid,
            units,
            occupants,
            self.deck,
            self.played,
            self.script,
            self.turn,
            self.notes,
            self.outcome,
            self.off_board,
            self.zones,
            self.step,
            self.card,
            foes,
        )

    def living(self) -> list[Piece]:
        return [*self.units.values(), *self.off_board]

    def waiting(self, side: str) -> list[Piece]:
        """The side's units that are off the board."""
        return [unit for unit in self.off_board if unit.side == side]

    def ids_of(self, card: Card) -> tuple[int, ...]:
        """The units on the board that the card commands, in the army's order."""
        if self._ids_by_card is None:
            self._ids_by_card = {}
        if (ids := self._ids_by_card.get(card.text)) is None:
            kinds, side = card.commands, card.side
            found = [
                u.id for u in self.units.values() if u.figures.name in kinds and u.side == side
            ]
            ids = self._ids_by_card[card.text] = tuple(found)
        return ids

    def put(self, unit: Piece) -> None:
        """Add a unit, or replace the one with its id."""
        if not unit.hex:
            self.off_board = tuple(unit if old.id == unit.id else old for old in self.off_board)
            return
        own_hexes = self.foes[ENEMIES[unit.side]]
        if earlier := self.units.get(unit.id):
            del self.occupants[earlier.hex]
            own_hexes.remove(earlier.hex)
        else:
            self._ids_by_card = None
        self.units[unit.id] = self.occupants[unit.hex] = unit
        own_hexes.add(unit.hex)

    def remove(self, unit: Piece) -> None:
        if unit.hex:
            del self.units[unit.id], self.occupants[unit.hex]
            self.foes[ENEMIES[unit.side]].remove(unit.hex)
            for card, ids in (remembered := self._ids_by_card or {}).items():
                if unit.id in ids:
                    remembered[card] = without(ids, unit.id)
        else:
            self.off_board = tuple(other for other in self.off_board if other.id != unit.id)
