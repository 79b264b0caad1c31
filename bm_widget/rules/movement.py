"""Where a unit can go, and its going there."""

from bm_widget.model.actions import Action, action
from bm_widget.model.events import Moved
from bm_widget.model.state import State
from bm_widget.model.units import Piece
from bm_widget.rules.table import Table


def routes(state: State, unit: Piece, steps: int) -> dict[str, tuple[str, ...]]:
    """Each free hex within `steps`, with the hexes entered on a shortest way to it."""
    found: dict[str, tuple[str, ...]] = {}
    frontier = [unit.hex]
    for _ in range(steps):
        reached = []
        for origin in frontier:
            for hex in state.ground.steps(unit.figures.unit_class, origin):
                if hex not in state.occupants and hex not in found:
                    found[hex] = (*found.get(origin, ()), hex)
                    reached.append(hex)
        frontier = reached
    return found


def moves(state: State, unit: Piece, steps: int) -> list[Action]:
    return [action("move", unit.hex, hex) for hex in routes(state, unit, steps)]


def move(table: Table, unit: Piece, target: str, steps: int) -> None:
    table.tell(Moved(unit, routes(table.state, unit, steps)[target]))
    table.state.put(unit.moved_to(target))
