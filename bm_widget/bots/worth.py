"""What a unit, and harm done to it, are worth to the greedy bot."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from bm_widget.model.chance import Face
from bm_widget.model.figures import Figures
from bm_widget.model.memo import Memo
from bm_widget.model.units import Piece
from bm_widget.probability.attack import hit_distribution
from bm_widget.rules.reader import Position, dice_of, fixtures, hitting_faces
from bm_widget.rules.table import Table
from bm_widget.rules.terms import Goal
from bm_widget.rules.victory import live_objectives

# A wounded unit fights as well as a whole one, so half of its worth goes only with its last life.
KILL_SHARE = 0.5
NEAR_GOAL = 2
GOAL_FACTOR = 2.0
ABOUT_TO_WIN_FACTOR = 6.0

# Each side's dice, the defender's wounds and its full lives, and the attacker's faces.
Roll = tuple[int, int, int, int, tuple[Face, ...] | None]


class Appraiser:
    """Prices blows for one side. Harm to an enemy is a gain, and harm to a friend a loss."""

    def __init__(self, table: Table, side: str) -> None:
        self.table = table
        self.side = side
        self.prizes: list[str] = []  # The hexes that would win the battle,
        self.posts: list[str] = []  # and those that would lose it.
        self.visits: list[Goal] = []
        self.shunned: list[Goal] = []
        for taker, hex in live_objectives(table):
            (self.prizes if taker == side else self.posts).append(hex)
        for module in table.hooks["goals"]:
            for goal in module.goals(self.view, side):
                self._adopt(goal)
        self._garrisons: dict[str, int | None] = {}
        self.foes = table.state.foes[side]
        if table.hooks["extra_targets"]:
            self.foes = self.foes | {target.hex for target in fixtures(table, side)}

    def _adopt(self, goal: Goal) -> None:
        if goal.purpose in ("take", "hold"):
            (self.prizes if goal.purpose == "take" else self.posts).append(goal.hex)
        else:
            (self.visits if goal.purpose == "visit" else self.shunned).append(goal)

    @property
    def view(self) -> Position:
        return Position(self.table)

    def has_foe_within(self, reach: int, hex: str) -> bool:
        return not self.foes.isdisjoint(self.table.state.ground.discs[reach][hex])

    def harm(self, unit: Piece | None, wounds: int) -> float:
        if unit is None:
            return 0.0
        return self._worth(unit) * _share_lost(wounds, unit.lives, unit.figures.lives)

    def destruction(self, unit: Piece | None) -> float:
        return self.harm(unit, unit.lives) if unit else 0.0

    def attack(self, attacker: Piece, defender: Piece) -> float:
        """The expected gain, from the exact distribution of hits."""
        attack, defence, _, faces = dice_of(self.table, attacker, defender)
        shares = _shares(self.table.figures)
        share = shares[attack, defence, defender.wounds, defender.figures.lives, faces]
        return self._worth(defender) * share

    def steps_to(self, unit: Piece, hex: str) -> int | None:
        """The steps that the terrain asks of a unit, or None if it cannot get there."""
        steps: int | None = self.table.state.ground.walks_to(unit.figures.unit_class, hex, 0)[
            unit.hex
        ]
        return steps

    def garrison(self, hex: str) -> int | None:
        """The id of the friend nearest a hex that must be held, while any enemy could come."""
        if hex not in self._garrisons:
            self._garrisons[hex] = self._find_garrison(hex)
        return self._garrisons[hex]

    def _find_garrison(self, hex: str) -> int | None:
        state, elsewhere = self.table.state, {*self.prizes, *self.posts} - {hex}
        for foe in state.foes[self.side]:
            if foe not in elsewhere and self.steps_to(state.occupants[foe], hex) is not None:
                break
        else:
            return None
        if (there := state.occupants.get(hex)) and there.side == self.side:
            return there.id
        friends = [
            (steps, id)
            for id, unit in state.units.items()
            if unit.side == self.side
            and unit.hex not in elsewhere
            and (steps := self.steps_to(unit, hex)) is not None
        ]
        return min(friends)[1] if friends else None

    @cached_property
    def errands(self) -> dict[int, tuple[int, Goal]]:
        """By unit: the steps to the goal that it is to visit. The nearest pairs go first."""
        ground, pairs = self.table.state.ground, []
        for id, unit in self.table.state.units.items():
            if unit.side == self.side:
                walks = ground.walks_to(unit.figures.unit_class, unit.hex, 0)
                for index, goal in enumerate(self.visits):
                    if (steps := walks[goal.hex]) is not None and steps <= goal.within:
                        pairs.append((steps, index, id, unit))
        errands: dict[int, tuple[int, Goal]] = {}
        served = set()
        for steps, index, id, unit in sorted(pairs):
            if id not in errands and index not in served and suits(self.visits[index], unit):
                errands[id] = steps, self.visits[index]
                served.add(index)
        return errands

    def _worth(self, unit: Piece) -> float:
        friend, factor = unit.side == self.side, 1.0
        if unit.hex in (self.posts if friend else self.prizes):
            factor = GOAL_FACTOR
        for hex in self.prizes if friend else self.posts:
            steps = self.steps_to(unit, hex)
            if steps == 1 and hex not in self.table.state.occupants:
                factor = ABOUT_TO_WIN_FACTOR
            elif steps is not None and steps <= NEAR_GOAL:
                factor = max(factor, GOAL_FACTOR)
        worth = factor * (unit.figures.points or 2 * unit.figures.combat)
        return -worth if friend else worth


def suits(goal: Goal, unit: Piece) -> bool:
    return goal.suits is None or goal.suits(unit)


def _share_lost(wounds: int, lives: int, full_lives: int) -> float:
    return (1 - KILL_SHARE) * min(wounds, lives) / full_lives + KILL_SHARE * (wounds >= lives)


@lru_cache(maxsize=16)
def _shares(figures: Figures) -> Mapping[Roll, float]:
    """The share of its worth that a unit may expect to lose to each roll."""

    def expected(roll: Roll) -> float:
        attack, defence, wounds, lives, faces = roll
        hits = hit_distribution(figures.die, attack, defence, hitting_faces(faces))
        return sum(
            float(hits.pmf(n)) * _share_lost(n, lives - wounds, lives) for n in hits.outcomes
        )

    return Memo(expected)
