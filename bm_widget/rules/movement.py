"""Where a unit can move, and the move itself."""

from collections.abc import Mapping

from bm_widget.core import checks
from bm_widget.core.actions import Action, action
from bm_widget.core.events import Moved
from bm_widget.core.hexes import reading_order
from bm_widget.core.maps import Map, read_hex
from bm_widget.core.units import Piece
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Consequences
from bm_widget.rules.hooks import Module
from bm_widget.rules.position import Position
from bm_widget.rules.reactions import arrive


def routes(context: RuleContext, unit: Piece, steps: int) -> dict[str, tuple[str, ...]]:
    """Each hex where one move of up to `steps` may end, with the hexes on a shortest route.

    No route goes on past a hex that ends a move, so all routes to one hex have the same effect.
    """
    view, state = Position(context), context.state
    found = view.routes(unit, steps)
    for module in context.hooks.destinations if steps else ():
        given = module.destinations(view, unit, [*found], steps)
        if given is not None:
            found = {
                hex: found.get(hex, (hex,))
                for hex in _hexes_from(module, given, state.grid.map)
                if hex not in state.occupants and view.admits(hex, unit)
            }
    return found


def _hexes_from(module: Module, given: object, map: Map) -> list[str]:
    """In reading order, since the order of a set would change the play from run to run."""
    try:
        listed = given if isinstance(given, Mapping) else checks.sequence(given, "the hexes")
        hexes = {read_hex(hex, map) for hex in listed}
    except ValueError as error:
        raise ValueError(f"The module {module.name!r}, destinations: {error}") from None
    return sorted(hexes, key=reading_order)


def stops(context: RuleContext, unit: Piece, hex: str) -> bool:
    """Whether a move by this unit ends when it enters the hex."""
    return bool(context.hooks.stops_move) and Position(context).stops(unit, hex)


def moves(context: RuleContext, unit: Piece, steps: int) -> Mapping[str, Action]:
    """The unit's moves of up to `steps`, by the hex moved to."""
    if steps != 1 or unit.figures.flying or context.hooks.destinations:
        return _searched_moves(context, unit, steps)
    occupants = context.state.occupants
    adjacent = context.state.grid.move_actions[unit.figures.unit_class][unit.hex]
    free = adjacent  # The grid's own table, which is copied only if a unit is in the way.
    for hex in adjacent:
        if hex in occupants:
            if free is adjacent:
                free = adjacent.copy()
            del free[hex]
    return free


def _searched_moves(context: RuleContext, unit: Piece, steps: int) -> dict[str, Action]:
    origin = unit.hex
    return {hex: action("move", origin, hex) for hex in routes(context, unit, steps)}


def end_of_move(context: RuleContext, unit: Piece, steps: int, target: str, via: str) -> str:
    """Where a move to `target`, through `via` if given, would stop. Empty if there is no route."""
    grid, occupied = context.state.grid, context.state.occupants
    if unit.figures.flying:  # Its route makes no difference.
        return target
    if via:
        near = via in grid.routes(unit, 1, occupied)
        onward = grid.routes(unit.moved_to(via), steps - 1, occupied) if near else {}
        path = (via, *onward[target]) if target in onward else ()
    else:
        path = grid.routes(unit, steps, occupied).get(target, ())
    return next((hex for hex in path if hex == target or stops(context, unit, hex)), "")


def move(context: RuleContext, unit: Piece, target: str, steps: int) -> Consequences:
    """Play a move that was on offer, and let the modules react to it."""
    near = steps == 1 or target in context.state.grid.exits[unit.figures.unit_class][unit.hex]
    context.tell(Moved(unit, (target,) if near else routes(context, unit, steps)[target]))
    context.state.put(unit.moved_to(target))
    return arrive(context, unit, "move") if context.hooks.on_arrival else ()
