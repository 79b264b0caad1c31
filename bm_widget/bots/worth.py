"""What a unit, and harm done to it, are worth to the greedy bot."""

from functools import cached_property, lru_cache

from bm_widget.model.chance import Die
from bm_widget.model.units import Piece
from bm_widget.probability.attack import hit_distribution
from bm_widget.rules.reader import Position, attack_odds
from bm_widget.rules.table import Table
from bm_widget.rules.terms import Goal

# A wounded unit fights as well as a whole one, so half of its worth goes only with its last life.
KILL_SHARE = 0.5
NEAR_GOAL = 2
GOAL_FACTOR = 2.0
ABOUT_TO_WIN_FACTOR = 6.0


class Appraiser:
    """Prices blows for one side. Harm to an enemy is a gain, and harm to a friend a loss."""

    def __init__(self, table: Table, side: str) -> None:
        self.table = table
        self.side = side
        self.view = view = Position(table)
        goals = [goal for rule in table.hooks["goals"] for goal in rule.goals(view, side)]
        self.goals = [goal for goal in goals if goal.purpose in ("take", "hold")]
        self.visits = [goal for goal in goals if goal.purpose == "visit"]
        self.shunned = [goal for goal in goals if goal.purpose == "avoid"]

    def harm(self, unit: Piece | None, wounds: int) -> float:
        if unit is None:
            return 0.0
        return self._worth(unit) * _share_lost(wounds, unit.lives, unit.figures.lives)

    def destruction(self, unit: Piece | None) -> float:
        return self.harm(unit, unit.lives) if unit else 0.0

    def attack(self, attacker: Piece, defender: Piece) -> float:
        """The expected gain, from the exact distribution of hits."""
        odds = attack_odds(self.table, attacker, defender)
        share = _expected_share(
            odds.die,
            odds.attack_dice,
            odds.defence_dice,
            odds.lives,
            defender.figures.lives,
            odds.hitting,
        )
        return self._worth(defender) * share

    def steps_to(self, unit: Piece, hex: str) -> int | None:
        """The steps that the terrain asks of a unit, or None if it cannot get there."""
        return self.table.state.ground.walks_to(unit.figures.unit_class, hex, 0).get(unit.hex)

    @cached_property
    def errands(self) -> dict[int, tuple[int, Goal]]:
        """By unit: the steps to the goal that it is to visit. The nearest pairs go first."""
        pairs = sorted(
            (steps, index, unit.id)
            for index, goal in enumerate(self.visits)
            for unit in self.table.state.units.values()
            if unit.side == self.side
            and (steps := self.steps_to(unit, goal.hex)) is not None
            and steps <= goal.within
            and suits(goal, unit)
        )
        errands: dict[int, tuple[int, Goal]] = {}
        served = set()
        for steps, index, id in pairs:
            if id not in errands and index not in served:
                errands[id] = steps, self.visits[index]
                served.add(index)
        return errands

    def _worth(self, unit: Piece) -> float:
        friend = unit.side == self.side
        factor = max((self._importance(unit, goal) for goal in self.goals), default=1.0)
        worth = factor * (unit.figures.points or 2 * unit.figures.combat)
        return -worth if friend else worth

    def _importance(self, unit: Piece, goal: Goal) -> float:
        if unit.hex == goal.hex:
            return GOAL_FACTOR
        taker = (unit.side == self.side) == (goal.purpose == "take")
        steps = self.steps_to(unit, goal.hex) if taker else None
        if steps == 1 and goal.hex not in self.table.state.occupants:
            return ABOUT_TO_WIN_FACTOR
        return GOAL_FACTOR if steps is not None and steps <= NEAR_GOAL else 1.0


def suits(goal: Goal, unit: Piece) -> bool:
    return goal.suits is None or goal.suits(unit)


def _share_lost(wounds: int, lives: int, full_lives: int) -> float:
    return (1 - KILL_SHARE) * min(wounds, lives) / full_lives + KILL_SHARE * (wounds >= lives)


@lru_cache(maxsize=4096)
def _expected_share(
    die: Die,
    attack_dice: int,
    defence_dice: int,
    lives: int,
    full_lives: int,
    hitting: tuple[str, ...],
) -> float:
    hits = hit_distribution(die, attack_dice, defence_dice, hitting)
    return sum(
        float(hits.pmf(number)) * _share_lost(number, lives, full_lives) for number in hits.outcomes
    )
