"""The one description of each chance. Rolling, forcing, replaying and exact odds all read it."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import gcd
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
        if self.weights is None:
            return dict(Counter(self.outcomes))
        return dict(zip(self.outcomes, self.weights))  # noqa: B905 (strict= doubles its cost)


@lru_cache(maxsize=1024)
def successes(source: str, dice: int, favourable: int, others: int) -> Chance:
    """How many of `dice` show one of the `favourable` faces and not one of the `others`."""
    common = gcd(favourable, others) or 1  # Smaller weights multiply faster.
    favourable, others = favourable // common, others // common
    if not (favourable and others):
        return Chance(source, (dice if favourable else 0,), (1,))
    # Each binomial term from the last: C(n, k) × favourable^k × others^(n − k).
    weights = [ways := others**dice]
    for count in range(dice):
        ways = ways * (dice - count) * favourable // ((count + 1) * others)
        weights.append(ways)
    return Chance(source, tuple(range(dice + 1)), tuple(weights))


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
