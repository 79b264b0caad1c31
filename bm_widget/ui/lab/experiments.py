"""What a dice lab can roll: an attack, ordinary dice, or a distribution of the user's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Real
from typing import Any, NamedTuple

from bm_widget.core import checks
from bm_widget.core.chance import FACES, Die
from bm_widget.core.words import counted
from bm_widget.probability.attack import AttackOdds, hits_from
from bm_widget.probability.attack import odds as attack_odds
from bm_widget.probability.distribution import Distribution, renamed, weighted

MAX_FACES_SHOWN = 24
MAX_OUTCOMES = 1001
MAX_ORDINARY_DICE, MAX_SIDES = 10, 100
COMBINATIONS: dict[str, Callable[[Sequence[int]], int]] = {
    "sum": sum,
    "difference": lambda faces: max(faces) - min(faces),
    "highest": max,
}

Seeds = Callable[[], int]  # Gives a new seed at each call.


class OneRoll(NamedTuple):
    outcome: Any
    words: str
    faces: tuple[list[str], list[str]] | None = None  # Of the attack and the defence.


@dataclass(frozen=True)
class Attack:
    attack: int
    defence: int
    skull: int
    shield: int
    blank: int

    def odds(self, lives: int = 3) -> AttackOdds:
        die = Die(self.skull, self.shield, self.blank)
        return attack_odds(self.attack, self.defence, lives, die=die)

    @cached_property
    def exact(self) -> Distribution:
        return self.odds().hits

    def event(self, mode: str, outcome: Any) -> str:
        return f"{mode} {counted(outcome, 'hit')}"

    @property
    def setting(self) -> str:
        return f", with {counted(self.attack, 'die', 'dice')} against {self.defence}"

    def roll(self, rolls: int, seeds: Seeds) -> list[Any]:
        """Both sides' dice are rolled, so that the simulation checks the exact odds of hits."""
        odds = self.odds()
        return [*map(hits_from, odds.skulls.rvs(rolls, seeds()), odds.shields.rvs(rolls, seeds()))]

    def roll_once(self, seeds: Seeds) -> OneRoll:
        if self.attack + self.defence > MAX_FACES_SHOWN:
            return OneRoll(hits := self.roll(1, seeds)[0], counted(hits, "hit"))
        die = weighted({face: getattr(self, face) for face in FACES}, "face")
        attack, defence = die.rvs(self.attack, seeds()), die.rvs(self.defence, seeds())
        hits = hits_from(attack.count("skull"), defence.count("shield"))
        return OneRoll(hits, counted(hits, "hit"), (attack, defence))


@dataclass(frozen=True)
class OrdinaryDice:
    dice: int
    sides: int
    combine: str

    @cached_property
    def exact(self) -> Distribution:
        rolls = getattr(self._die, f"{self.combine}_of")(self.dice)
        return renamed(rolls, self.combine)

    def event(self, mode: str, outcome: Any) -> str:
        noun = "highest number" if self.combine == "highest" else self.combine
        return f"a {noun} of {mode} {outcome}"

    @property
    def setting(self) -> str:
        return f", with {counted(self.dice, 'die', 'dice')} of {self.sides} sides"

    def roll(self, rolls: int, seeds: Seeds) -> list[Any]:
        columns = [self._die.rvs(rolls, seeds()) for _ in range(self.dice)]
        return [*map(COMBINATIONS[self.combine], zip(*columns, strict=True))]

    def roll_once(self, seeds: Seeds) -> OneRoll:
        faces = self._die.rvs(self.dice, seeds())
        outcome = COMBINATIONS[self.combine](faces)
        return OneRoll(outcome, f"{', '.join(map(str, faces))}: the {self.combine} is {outcome}")

    @property
    def _die(self) -> Distribution:
        return Distribution(range(1, self.sides + 1))


@dataclass(frozen=True)
class OwnDistribution:
    exact: Distribution
    setting = ""

    def event(self, mode: str, outcome: Any) -> str:
        return f"{mode} {outcome}" if isinstance(outcome, Real) else str(outcome)

    def roll(self, rolls: int, seeds: Seeds) -> list[Any]:
        return list(self.exact.rvs(rolls, seeds()))

    def roll_once(self, seeds: Seeds) -> OneRoll:
        return OneRoll(outcome := self.exact.rvs(None, seeds()), f"Rolled: {outcome}")


Experiment = Attack | OrdinaryDice | OwnDistribution


@lru_cache(maxsize=16)  # Each one keeps its distribution, which for many large dice is slow.
def ordinary_dice(dice: object, sides: object, combine: object) -> OrdinaryDice:
    return OrdinaryDice(
        checks.whole_number(dice, "the dice", 1, MAX_ORDINARY_DICE),
        checks.whole_number(sides, "the sides", 2, MAX_SIDES),
        checks.one_of(combine, COMBINATIONS, "way to combine dice"),
    )


def own_experiment(given: Distribution) -> OwnDistribution:
    """An outcome that is neither a number nor text becomes its text, which a file can hold."""
    if len(given.outcomes) > MAX_OUTCOMES:
        raise ValueError(
            f"The lab takes at most {MAX_OUTCOMES:,} outcomes, and this distribution has "
            f"{len(given.outcomes):,}. Group them with map()."
        )
    if all(isinstance(outcome, Real | str) for outcome in given.outcomes):
        return OwnDistribution(given)
    return OwnDistribution(given.map(lambda outcome: str(outcome), given.name))
