"""Where a unit can go, and its going there."""

from collections.abc import Mapping

from bm_widget.core.actions import Action, action
from bm_widget.core.events import Moved
from bm_widget.core.memo import Memo
from bm_widget.core.units import Piece
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Consequences
from bm_widget.rules.position import Position
from bm_widget.rules.reactions import arrive

# The log keeps every path, and shared ones spare the garbage collector.
_ONE_STEP = Memo[str, tuple[str, ...]](lambda hex: (hex,))


def routes(
    context: RuleContext, unit: Piece, steps: int, heedless: bool = False
) -> dict[str, tuple[str, ...]]:
    """Each free hex within `steps`, with the hexes entered on a shortest way to it.

    No way leads on from a hex that ends a move, so all ways to one hex have the same effect.
    """
    occupants, exits = context.state.occupants, context.state.grid.exits[unit.figures.unit_class]
    found: dict[str, tuple[str, ...]] = {}
    view = Position(context) if context.hooks.stops_move and not heedless else None
    frontier = [unit.hex]
    for step in range(steps):
        reached = []
        for origin in frontier:
            if step and view and view.stops(unit, origin):
                continue
            way = found[origin] if step else ()
            for hex in exits[origin]:
                if hex not in found and hex not in occupants:
                    found[hex] = way + (hex,)  # noqa: RUF005 (unpacking is slower)
                    reached.append(hex)
        frontier = reached
    return found


def stops(context: RuleContext, unit: Piece, hex: str) -> bool:
    return bool(context.hooks.stops_move) and Position(context).stops(unit, hex)


def moves(context: RuleContext, unit: Piece, steps: int) -> Mapping[str, Action]:
    """By the hex moved to."""
    if steps != 1:
        return _longer_moves(context, unit, steps)
    state = context.state
    occupants = state.occupants
    strides = state.grid.strides[unit.figures.unit_class][unit.hex]
    free = strides
    for hex in strides:
        if hex in occupants:
            if free is strides:  # In the open, the ground's own table will do.
                free = strides.copy()
            del free[hex]
    return free


def _longer_moves(context: RuleContext, unit: Piece, steps: int) -> dict[str, Action]:
    return {hex: action("move", unit.hex, hex) for hex in routes(context, unit, steps)}


def end_of(context: RuleContext, unit: Piece, steps: int, target: str, via: str) -> str:
    """Where a unit that set out for `target`, by the hex `via` if given, would come to rest."""
    if via:
        near = via in routes(context, unit, 1)
        onward = routes(context, unit.moved_to(via), steps - 1, heedless=True) if near else {}
        path = (via, *onward[target]) if target in onward else ()
    else:
        path = routes(context, unit, steps, heedless=True).get(target, ())
    return next((hex for hex in path if hex == target or stops(context, unit, hex)), "")


def move(context: RuleContext, unit: Piece, target: str, steps: int) -> Consequences:
    near = steps == 1 or target in context.state.grid.exits[unit.figures.unit_class][unit.hex]
    context.tell(Moved(unit, _ONE_STEP[target] if near else routes(context, unit, steps)[target]))
    context.state.put(unit.moved_to(target))
    return arrive(context, unit, "move") if context.hooks.on_arrival else ()


def walk(context: RuleContext, unit: Piece, path: tuple[str, ...]) -> Piece:
    context.tell(Moved(unit, path))
    context.state.put(moved := unit.moved_to(path[-1]))
    return moved
