"""A unit's path to its destination. Each step of a path is one whole move, however many hexes."""

from collections.abc import Collection, Mapping
from heapq import heappop, heappush
from math import inf

from bm_widget.bots.evaluation.values import Destination, Evaluator
from bm_widget.core.distance_field import DistanceField
from bm_widget.core.hexes import distance
from bm_widget.core.memo import Memo
from bm_widget.core.state import State
from bm_widget.core.units import Piece, SpecialMove
from bm_widget.rules.context import RuleContext
from bm_widget.rules.movement import routes

# A unit in the way may yet move on, so a path goes only this many steps further to avoid it.
DETOUR = 2


def moves_specially(context: RuleContext, unit: Piece) -> bool:
    """Whether the unit's move may be anything but a step to a neighbour."""
    return type(unit.figures.mobility) is SpecialMove or bool(context.hooks.destinations)


def exits_of(evaluator: Evaluator, unit: Piece) -> Mapping[str, tuple[str, ...]]:
    """By hex: where one move would take the unit. Only a module's moves allow for other units."""
    context, known = evaluator.context, evaluator.module_exits
    if not context.hooks.destinations:
        return context.state.grid.exits[unit.figures.mobility]
    if unit.id not in known:
        known[unit.id] = Memo(
            lambda hex: (*routes(context, unit.moved_to(hex), unit.figures.move),)
        )
    return known[unit.id]


def steps_from(evaluator: Evaluator, unit: Piece) -> DistanceField:
    """The steps from the unit to each hex."""
    if evaluator.context.hooks.destinations:
        return DistanceField(exits_of(evaluator, unit), [unit.hex])
    return evaluator.state.grid.distances_to(unit.figures.mobility, unit.hex, 0)


def next_hex(
    evaluator: Evaluator, unit: Piece, to: Destination, path: list[str], moves: Collection[str]
) -> str:
    """The one of the `moves` that goes furthest towards the destination, or "" if none helps."""
    for hex in reversed(path):
        if hex in moves:
            # Far from the end of a direct path, a short move may be as few steps as a long one.
            is_far = unit.figures.move > 1 and len(path) == to.steps > 2
            if is_far and not evaluator.context.hooks.destinations:
                return _nearest(evaluator, unit, to, moves)
            return hex
    if not moves_specially(evaluator.context, unit):
        return ""
    # A long move can be blocked half-way, which the path does not allow for.
    nearest = _nearest(evaluator, unit, to, [unit.hex, *moves])
    return "" if nearest == unit.hex else nearest


def _nearest(evaluator: Evaluator, unit: Piece, to: Destination, hexes: Collection[str]) -> str:
    distances = evaluator.state.grid.distances_to(unit.figures.mobility, to.hex, to.reach)

    def still_to_go(hex: str) -> tuple[float, int]:
        return inf if distances[hex] is None else distances[hex], distance(hex, to.hex)

    return min(hexes, key=still_to_go)


def path_to(evaluator: Evaluator, unit: Piece, to: Destination) -> list[str]:
    """The cheapest path. The direct one is tried first, since usually no unit is in the way."""
    if evaluator.context.hooks.destinations and (found := _module_path(evaluator, unit, to)):
        return found
    state = evaluator.state
    distances = state.grid.distances_to(unit.figures.mobility, to.hex, to.reach)
    here, path = unit.hex, []
    for _ in range(to.steps):
        for hex in distances.nearer[here]:
            if hex not in state.occupants or (hex == to.hex and not to.reach):
                path.append(here := hex)
                break
        else:
            return _path_around(state, unit, to, distances)
    return path


def _path_around(state: State, unit: Piece, to: Destination, distances: DistanceField) -> list[str]:
    """A* search, with the distance over empty terrain as the estimate."""
    occupants, exits, seen = state.occupants, state.grid.exits[unit.figures.mobility], set()
    queue: list[tuple[float, int, tuple[str, ...]]] = [(to.steps, to.steps, (unit.hex,))]
    while queue:
        estimate, left, path = heappop(queue)
        if (here := path[-1]) in seen:
            continue
        if left == 0 and (to.reach == 0 or here not in occupants):
            return [*path[1:]]
        seen.add(here)
        cost = estimate - left + 1
        for hex in exits[here]:
            if hex in seen:
                continue
            left = distances[hex]
            # No detour can avoid a unit on the destination itself, so that one only breaks ties.
            detour = 0 if hex not in occupants else DETOUR if left or to.reach else 0.5
            heappush(queue, (cost + left + detour, left, (*path, hex)))
    return []


def _module_path(evaluator: Evaluator, unit: Piece, to: Destination) -> list[str]:
    """A module's moves may go one way only, so this search starts from the unit."""
    exits, field = exits_of(evaluator, unit), steps_from(evaluator, unit)
    for steps, ring in field.outwards():
        if path := [hex for hex in ring if distance(hex, to.hex) <= to.reach][:1]:
            for earlier in range(steps - 1, 0, -1):
                path.insert(0, next(h for h in field.ring(earlier) if path[0] in exits[h]))
            return path if steps else []
    return []
