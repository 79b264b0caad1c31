"""Where a unit with nothing to attack should go, and its way there."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from bm_widget.bots.worth import Appraiser
from bm_widget.model.ground import Ground
from bm_widget.model.memo import Memo
from bm_widget.model.state import State
from bm_widget.model.units import Piece, is_fixture
from bm_widget.model.walks import Walks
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


def duty(appraiser: Appraiser, unit: Piece) -> Destination | None:
    """The hex that the unit is to hold or to visit, if any."""
    for hex in appraiser.posts:
        if appraiser.garrison(hex) == unit.id:
            return Destination(appraiser.steps_to(unit, hex) or 0, hex, 0, "hold")
    if appraiser.visits and unit.id in appraiser.errands:
        steps, goal = appraiser.errands[unit.id]
        return Destination(steps, goal.hex, 0, "visit", goal)
    return None


def prize(appraiser: Appraiser, unit: Piece) -> Destination | None:
    """The nearest hex that would win the battle."""
    best = None
    for hex in appraiser.prizes:
        steps = appraiser.steps_to(unit, hex)
        if steps is not None and (best is None or steps < best.steps):
            best = Destination(steps, hex, 0, "take")
    return best


def quarry(appraiser: Appraiser, unit: Piece, objective: Destination | None) -> Destination | None:
    """The nearest enemy, unless the `objective` draws the unit more."""
    if appraiser.table.hooks.changes_targets:
        enemy = _vantage(appraiser, unit)
    else:
        enemy = _nearest_enemy(appraiser.table.state, unit)
    if enemy and objective:
        return objective if objective.steps - OBJECTIVE_PULL <= enemy.steps else enemy
    return enemy or objective


def destination(appraiser: Appraiser, unit: Piece) -> Destination | None:
    """A goal of its side or else the nearest enemy; None if the terrain allows neither."""
    return duty(appraiser, unit) or quarry(appraiser, unit, prize(appraiser, unit))


def _nearest_enemy(state: State, unit: Piece) -> Destination | None:
    """The one that it could attack soonest; of equals, the first in the army's order."""
    reach, foes, steps = unit.figures.range, state.foes[unit.side], 0
    horizons = _horizons(state.ground, unit.figures.unit_class, unit.hex, reach)
    while not (near := foes & horizons[steps]):
        if not horizons[steps]:
            return None
        steps += 1
    if len(near) > 1:
        near = {next(other.hex for other in state.units.values() if other.hex in near)}
    return Destination(steps, near.pop(), reach, "fight")


@lru_cache(maxsize=4096)
def _horizons(ground: Ground, unit_class: str, hex: str, reach: int) -> Memo[int, frozenset[str]]:
    """The hexes that are in range after each number of steps."""
    walks, around = ground.walks_to(unit_class, hex, 0), ground.discs[reach]
    return Memo(lambda steps: frozenset().union(*map(around.__getitem__, walks.ring(steps))))


def _vantage(appraiser: Appraiser, unit: Piece) -> Destination | None:
    """The nearest hex to attack from, where being in range is not enough. A free one if any is."""
    table, state = appraiser.table, appraiser.table.state
    targets = (*enemies(state, unit.side), *fixtures(table, unit.side))
    foes = {foe.hex: foe for foe in targets if foe.figures.points or not is_fixture(foe)}
    everywhere = unit.figures.unit_class == "cannon"
    around = state.ground.discs[unit.figures.range]
    taken = None
    for steps, ring in state.ground.walks_to(unit.figures.unit_class, unit.hex, 0).outwards():
        if taken and steps > taken.steps + PATIENCE:
            break
        for hex in ring:
            free = hex == unit.hex or hex not in state.occupants
            near = foes.keys() if everywhere else foes.keys() & around[hex]
            if (
                near
                and (free or not taken)
                and any(
                    h != hex and not objection(table, unit.moved_to(hex), foes[h]) for h in near
                )
            ):
                taken = Destination(steps, hex, 0, "close")
                if free:
                    return taken
    return taken


def is_in_the_way(appraiser: Appraiser, unit: Piece, way: list[str]) -> bool:
    """Whether a friend stands on the unit's next hex and is waiting for the unit's own."""
    state = appraiser.table.state
    friend = state.occupants.get(way[0]) if way else None
    place = friend and friend.side == unit.side and destination(appraiser, friend)
    return bool(friend and place and way_to(state, friend, place)[:1] == [unit.hex])


def way_to(state: State, unit: Piece, place: Destination) -> list[str]:
    """The cheapest hexes to walk. Most often they lead straight there, with no one in the way."""
    walks = state.ground.walks_to(unit.figures.unit_class, place.hex, place.reach)
    occupants, hex, way = state.occupants, unit.hex, []
    for _ in range(place.steps):
        for hex in walks.nearer[hex]:  # noqa: B020
            if hex not in occupants:
                way.append(hex)
                break
        else:
            return _way_round(state, unit, place, walks)
    return way


def _way_round(state: State, unit: Piece, place: Destination, walks: Walks) -> list[str]:
    """A*, with the terrain's own distances as the estimate."""
    exits, occupants = state.ground.exits[unit.figures.unit_class], state.occupants
    queue: list[tuple[int, int, int, list[str]]] = [(place.steps, place.steps, 0, [unit.hex])]
    seen = set()
    while queue:
        _, left, cost, path = heappop(queue)
        here = path[-1]
        if left == 0 and (place.reach == 0 or here not in occupants):
            return path[1:]
        if here in seen:
            continue
        seen.add(here)
        for hex in exits[here]:
            if hex not in seen:
                paid, left = cost + (1 + DETOUR if hex in occupants else 1), walks[hex]
                heappush(queue, (paid + left, left, paid, [*path, hex]))
    return []
