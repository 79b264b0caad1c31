"""Where a unit with nothing to attack should go, and its way there."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from bm_widget.bots.worth import Appraiser
from bm_widget.model.hexes import distance
from bm_widget.model.state import State
from bm_widget.model.units import Piece
from bm_widget.rules.combat import enemies
from bm_widget.rules.reader import fixtures, objection
from bm_widget.rules.terms import Goal

# A unit in the way may yet move on, so it is worth a short detour and no more.
DETOUR = 2
# An objective wins the battle, so it draws a unit from this much further away than an enemy.
OBJECTIVE_PULL = 3
# A unit goes this much further for a free hex to attack from, rather than queue for a taken one.
PATIENCE = 4


class Destination(NamedTuple):
    steps: int
    hex: str
    reach: int
    purpose: str
    errand: Goal | None = None


def destination(appraiser: Appraiser, unit: Piece) -> Destination | None:
    """A goal of its side or else the nearest enemy; None if the terrain allows neither."""
    state, figures = appraiser.table.state, unit.figures

    def way(hex: str, reach: int, purpose: str) -> list[Destination]:
        steps = state.ground.walks_to(figures.unit_class, hex, reach).get(unit.hex)
        return [] if steps is None else [Destination(steps, hex, reach, purpose)]

    places = []
    for goal in appraiser.goals:
        if goal.purpose == "take":
            places += way(goal.hex, 0, "take")
        elif _garrison(appraiser, goal.hex) == unit:
            return way(goal.hex, 0, "hold")[0]
    if appraiser.visits and unit.id in appraiser.errands:
        steps, goal = appraiser.errands[unit.id]
        return Destination(steps, goal.hex, 0, "visit", goal)
    if appraiser.table.hooks["attack_refusal"]:
        places += _vantage(appraiser, unit)
    else:
        for enemy in enemies(state, unit.side):
            places += way(enemy.hex, figures.range, "fight")
    return min(
        places,
        key=lambda place: place.steps - OBJECTIVE_PULL * (place.purpose == "take"),
        default=None,
    )


def _vantage(appraiser: Appraiser, unit: Piece) -> list[Destination]:
    """The nearest hex to attack from, where being in range is not enough. A free one if any is."""
    table, state = appraiser.table, appraiser.table.state
    foes = [
        *enemies(state, unit.side),
        *(t for t in fixtures(table, unit.side) if t.figures.points),
    ]
    reach = inf if unit.figures.unit_class == "cannon" else unit.figures.range
    taken: list[Destination] = []
    for hex, steps in state.ground.walks_to(unit.figures.unit_class, unit.hex, 0).items():
        if taken and steps > taken[0].steps + PATIENCE:
            break
        near = (foe for foe in foes if 0 < distance(hex, foe.hex) <= reach)
        if any(not objection(table, unit.moved_to(hex), foe) for foe in near):
            place = Destination(steps, hex, 0, "close")
            if hex == unit.hex or hex not in state.occupants:
                return [place]
            taken.append(place)
    return taken[:1]


def _garrison(appraiser: Appraiser, hex: str) -> Piece | None:
    """The friend nearest a hex that must be held, while any enemy could come for it."""
    state = appraiser.table.state
    posts = {goal.hex for goal in appraiser.goals}
    friends, threatened = [], False
    for unit in state.units.values():
        steps = appraiser.steps_to(unit, hex)
        if steps is None or (unit.hex in posts and unit.hex != hex):
            continue
        if unit.side == appraiser.side:
            friends.append((steps, unit.id, unit))
        else:
            threatened = True
    return min(friends)[2] if friends and threatened else None


def is_in_the_way(appraiser: Appraiser, unit: Piece, way: list[str]) -> bool:
    """Whether a friend stands on the unit's next hex and is waiting for the unit's own."""
    state = appraiser.table.state
    friend = state.occupants.get(way[0]) if way else None
    place = friend and friend.side == unit.side and destination(appraiser, friend)
    return bool(friend and place and way_to(state, friend, place)[:1] == [unit.hex])


def way_to(state: State, unit: Piece, place: Destination) -> list[str]:
    """The cheapest hexes to walk, by A* with the terrain's own distances as the estimate."""
    unit_class = unit.figures.unit_class
    walks = state.ground.walks_to(unit_class, place.hex, place.reach)
    queue: list[tuple[int, int, int, list[str]]] = [(place.steps, place.steps, 0, [unit.hex])]
    seen = set()
    while queue:
        _, left, cost, path = heappop(queue)
        if left == 0 and (place.reach == 0 or len(path) == 1 or path[-1] not in state.occupants):
            return path[1:]
        if path[-1] in seen:
            continue
        seen.add(path[-1])
        for hex in state.ground.steps(unit_class, path[-1]):
            if hex not in seen:
                paid = cost + 1 + DETOUR * (hex in state.occupants)
                heappush(queue, (paid + walks[hex], walks[hex], paid, [*path, hex]))
    return []
