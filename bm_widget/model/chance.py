"""The one description of each chance. Rolling, forcing, replaying and exact odds all read it."""

from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import Any, NamedTuple

from bm_widget.model import checks

FACES = ("skull", "shield", "blank")
TILES = ("flying", "bouncing", "explosion")
OGRE_CARDS = ("move", "attack")

Pile = tuple[str, ...]


class Chance(NamedTuple):
    """A named source of chance. With no weights, each of the outcomes is as likely as the next."""

    source: str
    outcomes: tuple[Any, ...]
    weights: tuple[int, ...] | None = None

    def pick(self, number: int, out_of: int) -> Any:
        """The outcome that lies `number / out_of` of the way through the weights."""
        if self.weights is None:
            return self.outcomes[number * len(self.outcomes) // out_of]
        point = number * sum(self.weights) // out_of
        for outcome, weight in zip(self.outcomes, self.weights, strict=True):
            point -= weight
            if point < 0:
                return outcome
        raise ValueError(f"{number} is not below {out_of}.")

    def tally(self) -> dict[Any, int]:
        """The whole weight of each outcome."""
        weights = self.weights or (1,) * len(self.outcomes)
        totals = dict.fromkeys(self.outcomes, 0)
        for outcome, weight in zip(self.outcomes, weights, strict=True):
            totals[outcome] += weight
        return totals


@lru_cache(maxsize=1024)
def successes(source: str, dice: int, favourable: int, others: int) -> Chance:
    """How many of `dice` show one of the `favourable` faces and not one of the `others`."""
    ways = {
        count: comb(dice, count) * favourable**count * others ** (dice - count)
        for count in range(dice + 1)
    }
    possible = {count: weight for count, weight in ways.items() if weight}
    return Chance(source, tuple(possible), tuple(possible.values()))


@dataclass(frozen=True, slots=True)
class Die:
    """A combat die, by the number of its faces of each kind."""

    skull: int = 3
    shield: int = 1
    blank: int = 2

    def __post_init__(self) -> None:
        for face in FACES:
            number = checks.whole_number(getattr(self, face), f"the die's {face} faces", 0, 100)
            object.__setattr__(self, face, number)
        if not self.skull + self.shield + self.blank:
            raise ValueError("A die needs at least one face.")


def skulls_among(die: Die, dice: int) -> Chance:
    return successes("skulls", dice, die.skull, die.shield + die.blank)


def shields_among(die: Die, dice: int) -> Chance:
    return successes("shields", dice, die.shield, die.skull + die.blank)


def tile_from(pile: Pile) -> Chance:
    return Chance("tiles", pile)


def without(pile: Pile, item: str) -> Pile:
    """A pile is unordered: shuffling it and taking the top is one draw from what is left."""
    index = pile.index(item)
    return pile[:index] + pile[index + 1 :]
