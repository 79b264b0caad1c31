"""What a unit, and harm done to it, are worth to the greedy bot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from bm_widget.core.chance import Faces, Pile
from bm_widget.core.memo import Memo
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import CLASSES, Piece
from bm_widget.probability.attack import hit_distribution
from bm_widget.rules.context import Objectives, RuleContext
from bm_widget.rules.hook_types import Goal
from bm_widget.rules.position import Position, dice_of, fixtures
from bm_widget.rules.victory import still_standing

# A wounded unit fights as well as a whole one, so half of its worth goes only with its last life.
KILL_SHARE = 0.5
NEAR_GOAL = 2
GOAL_FACTOR = 2.0
ABOUT_TO_WIN_FACTOR = 6.0

# Each side's dice, the defender's wounds and its full lives, and the attacker's faces.
Roll = tuple[int, int, int, int, Faces]
Goals = Mapping[str, Sequence[Goal]]
_NO_GOALS: Goals = {"visit": (), "avoid": ()}


@dataclass(slots=True, unsafe_hash=True)
class Destination:
    steps: int
    hex: str
    reach: int
    purpose: str
    errand: Goal | None = None


class Stakes:
    """The hexes that win the battle for a side (`prizes`) and lose it (`posts`), on some ground."""

    def __init__(self, grid: TerrainGrid, prizes: tuple[str, ...], posts: tuple[str, ...]) -> None:
        self.prizes, self.posts, self.hexes = prizes, posts, {*prizes, *posts}
        self.walks = {
            hex: {name: grid.walks_to(name, hex, 0) for name in CLASSES} for hex in self.hexes
        }
        self.prize = {name: Memo(partial(self._nearest_prize, name)) for name in CLASSES}
        """By a unit's class and hex."""
        self.standing = Memo(self._standing)
        """By whether a unit is a friend, its class and its hex: the factor on its worth there,
        and the hexes a step away with which it would win."""

    def _steps(self, unit_class: str, origin: str, hexes: tuple[str, ...]) -> dict[str, int]:
        every = ((hex, self.walks[hex][unit_class][origin]) for hex in hexes)
        return {hex: steps for hex, steps in every if steps is not None}

    def _nearest_prize(self, unit_class: str, origin: str) -> Destination | None:
        steps = self._steps(unit_class, origin, self.prizes)
        hex = min(steps, key=steps.__getitem__, default=None)
        return Destination(steps[hex], hex, 0, "take") if hex else None

    def _standing(self, unit: tuple[bool, str, str]) -> tuple[float, list[str]]:
        friend, unit_class, origin = unit
        aims, guarded = (self.prizes, self.posts) if friend else (self.posts, self.prizes)
        steps = self._steps(unit_class, origin, aims) if origin and unit_class in CLASSES else {}
        matters = origin in guarded or any(each <= NEAR_GOAL for each in steps.values())
        return GOAL_FACTOR if matters else 1.0, [hex for hex in steps if steps[hex] == 1]


_stakes = lru_cache(maxsize=32)(Stakes)


@lru_cache(maxsize=32)
def _scenario_stakes(grid: TerrainGrid, objectives: Objectives, side: str) -> Stakes:
    live = still_standing(grid, objectives)
    prizes = tuple(hex for taker, hex in live if taker == side)
    return _stakes(grid, prizes, tuple(hex for taker, hex in live if taker != side))


class Evaluator:
    """Prices blows for one side. Harm to an enemy is a gain, and harm to a friend a loss."""

    def __init__(self, context: RuleContext, side: str) -> None:
        self.context, self.side = context, side
        self.state = state = context.state
        self.stakes = _scenario_stakes(state.grid, context.config.objectives, side)
        self.foes = state.foes[side]
        self.duties: Mapping[int, Destination] | None = None  # Kept here by `marching.duties`.
        self.flights: dict[tuple[str, Pile], dict[str, float]] = {}  # And this by `gunnery`.
        self._under_fire: dict[str, tuple[float, float]] = {}
        hooks = context.hooks
        self._goals: Goals | None = None if hooks.goals else _NO_GOALS
        if hooks.sets_stakes:
            goals = self.goals()
            prizes = (*self.stakes.prizes, *(goal.hex for goal in goals["take"]))
            posts = (*self.stakes.posts, *(goal.hex for goal in goals["hold"]))
            self.stakes = _stakes(state.grid, prizes, posts)
        if hooks.extra_targets:
            self.foes = self.foes | {target.hex for target in fixtures(context, side)}

    def goals(self) -> Goals:
        """The modules' goals by purpose. Half of all decisions never ask for them."""
        if self._goals is None:
            view = Position(self.context)
            goals: dict[str, list[Goal]] = {"visit": [], "avoid": [], "take": [], "hold": []}
            for module in self.context.hooks.goals:
                for given in module.goals(view, self.side):
                    goal = Goal(given) if isinstance(given, str) else given
                    if goal.purpose in goals:
                        goals[goal.purpose].append(goal)
            self._goals = goals
        return self._goals

    @property
    def shunned(self) -> Sequence[Goal]:
        return (self._goals or self.goals())["avoid"]

    @property
    def view(self) -> Position:
        return Position(self.context)

    def has_foe_within(self, reach: int, hex: str) -> bool:
        return not self.foes.isdisjoint(self.state.grid.around[reach][hex])

    def harm(self, unit: Piece | None, wounds: int) -> float:
        if unit is None:
            return 0.0
        return self._worth(unit) * _share_lost(wounds, unit.lives, unit.figures.lives)

    def under_fire(self, unit: Piece) -> tuple[float, float]:
        """The harm of an explosion and of a bounce, which many shots in a row will ask."""
        harms = self._under_fire.get(unit.hex)
        if harms is None:
            worth, (destroyed, wounded) = (
                self._worth(unit),
                _shelled(unit.wounds, unit.figures.lives),
            )
            harms = self._under_fire[unit.hex] = worth * destroyed, worth * wounded
        return harms

    def attack(self, attacker: Piece, defender: Piece) -> float:
        """The expected gain, from the exact distribution of hits."""
        attack, defence, _, faces = dice_of(self.context, attacker, defender)
        share = _shares(self.context.ruleset)[
            attack, defence, defender.wounds, defender.figures.lives, faces
        ]
        return self._worth(defender) * share

    def steps_to(self, unit: Piece, hex: str) -> int | None:
        """The steps that the terrain asks of a unit, or None if it cannot get there."""
        steps: int | None = self.state.grid.walks_to(unit.figures.unit_class, hex, 0)[unit.hex]
        return steps

    def _worth(self, unit: Piece) -> float:
        ruleset, friend = unit.figures, unit.side == self.side
        factor, beside = self.stakes.standing[friend, ruleset.unit_class, unit.hex]
        for hex in beside:
            if hex not in self.state.occupants:
                factor = ABOUT_TO_WIN_FACTOR
        worth = factor * (ruleset.points or 2 * ruleset.combat)
        return -worth if friend else worth


def suits(goal: Goal, unit: Piece) -> bool:
    return goal.suits is None or goal.suits(unit)


@lru_cache(maxsize=256)
def _shelled(wounds: int, full_lives: int) -> tuple[float, float]:
    """The shares lost to an explosion and to a bounce."""
    lives = full_lives - wounds
    return _share_lost(lives, lives, full_lives), _share_lost(1, lives, full_lives)


def _share_lost(wounds: int, lives: int, full_lives: int) -> float:
    return (1 - KILL_SHARE) * min(wounds, lives) / full_lives + KILL_SHARE * (wounds >= lives)


@lru_cache(maxsize=16)
def _shares(ruleset: Ruleset) -> Mapping[Roll, float]:
    """The share of its worth that a unit may expect to lose to each roll."""

    def expected(roll: Roll) -> float:
        attack, defence, wounds, lives, faces = roll
        hits = hit_distribution(ruleset.die, attack, defence, faces)
        return sum(
            float(hits.pmf(n)) * _share_lost(n, lives - wounds, lives) for n in hits.outcomes
        )

    return Memo(expected)
