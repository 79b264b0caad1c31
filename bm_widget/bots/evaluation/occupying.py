"""Getting units into the area that decides the battle at its turn limit, such as a castle."""

from functools import lru_cache

from bm_widget.bots.evaluation.paths import steps_from
from bm_widget.bots.evaluation.values import Destination, Evaluator
from bm_widget.core.distance_field import DistanceField
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import Mobility, Piece
from bm_widget.rules.unit_decision import UnitActions


def is_due(evaluator: Evaluator, unit: Piece) -> bool:
    """Whether so few turns are left that the unit should go into the area, or stay in it."""
    steps = _steps_to(evaluator.state.grid, unit.figures.mobility, evaluator.area)[unit.hex]
    if steps is None or not evaluator.time_is_short(steps):
        return False
    turns = (evaluator.context.scenario.turn_limit or 0) - evaluator.state.turn + 1
    return bool(steps <= 2 * turns)  # From further off, not even double moves would get it there.


def way_in(evaluator: Evaluator, unit: Piece) -> Destination | None:
    """The area's nearest free hex. A unit inside goes further in, to leave room at the entrance."""
    state, area = evaluator.state, evaluator.area
    if not area:
        return None
    if unit.hex not in area:
        for steps, ring in steps_from(evaluator, unit).outwards():
            for hex in ring:
                if hex in area and hex not in state.occupants:
                    return Destination(steps, hex, 0, "occupy")
        return None
    mobility = unit.figures.mobility
    depths = _steps_to(state.grid, mobility, frozenset(state.grid.map) - area)
    if depths[unit.hex] and any(
        friend.side == unit.side and friend.hex not in area for friend in state.units.values()
    ):
        for hex in state.grid.exits[mobility][unit.hex]:
            if hex not in state.occupants and depths[hex] > depths[unit.hex]:
                return Destination(1, hex, 0, "make room")
    return None


def staying_in(evaluator: Evaluator, unit_actions: UnitActions) -> UnitActions:
    """The unit's actions, without those that would take it out of the area too late to return."""
    unit, moves, attacks = unit_actions
    if not evaluator.counts_at_limit(unit):
        return unit_actions
    return unit, {hex: move for hex, move in moves.items() if hex in evaluator.area}, attacks


@lru_cache(maxsize=64)
def _steps_to(grid: TerrainGrid, mobility: Mobility, hexes: frozenset[str]) -> DistanceField:
    unit_class = mobility if isinstance(mobility, str) else mobility.unit_class
    open_hexes = (hex for hex in sorted(hexes) if grid.admits(unit_class, hex))
    return DistanceField(grid.exits[mobility], open_hexes)
