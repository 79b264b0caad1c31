"""What a unit, and harm done to it, are worth to the greedy bot."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from bm_widget.model.chance import Face
from bm_widget.model.events import Attacked
from bm_widget.model.figures import Figures
from bm_widget.model.ground import Ground
from bm_widget.model.memo import Memo
from bm_widget.model.units import CLASSES, Piece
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


class Destination(NamedTuple):
    steps: int
    hex: str
    reach: int
    purpose: str
    errand: Goal | None = None


class Stakes:
    """The hexes that win the battle for a side (`prizes`) and lose it (`posts`), on some ground."""

    def __init__(self, ground: Ground, prizes: tuple[str, ...], posts: tuple[str, ...]) -> None:
        self.prizes, self.posts = prizes, posts
        self.prize = {
            name: Memo(partial(_nearest, ground, name, prizes, "take")) for name in CLASSES
        }
        self.post = {name: Memo(partial(_nearest, ground, name, posts, "hold")) for name in CLASSES}


def _nearest(
    ground: Ground, unit_class: str, hexes: tuple[str, ...], purpose: str, origin: str
) -> Destination | None:
    places = [
        Destination(steps, hex, 0, purpose)
        for hex in hexes
        if (steps := ground.walks_to(unit_class, hex, 0)[origin]) is not None
    ]
    return min(places, key=attrgetter("steps"), default=None)


_stakes = lru_cache(maxsize=32)(Stakes)


class Appraiser:
    """Prices blows for one side. Harm to an enemy is a gain, and harm to a friend a loss."""

    visits: Sequence[Goal] = ()
    shunned: Sequence[Goal] = ()
    duties: Mapping[int, Destination] | None = None  # Kept here by `marching.duties`.

    def __init__(self, table: Table, side: str) -> None:
        self.table, self.side, self.state = table, side, table.state
        prizes: tuple[str, ...] = ()
        posts: tuple[str, ...] = ()
        for taker, hex in live_objectives(table):
            prizes, posts = ((*prizes, hex), posts) if taker == side else (prizes, (*posts, hex))
        if table.hooks["goals"]:
            given = [goal for m in table.hooks["goals"] for goal in m.goals(self.view, side)]
            goals = [Goal(goal) if isinstance(goal, str) else goal for goal in given]
            prizes += tuple([goal.hex for goal in goals if goal.purpose == "take"])
            posts += tuple([goal.hex for goal in goals if goal.purpose == "hold"])
            self.visits = [goal for goal in goals if goal.purpose == "visit"]
            self.shunned = [goal for goal in goals if goal.purpose == "avoid"]
        self.stakes = _stakes(table.state.ground, prizes, posts)
        self._under_fire: dict[str, tuple[float, float]] = {}
        self.foes = table.state.foes[side]
        if table.hooks["extra_targets"]:
            self.foes = self.foes | {target.hex for target in fixtures(table, side)}

    @property
    def view(self) -> Position:
        return Position(self.table)

    def has_foe_within(self, reach: int, hex: str) -> bool:
        return not self.foes.isdisjoint(self.state.ground.discs[reach][hex])

    def harm(self, unit: Piece | None, wounds: int) -> float:
        if unit is None:
            return 0.0
        return self._worth(unit) * _share_lost(wounds, unit.lives, unit.figures.lives)

    def under_fire(self, unit: Piece) -> tuple[float, float]:
        """The harm of an explosion and of a bounce, which many shots in a row will ask."""
        if unit.hex not in self._under_fire:
            worth, lives, full = self._worth(unit), unit.lives, unit.figures.lives
            harms = worth * _share_lost(lives, lives, full), worth * _share_lost(1, lives, full)
            self._under_fire[unit.hex] = harms
        return self._under_fire[unit.hex]

    def attack(self, attacker: Piece, defender: Piece) -> float:
        """The expected gain, from the exact distribution of hits."""
        attack, defence, _, faces = dice_of(self.table, attacker, defender)
        shares = _shares(self.table.figures)
        share = shares[attack, defence, defender.wounds, defender.figures.lives, faces]
        return self._worth(defender) * share

    def roll(self, event: Attacked) -> float:
        """What an attack that has been rolled could have expected to gain."""
        dice, unit = (len(event.attack_faces), len(event.defence_faces)), event.defender
        return (
            self._worth(unit)
            * _shares(self.table.figures)[*dice, unit.wounds, unit.figures.lives, None]
        )

    def steps_to(self, unit: Piece, hex: str) -> int | None:
        """The steps that the terrain asks of a unit, or None if it cannot get there."""
        steps: int | None = self.state.ground.walks_to(unit.figures.unit_class, hex, 0)[unit.hex]
        return steps

    def _worth(self, unit: Piece) -> float:
        _, figures, side, hex, _, _ = unit
        stakes, friend = self.stakes, side == self.side
        factor = GOAL_FACTOR if hex in (stakes.posts if friend else stakes.prizes) else 1.0
        aims = (stakes.prize if friend else stakes.post).get(figures.unit_class)
        if aims is not None and hex and (aim := aims[hex]) and aim.steps <= NEAR_GOAL:
            free = set(stakes.prizes if friend else stakes.posts) - self.state.occupants.keys()
            about_to_win = any(self.steps_to(unit, each) == 1 for each in free)
            factor = ABOUT_TO_WIN_FACTOR if about_to_win else GOAL_FACTOR
        worth = factor * (figures.points or 2 * figures.combat)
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
