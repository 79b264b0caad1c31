"""Where a unit with nothing to attack should go, and its way there."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from operator import attrgetter, itemgetter

from bm_widget.bots.evaluation.values import Destination, Evaluator
from bm_widget.core.distance_field import DistanceField
from bm_widget.core.memo import Memo
from bm_widget.core.state import State
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import ENEMIES, Piece, is_fixture
from bm_widget.rules.combat import enemies
from bm_widget.rules.hook_types import Goal
from bm_widget.rules.position import attack_veto, fixtures

# A unit in the way may yet move on, so it is worth a short detour and no more.
DETOUR = 2
# An objective wins the battle, so it draws a unit from this much further away than an enemy.
OBJECTIVE_PULL = 3
# A unit goes this much further for a free hex to attack from, rather than queue for a taken one.
PATIENCE = 4
# A goal that draws units from no further than this is often out of everyone's reach.
NEAR_ERRAND = 6

Hexes = tuple[str, ...]
# The steps, the goal's index and the unit's id, after one number that sorts as those three do.
Pairing = tuple[float, int, int, int]
_RANK, _PLACE = itemgetter(0), attrgetter("hex", "within")


def duties(evaluator: Evaluator) -> Mapping[int, Destination]:
    """By unit: the hex that it is to hold or to visit."""
    if evaluator.duties is None:
        visits = evaluator.goals()["visit"]
        evaluator.duties = assigned = _errands(evaluator, visits) if visits else {}
        for hex in evaluator.stakes.posts[::-1]:
            if nearest := _garrison(evaluator, hex):
                assigned[nearest[1]] = Destination(nearest[0], hex, 0, "hold")
    return evaluator.duties


def _garrison(evaluator: Evaluator, hex: str) -> tuple[int, int] | None:
    """The steps and id of the friend nearest a hex to be held, while any enemy could come."""
    side, occupants = evaluator.side, evaluator.state.occupants
    busy, walks = evaluator.stakes.hexes, evaluator.stakes.walks[hex]
    for foe in evaluator.state.foes[side]:
        free = foe == hex or foe not in busy
        if free and walks[occupants[foe].figures.unit_class][foe] is not None:
            break
    else:
        return None
    if (there := occupants.get(hex)) and there.side == side:
        return 0, there.id
    friends = [
        (steps, occupants[friend].id)
        for friend in evaluator.state.foes[ENEMIES[side]] - busy
        if (steps := walks[occupants[friend].figures.unit_class][friend]) is not None
    ]
    return min(friends) if friends else None


def _errands(evaluator: Evaluator, visits: Sequence[Goal]) -> dict[int, Destination]:
    """Each goal gets one unit, and the nearest pairs go first."""
    state, pairs = evaluator.state, []
    units, occupants, friends = state.units, state.occupants, state.foes[ENEMIES[evaluator.side]]
    around, stride = state.grid.around, 1 + state.grid.has_bridges
    visits = [
        goal
        for goal in visits
        if goal.within > NEAR_ERRAND
        or not friends.isdisjoint(around[goal.within * stride][goal.hex])
    ]
    near = _near_places(state.grid, *map(_PLACE, visits))
    for hex in friends:
        unit = occupants[hex]
        pairs += near[unit.figures.unit_class, hex, unit.id]
    pairs.sort(key=_RANK)
    errands: dict[int, Destination] = {}
    unserved: list[Goal | None] = [*visits]
    wanted = min(len(visits), len(friends))
    for _, steps, index, id in pairs:
        goal = unserved[index]
        if goal and id not in errands and (goal.suits is None or goal.suits(units[id])):
            errands[id], unserved[index] = Destination(steps, goal.hex, 0, "visit", goal), None
            if len(errands) == wanted:
                break
    return errands


@lru_cache(maxsize=128)
def _near_places(
    grid: TerrainGrid, *places: tuple[str, int]
) -> Mapping[tuple[str, str, int], list[Pairing]]:
    """By a unit's class, hex and id: its pairing with each place in reach."""

    def in_reach(unit: tuple[str, str, int]) -> list[Pairing]:
        unit_class, origin, id = unit
        walks, tie_break = grid.walks_to(unit_class, origin, 0), id / (id + 1)
        return [
            (steps * len(places) + index + tie_break, steps, index, id)
            for index, (hex, within) in enumerate(places)
            if (steps := walks[hex]) is not None and steps <= within
        ]

    return Memo(in_reach)


def destination(evaluator: Evaluator, unit: Piece) -> Destination | None:
    """A goal of its side or else the nearest enemy; None if the terrain allows neither."""
    return duties(evaluator).get(unit.id) or target_for(evaluator, unit)


def target_for(evaluator: Evaluator, unit: Piece) -> Destination | None:
    """The nearest enemy, unless a hex that wins the battle draws the unit more."""
    prize = evaluator.stakes.prize[unit.figures.unit_class][unit.hex]
    if evaluator.context.hooks.changes_targets:
        enemy = _vantage(evaluator, unit)
    else:
        enemy = _nearest_enemy(evaluator.state, unit)
    if enemy and prize:
        return prize if prize.steps - OBJECTIVE_PULL <= enemy.steps else enemy
    return enemy or prize


def _nearest_enemy(state: State, unit: Piece) -> Destination | None:
    """The one that it could attack soonest; of equals, the first in the army's order."""
    ruleset, foes = unit.figures, state.foes[unit.side]
    horizons = _horizons(state.grid, ruleset.unit_class, unit.hex, ruleset.range)
    steps = 0
    while (horizon := horizons[steps]) is not None and foes.isdisjoint(horizon):
        steps += 1
    if horizon is None:
        return None
    if len(near := foes.intersection(horizon)) > 1:
        for other in state.units.values():
            if other.hex in near:
                return Destination(steps, other.hex, ruleset.range, "fight")
    return Destination(steps, near.pop(), ruleset.range, "fight")


@lru_cache(maxsize=4096)
def _horizons(grid: TerrainGrid, unit_class: str, hex: str, reach: int) -> Memo[int, Hexes | None]:
    """The hexes that come into range with each further step, or None once no step is left."""
    walks, around = grid.walks_to(unit_class, hex, 0), grid.discs[reach]

    def in_range(steps: int) -> set[str]:
        return set().union(*map(around.__getitem__, walks.ring(steps)))

    def newly(steps: int) -> Hexes | None:
        now = in_range(steps)
        return tuple(now - in_range(steps - 1) if steps else now) if now else None

    return Memo(newly)


def _vantage(evaluator: Evaluator, unit: Piece) -> Destination | None:
    """The nearest hex to attack from, where being in range is not enough. A free one if any is."""
    context, state = evaluator.context, evaluator.context.state
    targets = (*enemies(state, unit.side), *fixtures(context, unit.side))
    foes = {foe.hex: foe for foe in targets if foe.figures.points or not is_fixture(foe)}
    everywhere = unit.figures.unit_class == "cannon"
    around = state.grid.discs[unit.figures.range]
    taken = None
    for steps, ring in state.grid.walks_to(unit.figures.unit_class, unit.hex, 0).outwards():
        if taken and steps > taken.steps + PATIENCE:
            break
        for hex in ring:
            free = hex == unit.hex or hex not in state.occupants
            near = foes.keys() if everywhere else foes.keys() & around[hex]
            if (
                near
                and (free or not taken)
                and any(
                    h != hex and not attack_veto(context, unit.moved_to(hex), foes[h]) for h in near
                )
            ):
                taken = Destination(steps, hex, 0, "close")
                if free:
                    return taken
    return taken


def is_in_the_way(evaluator: Evaluator, unit: Piece, way: list[str]) -> bool:
    """Whether a friend stands on the unit's next hex and is waiting for the unit's own."""
    state = evaluator.context.state
    friend = state.occupants.get(way[0]) if way else None
    place = friend and friend.side == unit.side and destination(evaluator, friend)
    return bool(friend and place and way_to(state, friend, place)[:1] == [unit.hex])


def way_to(state: State, unit: Piece, place: Destination) -> list[str]:
    """The cheapest hexes to walk. Most often they lead straight there, with no one in the way."""
    walks = state.grid.walks_to(unit.figures.unit_class, place.hex, place.reach)
    occupants, nearer, hex, way = state.occupants, walks.nearer, unit.hex, []
    for _ in range(place.steps):
        for hex in nearer[hex]:  # noqa: B020
            if hex not in occupants or (hex == place.hex and not place.reach):
                way.append(hex)
                break
        else:
            return _way_round(state, unit, place, walks)
    return way


def _way_round(state: State, unit: Piece, place: Destination, walks: DistanceField) -> list[str]:
    """A*, with the terrain's own distances as the estimate."""
    occupants, exits, seen = state.occupants, state.grid.exits[unit.figures.unit_class], set()
    queue: list[tuple[float, int, tuple[str, ...]]] = [(place.steps, place.steps, (unit.hex,))]
    while queue:
        estimate, left, path = heappop(queue)
        if (here := path[-1]) in seen:
            continue
        if left == 0 and (place.reach == 0 or here not in occupants):
            return [*path[1:]]
        seen.add(here)
        paid = estimate - left + 1
        for hex in exits[here]:
            if hex in seen:
                continue
            left = walks[hex]
            # No detour avoids a unit on the goal itself, so only ways as cheap are waited for.
            detour = 0 if hex not in occupants else DETOUR if left or place.reach else 0.5
            heappush(queue, (paid + left + detour, left, path + (hex,)))  # noqa: RUF005 (slower)
    return []
