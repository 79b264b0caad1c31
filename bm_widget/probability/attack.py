"""The odds of one attack with dice."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bm_widget.model.chance import Die, shields_among, skulls_among
from bm_widget.model.words import counted
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.exact import Exact, percent


class Modifier(NamedTuple):
    """Dice that one rule adds to, or takes from, each roll of an attack."""

    name: str
    attack: int
    defence: int

    @property
    def defense(self) -> int:
        return self.defence

    def __str__(self) -> str:
        rolls = {"attack": self.attack, "defence": self.defence}
        return f"{self.name}: " + ", ".join(
            f"{dice:+} {roll}" for roll, dice in rolls.items() if dice
        )


def hits_from(skulls: int, shields: int) -> int:
    return max(0, skulls - shields)


@lru_cache(maxsize=1024)
def hit_distribution(die: Die, attack_dice: int, defence_dice: int) -> Distribution:
    weights = dict.fromkeys(range(attack_dice + 1), 0)
    defence = shields_among(die, defence_dice).tally()
    for skulls, skull_ways in skulls_among(die, attack_dice).tally().items():
        for shields, shield_ways in defence.items():
            weights[hits_from(skulls, shields)] += skull_ways * shield_ways
    return Distribution(weights)


@dataclass(frozen=True, repr=False)
class AttackOdds:
    """The dice of an attack, after its `modifiers`, against a defender with `lives` left."""

    attack_dice: int
    defence_dice: int
    lives: int
    die: Die
    modifiers: tuple[Modifier, ...] = ()

    @property
    def defense_dice(self) -> int:
        return self.defence_dice

    @property
    def hits(self) -> Distribution:
        """The skulls left after shields, not capped by the defender's lives."""
        return hit_distribution(self.die, self.attack_dice, self.defence_dice)

    @property
    def kill(self) -> Exact:
        """The chance that the defender is destroyed."""
        return self.hits.at_least(self.lives)

    def __repr__(self) -> str:
        dice, lives = counted(self.attack_dice, "die", "dice"), counted(self.lives, "life", "lives")
        return "\n".join(
            [
                f"{dice} against {self.defence_dice}, with {lives} to take",
                *(f"  {modifier}" for modifier in self.modifiers),
                f"Hits after shields:\n{self.hits}",
                f"Destroys the defender: {self.kill} ({percent(self.kill, 1)})",
            ]
        )
