"""Where a unit can move, and the move itself."""

from collections.abc import Mapping

from bm_widget.core.actions import Action, action
from bm_widget.core.events import Moved
from bm_widget.core.units import Piece
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Consequences
from bm_widget.rules.position import Position
from bm_widget.rules.reactions import arrive


def routes(
    context: RuleContext, unit: Piece, steps: int, ignore_stops: bool = False
) -> dict[str, tuple[str, ...]]:
    """Each free hex within `steps`, with the hexes entered on a shortest route to it.

    No route goes on past a hex that ends a move, so all routes to one hex have the same effect.
    """
    occupants, exits = context.state.occupants, context.state.grid.exits[unit.figures.unit_class]
    found: dict[str, tuple[str, ...]] = {}
    may_stop = context.hooks.stops_move and not ignore_stops
    frontier = [unit.hex]
    for step in range(steps):
        reached = []
        for origin in frontier:
            if step and may_stop and stops(context, unit, origin):
                continue
            route = found[origin] if step else ()
            for hex in exits[origin]:
                if hex not in found and hex not in occupants:
                    found[hex] = (*route, hex)
                    reached.append(hex)
        frontier = reached
    return found


def stops(context: RuleContext, unit: Piece, hex: str) -> bool:
    """Whether a move by this unit ends when it enters the hex."""
    return bool(context.hooks.stops_move) and Position(context).stops(unit, hex)


def moves(context: RuleContext, unit: Piece, steps: int) -> Mapping[str, Action]:
    """The unit's moves of up to `steps`, by the hex moved to."""
    if steps != 1:
        return _longer_moves(context, unit, steps)
    occupants = context.state.occupants
    adjacent = context.state.grid.move_actions[unit.figures.unit_class][unit.hex]
    free = adjacent  # The grid's own table, which is copied only if a unit is in the way.
    for hex in adjacent:
        if hex in occupants:
            if free is adjacent:
                free = adjacent.copy()
            del free[hex]
    return free


def _longer_moves(context: RuleContext, unit: Piece, steps: int) -> dict[str, Action]:
    origin = unit.hex
    return {hex: action("move", origin, hex) for hex in routes(context, unit, steps)}


def end_of_move(context: RuleContext, unit: Piece, steps: int, target: str, via: str) -> str:
    """Where a move to `target`, through `via` if given, would stop. Empty if there is no route."""
    if via:
        near = via in routes(context, unit, 1)
        onward = routes(context, unit.moved_to(via), steps - 1, ignore_stops=True) if near else {}
        path = (via, *onward[target]) if target in onward else ()
    else:
        path = routes(context, unit, steps, ignore_stops=True).get(target, ())
    return next((hex for hex in path if hex == target or stops(context, unit, hex)), "")


def move(context: RuleContext, unit: Piece, target: str, steps: int) -> Consequences:
    """Play a move that was on offer, and let the modules react to it."""
    near = steps == 1 or target in context.state.grid.exits[unit.figures.unit_class][unit.hex]
    context.tell(Moved(unit, (target,) if near else routes(context, unit, steps)[target]))
    context.state.put(unit.moved_to(target))
    return arrive(context, unit, "move") if context.hooks.on_arrival else ()


def walk(context: RuleContext, unit: Piece, path: tuple[str, ...]) -> Piece:
    """Log the path and put the unit at its end, with no check and no reaction."""
    context.tell(Moved(unit, path))
    context.state.put(moved := unit.moved_to(path[-1]))
    return moved
