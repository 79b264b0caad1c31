"""What units, and damage to them, are worth to a bot. All values are in army points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from bm_widget.core.chance import DiceRules, Pile
from bm_widget.core.distance_field import DistanceField
from bm_widget.core.memo import Memo
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import CLASSES, Mobility, Piece, SpecialMove, UnitKind
from bm_widget.probability.attack import hit_distribution
from bm_widget.rules.context import Objectives, RuleContext
from bm_widget.rules.hook_types import Goal
from bm_widget.rules.position import Position, dice_of, fixtures
from bm_widget.rules.victory import still_standing

# A wounded unit fights as well as a whole one, so half of its value goes only with its last life.
KILL_SHARE = 0.5
# A unit is worth more within this many steps of a hex that would win the battle for its side.
NEAR_KEY_HEX = 2
NEAR_KEY_HEX_FACTOR = 2.0
ABOUT_TO_WIN_FACTOR = 6.0
# A unit can count on a card about once in this many turns, and keeps this many cards to spare.
TURNS_PER_CARD, SPARE_CARDS = 8, 2
# Flying, and each further hex of a move, add this share to a kind's strength.
SPEED_WORTH, FASTEST_USEFUL_MOVE = 0.15, 5

# The attack dice, the defence dice, the defender's wounds and full lives, and how they roll.
Roll = tuple[int, int, int, int, DiceRules]
# The purposes of a destination that a unit must reach, whatever enemies it passes.
DUTIES = ("hold", "occupy")


@dataclass(slots=True)
class Destination:
    """Where a unit is heading: to within `reach` of `hex`, which takes it `steps` moves."""

    steps: int
    hex: str
    reach: int
    purpose: str  # "take", "hold", "visit", "occupy", "make room", "fight" or "attack from".
    goal: Goal | None = None  # For a visit, the module's goal.


class KeyHexes:
    """Hexes that decide the battle: a side wins on one `to_take`, or loses on one `to_hold`."""

    def __init__(
        self, grid: TerrainGrid, to_take: tuple[str, ...], to_hold: tuple[str, ...]
    ) -> None:
        self.to_take, self.to_hold, self.all = to_take, to_hold, {*to_take, *to_hold}
        self.distances = {
            hex: Memo[Mobility, DistanceField](partial(grid.distances_to, target=hex, reach=0))
            for hex in self.all
        }
        """By key hex, mobility and starting hex: the steps between, or None."""
        self.nearest_to_take = Memo[Mobility, Memo[str, Destination | None]](
            lambda mobility: Memo(partial(self._nearest, mobility))
        )
        """By a unit's mobility and hex."""
        self.importance = Memo(self._importance)
        """By whether a unit is a friend, its mobility and its hex: the factor on its value there,
        and the hexes one step away that would win it the battle."""

    def _steps(self, mobility: Mobility, origin: str, hexes: tuple[str, ...]) -> dict[str, int]:
        every = ((hex, self.distances[hex][mobility][origin]) for hex in hexes)
        return {hex: steps for hex, steps in every if steps is not None}

    def _nearest(self, mobility: Mobility, origin: str) -> Destination | None:
        steps = self._steps(mobility, origin, self.to_take)
        hex = min(steps, key=steps.__getitem__, default=None)
        return Destination(steps[hex], hex, 0, "take") if hex else None

    def for_owner(self, friend: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The hexes to take and the hexes to hold, for a friendly unit or for an enemy."""
        return (self.to_take, self.to_hold) if friend else (self.to_hold, self.to_take)

    def _importance(self, unit: tuple[bool, Mobility, str]) -> tuple[float, list[str]]:
        friend, mobility, origin = unit
        to_take, to_hold = self.for_owner(friend)
        can_move = mobility in CLASSES or type(mobility) is SpecialMove
        steps = self._steps(mobility, origin, to_take) if origin and can_move else {}
        matters = origin in to_hold or any(each <= NEAR_KEY_HEX for each in steps.values())
        return NEAR_KEY_HEX_FACTOR if matters else 1.0, [hex for hex in steps if steps[hex] == 1]


_key_hexes = lru_cache(maxsize=32)(KeyHexes)


@lru_cache(maxsize=32)
def _scenario_key_hexes(grid: TerrainGrid, objectives: Objectives, side: str) -> KeyHexes:
    standing = still_standing(grid, objectives)
    to_take = tuple(hex for taker, hex in standing if taker == side)
    return _key_hexes(grid, to_take, tuple(hex for taker, hex in standing if taker != side))


class Evaluator:
    """Values attacks for one side, for one decision. Harm to a friend is a negative gain."""

    def __init__(self, context: RuleContext, side: str) -> None:
        """`context` comes from the side's `View`, so it holds none of the enemy's secrets."""
        self.context, self.side = context, side
        self.state = state = context.state
        self.key_hexes = _scenario_key_hexes(state.grid, context.config.objectives, side)
        self.target_hexes = state.foes[side]
        self.assignments: Mapping[int, Destination] | None = None  # A cache for movement.py.
        self.flight_gains: dict[tuple[str, Pile], dict[str, float]] = {}  # A cache for cannon.py.
        self._tile_harms: dict[str, tuple[float, float]] = {}
        hooks = context.hooks
        self.has_area = bool(hooks.area_to_occupy)
        self._goals: dict[str, list[Goal]] | None = None
        if hooks.sets_stakes:
            to_take = (*self.key_hexes.to_take, *(goal.hex for goal in self.goals("take")))
            to_hold = (*self.key_hexes.to_hold, *(goal.hex for goal in self.goals("hold")))
            self.key_hexes = _key_hexes(state.grid, to_take, to_hold)
        if hooks.extra_targets:
            self.target_hexes = self.target_hexes | {each.hex for each in fixtures(context, side)}

    @property
    def view(self) -> Position:
        return Position(self.context)

    @cached_property
    def module_exits(self) -> dict[int, Mapping[str, tuple[str, ...]]]:
        """A cache for paths.py."""
        return {}

    @cached_property
    def area(self) -> frozenset[str]:
        """The hexes in which a unit counts for its side when the turn limit is reached."""
        modules = self.context.hooks.area_to_occupy
        return frozenset(hex for module in modules for hex in module.area_to_occupy(self.view))

    def time_is_short(self, steps: int) -> bool:
        """Whether a unit has only just enough turns left to make that many moves."""
        limit = self.context.scenario.turn_limit
        return bool(limit and limit - self.state.turn < TURNS_PER_CARD * (steps + SPARE_CARDS))

    def counts_at_limit(self, unit: Piece) -> bool:
        """Whether the unit is in the `area`, and the turn limit is near."""
        return self.has_area and self.time_is_short(0) and unit.hex in self.area

    def goals(self, purpose: str) -> Sequence[Goal]:
        """The modules' goals with that purpose. The modules are asked only when one is needed."""
        if self._goals is None:
            goals: dict[str, list[Goal]] = {}
            for module in self.context.hooks.goals:
                for given in module.goals(self.view, self.side):
                    goal = Goal(given) if isinstance(given, str) else given
                    goals.setdefault(goal.purpose, []).append(goal)
            self._goals = goals
        return self._goals.get(purpose, ())

    def has_target_within(self, reach: int, hex: str) -> bool:
        return not self.target_hexes.isdisjoint(self.state.grid.around[reach][hex])

    def harm(self, unit: Piece | None, wounds: int) -> float:
        """The gain if the unit takes that many wounds."""
        if unit is None:
            return 0.0
        return self._value(unit) * _share_lost(wounds, unit.lives, unit.figures.lives)

    def tile_harms(self, unit: Piece) -> tuple[float, float]:
        """The gain if a cannonball explodes on the unit, and if one bounces on it."""
        if unit.hex not in self._tile_harms:
            self._tile_harms[unit.hex] = self.harm(unit, unit.lives), self.harm(unit, 1)
        return self._tile_harms[unit.hex]

    def attack(self, attacker: Piece, defender: Piece) -> float:
        """The expected gain of an attack with dice, from the exact distribution of hits."""
        attack, defence, _, rules = dice_of(self.context, attacker, defender)
        roll = attack, defence, defender.wounds, defender.figures.lives, rules
        return self._value(defender) * _expected_share_lost(self.context.ruleset, roll)

    def steps_to(self, unit: Piece, hex: str) -> int | None:
        """The moves to the hex if no unit were in the way, or None if the terrain bars it."""
        steps: int | None = self.state.grid.distances_to(unit.figures.mobility, hex, 0)[unit.hex]
        return steps

    def _value(self, unit: Piece) -> float:
        kind, friend = unit.figures, unit.side == self.side
        factor, winning_hexes = self.key_hexes.importance[friend, kind.mobility, unit.hex]
        for hex in winning_hexes:
            if hex not in self.state.occupants:
                factor = ABOUT_TO_WIN_FACTOR
        if self.has_area and self.counts_at_limit(unit):
            factor = ABOUT_TO_WIN_FACTOR
        value = factor * (kind.points or 2 * strength(kind))
        return -value if friend else value


def attack_dice(kind: UnitKind) -> float:
    """Its dice, with half a die for each reroll, since a reroll is used only after a miss."""
    return kind.combat + min(kind.rerolls, kind.combat) / 2


def strength(kind: UnitKind) -> float:
    """A rough worth in dice. For a kind with no abilities it is its `combat`."""
    speed = min(kind.move, FASTEST_USEFUL_MOVE) - 1 + kind.flying
    return (attack_dice(kind) + kind.defence) / 2 * (1 + SPEED_WORTH * speed)


def suits(goal: Goal, unit: Piece) -> bool:
    return goal.suits is None or goal.suits(unit)


def _share_lost(wounds: int, lives: int, full_lives: int) -> float:
    """The share of its value that a unit with `lives` left loses to `wounds`."""
    share = (1 - KILL_SHARE) * min(wounds, lives) / full_lives
    return share + KILL_SHARE if wounds >= lives else share


@lru_cache(maxsize=4096)
def _expected_share_lost(ruleset: Ruleset, roll: Roll) -> float:
    attack, defence, wounds, lives, rules = roll
    hits = hit_distribution(ruleset.die, attack, defence, rules)
    return sum(float(hits.pmf(n)) * _share_lost(n, lives - wounds, lives) for n in hits.outcomes)
