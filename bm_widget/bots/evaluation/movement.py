"""Where a unit with nothing to attack should go. A step is one whole move."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from bm_widget.bots.evaluation.occupying import is_due, staying_in, way_in
from bm_widget.bots.evaluation.paths import path_to, steps_from
from bm_widget.bots.evaluation.values import Destination, Evaluator, suits
from bm_widget.core.memo import Memo
from bm_widget.core.state import State
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import ENEMIES, Mobility, Piece, is_fixture
from bm_widget.rules.combat import enemies
from bm_widget.rules.hook_types import Goal
from bm_widget.rules.position import attack_veto, fixtures
from bm_widget.rules.unit_decision import UnitActions

# A unit prefers a hex that wins the battle to an enemy that is up to this many steps nearer.
OBJECTIVE_PULL = 3
# A unit goes this many steps further for a free hex to attack from, rather than wait for another.
FREE_HEX_DETOUR = 4
# A goal that draws units from no more steps than this is often out of every unit's reach.
SHORT_REACH = 6
# No unit sets out for the area to occupy from more steps away than this.
LONGEST_MARCH = 10

# A unit that could visit a goal: the steps between them, the goal's index and the unit's id.
Pairing = tuple[int, int, int]


def destination(
    evaluator: Evaluator, unit: Piece, moves: Collection[str] = ()
) -> Destination | None:
    """The hex assigned to the unit, or else its nearest target; None if it can reach neither."""
    return assignment(evaluator, unit, moves) or nearest_target(evaluator, unit)


def assignment(
    evaluator: Evaluator, unit: Piece, moves: Collection[str] = ()
) -> Destination | None:
    """The hex that the unit is to hold, occupy or visit. It can go to the `moves` at once."""
    assigned = _assignments(evaluator).get(unit.id)
    if not evaluator.context.hooks.goals or (
        assigned and (assigned.purpose != "visit" or assigned.steps <= 1)
    ):
        return assigned
    # The unit that was given an urgent goal may have to wait for its card, and this one need not.
    for goal in evaluator.goals("visit"):
        if goal.hex in moves and goal.urgent and suits(goal, unit):
            return Destination(1, goal.hex, 0, "visit", goal)
    return assigned


def sensible(evaluator: Evaluator, by_unit: list[UnitActions]) -> list[UnitActions]:
    """The units' actions, without moves to a hex to avoid, or out of the area to occupy."""
    if evaluator.context.hooks.goals:
        for goal in evaluator.goals("avoid"):
            by_unit = [_avoiding(goal, unit_actions) for unit_actions in by_unit]
    if evaluator.has_area:
        by_unit = [staying_in(evaluator, unit_actions) for unit_actions in by_unit]
    return by_unit


def _avoiding(goal: Goal, unit_actions: UnitActions) -> UnitActions:
    unit, moves, attacks = unit_actions
    if goal.hex in moves and suits(goal, unit):
        return unit, {hex: move for hex, move in moves.items() if hex != goal.hex}, attacks
    return unit_actions


def _assignments(evaluator: Evaluator) -> Mapping[int, Destination]:
    """By unit id."""
    if evaluator.assignments is None:
        visits = evaluator.goals("visit")
        evaluator.assignments = assigned = _assign_visits(evaluator, visits) if visits else {}
        if evaluator.has_area and evaluator.time_is_short(LONGEST_MARCH):
            _assign_area(evaluator, assigned)
        for hex in reversed(evaluator.key_hexes.to_hold):
            if defender := _nearest_defender(evaluator, hex):
                steps, id = defender
                assigned[id] = Destination(steps, hex, 0, "hold")
    return evaluator.assignments


def _assign_area(evaluator: Evaluator, assigned: dict[int, Destination]) -> None:
    """Send in the units that are due. One that is inside and can attack stays to do so."""
    for unit in evaluator.state.units.values():
        if unit.side == evaluator.side and is_due(evaluator, unit):
            assigned.pop(unit.id, None)
            if to := way_in(evaluator, unit):
                fight = nearest_target(evaluator, unit) if to.purpose == "make room" else None
                if not fight or fight.steps:
                    assigned[unit.id] = to


def _nearest_defender(evaluator: Evaluator, hex: str) -> tuple[int, int] | None:
    """The steps and id of the friend nearest to a hex to hold. None if no enemy can get there."""
    side, occupants = evaluator.side, evaluator.state.occupants
    key_hexes, distances = evaluator.key_hexes.all, evaluator.key_hexes.distances[hex]
    for enemy in evaluator.state.foes[side]:
        may_come = enemy == hex or enemy not in key_hexes  # One on another key hex will stay there.
        if may_come and distances[occupants[enemy].figures.mobility][enemy] is not None:
            break
    else:
        return None
    if (there := occupants.get(hex)) and there.side == side:
        return 0, there.id
    friends = [
        (steps, occupants[friend].id)
        for friend in evaluator.state.foes[ENEMIES[side]] - key_hexes
        if (steps := distances[occupants[friend].figures.mobility][friend]) is not None
    ]
    return min(friends, default=None)


def _assign_visits(evaluator: Evaluator, goals: Sequence[Goal]) -> dict[int, Destination]:
    """Give each goal one unit that suits it, taking the nearest pairs first."""
    state, pairs = evaluator.state, []
    friends = state.foes[ENEMIES[evaluator.side]]
    goals = [goal for goal in goals if _may_be_in_reach(state.grid, friends, goal)]
    pairings = _pairings(state.grid, tuple((goal.hex, goal.within) for goal in goals))
    for hex in friends:
        unit = state.occupants[hex]
        pairs += pairings[unit.figures.mobility, hex, unit.id]
    assigned: dict[int, Destination] = {}
    unassigned = dict(enumerate(goals))
    for steps, index, id in sorted(pairs):
        if index in unassigned and id not in assigned and suits(goals[index], state.units[id]):
            goal = unassigned.pop(index)
            assigned[id] = Destination(steps, goal.hex, 0, "visit", goal)
            if not unassigned or len(assigned) == len(friends):
                break
    return assigned


def _may_be_in_reach(grid: TerrainGrid, friends: set[str], goal: Goal) -> bool:
    """Rules out most goals with a short reach. A step over a bridge is 2 hexes."""
    radius = 2 * goal.within if grid.has_bridges else goal.within
    return goal.within > SHORT_REACH or not friends.isdisjoint(grid.around[radius][goal.hex])


@lru_cache(maxsize=128)
def _pairings(
    grid: TerrainGrid, goals: tuple[tuple[str, int], ...]
) -> Mapping[tuple[Mobility, str, int], list[Pairing]]:
    """By a unit's mobility, hex and id: the goals in reach. Each is a hex and a limit of steps."""

    def in_reach(unit: tuple[Mobility, str, int]) -> list[Pairing]:
        mobility, origin, id = unit
        distances = grid.distances_to(mobility, origin, 0)
        return [
            (steps, index, id)
            for index, (hex, within) in enumerate(goals)
            if (steps := distances[hex]) is not None and steps <= within
        ]

    return Memo(in_reach)


def nearest_target(evaluator: Evaluator, unit: Piece) -> Destination | None:
    """The nearest enemy, unless a hex that wins the battle is nearly as close.

    With neither in reach, the unit waits in the area to occupy.
    """
    hooks, state, kind = evaluator.context.hooks, evaluator.state, unit.figures
    objective = evaluator.key_hexes.nearest_to_take[kind.mobility][unit.hex]
    if hooks.destinations:  # If other units hem it in, it queues behind them.
        enemy = _nearest_attack_hex(evaluator, unit) or _nearest_enemy(state, unit)
    elif hooks.changes_targets or (state.grid.opaque and kind.moves_or_attacks):
        enemy = _nearest_attack_hex(evaluator, unit)
    else:
        enemy = _nearest_enemy(state, unit)
    if enemy and objective:
        return objective if objective.steps - OBJECTIVE_PULL <= enemy.steps else enemy
    return enemy or objective or way_in(evaluator, unit)


def _nearest_enemy(state: State, unit: Piece) -> Destination | None:
    """The one that the unit could attack soonest. Ties go to the first in the army's order."""
    kind, enemy_hexes = unit.figures, state.foes[unit.side]
    newly_in_range = _newly_in_range(state.grid, kind.mobility, unit.hex, kind.range)
    steps = 0
    while (hexes := newly_in_range[steps]) is not None and enemy_hexes.isdisjoint(hexes):
        steps += 1
    if hexes is None:
        return None
    nearest = enemy_hexes.intersection(hexes)
    if len(nearest) > 1:
        for other in state.units.values():
            if other.hex in nearest:
                return Destination(steps, other.hex, kind.range, "fight")
    return Destination(steps, nearest.pop(), kind.range, "fight")


@lru_cache(maxsize=4096)
def _newly_in_range(
    grid: TerrainGrid, mobility: Mobility, hex: str, reach: int
) -> Mapping[int, tuple[str, ...] | None]:
    """By steps walked from `hex`: the hexes that come into range, or None if no path is so long."""
    distances, discs = grid.distances_to(mobility, hex, 0), grid.discs[reach]

    def in_range(steps: int) -> set[str]:
        return set().union(*(discs[each] for each in distances.ring(steps)))

    def newly(steps: int) -> tuple[str, ...] | None:
        now = in_range(steps)
        return tuple(now - in_range(steps - 1) if steps else now) if now else None

    return Memo(newly)


def _nearest_attack_hex(evaluator: Evaluator, unit: Piece) -> Destination | None:
    """The nearest hex to attack from, preferably a free one.

    This is for when being in range of an enemy is not enough, or a module changes the moves.
    """
    context, state, kind = evaluator.context, evaluator.state, unit.figures
    targets = {
        target.hex: target
        for target in (*enemies(state, unit.side), *fixtures(context, unit.side))
        if target.figures.points or not is_fixture(target)
    }
    discs = state.grid.discs[kind.range]

    def can_attack_from(hex: str) -> bool:
        in_range = targets.keys() if kind.traits.artillery else targets.keys() & discs[hex]
        return any(
            other != hex and not attack_veto(context, unit.moved_to(hex), targets[other])
            for other in in_range
        )

    occupied = None
    for steps, ring in steps_from(evaluator, unit).outwards():
        if occupied and steps > occupied.steps + FREE_HEX_DETOUR:
            break
        for hex in ring:
            is_free = hex == unit.hex or hex not in state.occupants
            if (is_free or not occupied) and can_attack_from(hex):
                found = Destination(steps, hex, 0, "attack from")
                if is_free:
                    return found
                occupied = found
    return occupied


def blocks_a_friend(evaluator: Evaluator, unit: Piece, path: list[str]) -> bool:
    """Whether the friend on the next hex of the unit's path is waiting for the unit's own hex."""
    friend = evaluator.state.occupants.get(path[0]) if path else None
    if friend is None or friend.side != unit.side:
        return False
    to = destination(evaluator, friend)
    return to is not None and path_to(evaluator, friend, to)[:1] == [unit.hex]
