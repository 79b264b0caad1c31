"""Where a unit with nothing to attack should go, and its way there."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from bm_widget.bots.worth import Appraiser, Destination, suits
from bm_widget.model.ground import Ground
from bm_widget.model.memo import Memo
from bm_widget.model.state import State
from bm_widget.model.units import Piece, is_fixture
from bm_widget.model.walks import Walks
from bm_widget.rules.combat import enemies
from bm_widget.rules.reader import fixtures, objection

# A unit in the way may yet move on, so it is worth a short detour and no more.
DETOUR = 2
# An objective wins the battle, so it draws a unit from this much further away than an enemy.
OBJECTIVE_PULL = 3
# A unit goes this much further for a free hex to attack from, rather than queue for a taken one.
PATIENCE = 4


def duties(appraiser: Appraiser) -> Mapping[int, Destination]:
    """By unit: the hex that it is to hold or to visit."""
    if appraiser.duties is None:
        appraiser.duties = assigned = _errands(appraiser) if appraiser.visits else {}
        for hex in reversed(appraiser.stakes.posts):
            if nearest := _garrison(appraiser, hex):
                assigned[nearest[1]] = Destination(nearest[0], hex, 0, "hold")
    return appraiser.duties


def _garrison(appraiser: Appraiser, hex: str) -> tuple[int, int] | None:
    """The steps and id of the friend nearest a hex to be held, while any enemy could come."""
    state, stakes = appraiser.state, appraiser.stakes
    for foe in state.foes[appraiser.side]:
        busy = foe != hex and (foe in stakes.prizes or foe in stakes.posts)
        if not busy and appraiser.steps_to(state.occupants[foe], hex) is not None:
            break
    else:
        return None
    if (there := state.occupants.get(hex)) and there.side == appraiser.side:
        return 0, there.id
    friends = [
        (steps, id)
        for id, unit in state.units.items()
        if unit.side == appraiser.side
        and unit.hex not in stakes.prizes + stakes.posts
        and (steps := appraiser.steps_to(unit, hex)) is not None
    ]
    return min(friends, default=None)


def _errands(appraiser: Appraiser) -> dict[int, Destination]:
    """Each goal gets one unit, and the nearest pairs go first."""
    units, visits, side, pairs = appraiser.state.units, appraiser.visits, appraiser.side, []
    near = _near_places(appraiser.state.ground, tuple([(g.hex, g.within) for g in visits]))
    for unit in units.values():
        if unit.side == side:
            pairs += near[unit.figures.unit_class, unit.hex, unit.id]
    pairs.sort()
    errands: dict[int, Destination] = {}
    unserved = set(range(len(visits)))
    for steps, index, id in pairs:
        if index in unserved and id not in errands and suits(goal := visits[index], units[id]):
            errands[id] = Destination(steps, goal.hex, 0, "visit", goal)
            unserved.remove(index)
            if not unserved:
                break
    return errands


@lru_cache(maxsize=128)
def _near_places(
    ground: Ground, places: tuple[tuple[str, int], ...]
) -> Mapping[tuple[str, str, int], list[tuple[int, int, int]]]:
    """By a unit's class, hex and id: the steps and index of each place in reach, and the id."""

    def in_reach(unit: tuple[str, str, int]) -> list[tuple[int, int, int]]:
        walks = ground.walks_to(*unit[:2], 0)
        return [
            (steps, index, unit[2])
            for index, (hex, within) in enumerate(places)
            if (steps := walks[hex]) is not None and steps <= within
        ]

    return Memo(in_reach)


def quarry(appraiser: Appraiser, unit: Piece) -> Destination | None:
    """The nearest enemy, unless a hex that wins the battle draws the unit more."""
    prize = appraiser.stakes.prize[unit.figures.unit_class][unit.hex]
    if appraiser.table.hooks.changes_targets:
        enemy = _vantage(appraiser, unit)
    else:
        enemy = _nearest_enemy(appraiser.state, unit)
    if enemy and prize:
        return prize if prize.steps - OBJECTIVE_PULL <= enemy.steps else enemy
    return enemy or prize


def destination(appraiser: Appraiser, unit: Piece) -> Destination | None:
    """A goal of its side or else the nearest enemy; None if the terrain allows neither."""
    return duties(appraiser).get(unit.id) or quarry(appraiser, unit)


def _nearest_enemy(state: State, unit: Piece) -> Destination | None:
    """The one that it could attack soonest; of equals, the first in the army's order."""
    _, figures, side, hex, _, _ = unit
    foes, steps = state.foes[side], 0
    horizons = _horizons(state.ground, figures.unit_class, hex, figures.range)
    while foes.isdisjoint(horizon := horizons[steps]):
        if not horizon:
            return None
        steps += 1
    near = foes & horizon
    if len(near) > 1:
        for other in state.units.values():
            if other.hex in near:
                return _fight(steps, other.hex, figures.range)
    return _fight(steps, near.pop(), figures.range)


@lru_cache(maxsize=1 << 14)
def _fight(steps: int, hex: str, reach: int) -> Destination:
    return Destination(steps, hex, reach, "fight")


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
    occupants = state.occupants
    queue: list[tuple[int, int, tuple[str, ...]]] = [(place.steps, place.steps, (unit.hex,))]
    seen = set()
    while queue:
        estimate, left, path = heappop(queue)
        if (here := path[-1]) in seen:
            continue
        if left == 0 and (place.reach == 0 or here not in occupants):
            return [*path[1:]]
        seen.add(here)
        paid = estimate - left + 1
        for left, step in walks.onward[here]:
            if step[0] not in seen:
                detour = DETOUR if step[0] in occupants else 0
                heappush(queue, (paid + left + detour, left, path + step))
    return []
