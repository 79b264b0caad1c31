"""The odds of one attack with dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import lcm
from typing import Any, NamedTuple

from bm_widget.core.chance import (
    USUAL_ROLL,
    DiceRules,
    Die,
    Faces,
    count_sides,
    hitting_faces,
    successes,
)
from bm_widget.core.ruleset import standard_ruleset
from bm_widget.core.units import MAX_STAT
from bm_widget.core.words import counted, listing
from bm_widget.probability import attack_working
from bm_widget.probability.arguments import MAX_DICE, MAX_JOINT, count_of
from bm_widget.probability.distribution import Distribution, weighted, weights_of, with_slips
from bm_widget.probability.exact import Exact
from bm_widget.probability.explained import Event, explained
from bm_widget.probability.formatting import chance, exact_bars, number
from bm_widget.probability.prospects import OddsWithProspects, Prospect
from bm_widget.probability.summaries import likeliest
from bm_widget.reports.blocks import Answer, Block, Heading, Table, Text
from bm_widget.reports.page import Page

UNKILLABLE = MAX_DICE + 1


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


def _successes(dice: int, hitting: int, sides: int, rerolls: int = 0) -> dict[int, int]:
    """The ways to end with each number of successes, when up to `rerolls` failures roll again."""
    first = successes("", dice, hitting, sides - hitting).tally()
    if not rerolls:
        return first
    again = [successes("", n, hitting, sides - hitting).tally() for n in range(rerolls + 1)]
    totals = [sum(ways.values()) for ways in again]
    final: Counter[int] = Counter()
    for count, ways in first.items():
        rolled = min(rerolls, dice - count)
        share = ways * (totals[-1] // totals[rolled])
        for more, more_ways in again[rolled].items():
            final[count + more] += share * more_ways
    return dict(sorted(final.items()))


def _sides(faces: Faces, usual: int, die: Die) -> tuple[int, int]:
    """How many sides of a die count, and how many it has. With no `faces`, the `usual` count."""
    return (len(hitting_faces(faces)), count_sides(faces)) if faces else (usual, die.sides)


@lru_cache(maxsize=512)
def hit_distribution(
    die: Die, attack_dice: int, defence_dice: int, rules: DiceRules = USUAL_ROLL
) -> Distribution:
    attack = AttackOdds(attack_dice, defence_dice, UNKILLABLE, die, dice_rules=rules)
    weights = _changed_hits(attack) if rules.changes else _usual_hits(attack)
    hits = weighted(weights, "hits after shields", attack._hits_working)
    return with_slips(hits, lambda: {"shields": weights_of(attack.skulls)})


def _usual_hits(attack: "AttackOdds") -> dict[int, int]:
    skulls = _successes(attack.attack_dice, *attack._hitting_sides, attack.rerolls)
    one_die = _successes(1, *attack._blocking_sides)
    shield, other = one_die.get(1, 0), one_die.get(0, 0)
    ways = [skulls.get(hits, 0) for hits in range(attack.attack_dice + 1)]
    # One defence die at a time: a shield takes away a hit, if there is one to take.
    for _ in range(attack.defence_dice):
        none_to_take = ways[0] * shield
        ways = [same * other + one_more * shield for same, one_more in pairwise([*ways, 0])]
        ways[0] += none_to_take
    return dict(enumerate(ways))


def _changed_hits(attack: "AttackOdds") -> dict[int, int]:
    changes = {change[:2]: change for change in attack.dice_rules.changes}
    scale = lcm(*(sum(change.weights) for change in changes.values()))
    found: Counter[int] = Counter()
    for pair, ways in weights_of(attack.joint).items():
        if change := changes.get(pair):
            for hits, weight in zip(change.hits, change.weights, strict=True):
                found[hits] += ways * weight * scale // sum(change.weights)
        else:
            found[hits_from(*pair)] += ways * scale
    return dict(sorted(found.items()))


@dataclass(frozen=True, repr=False)
class AttackOdds(OddsWithProspects):
    """The dice of an attack, after its `modifiers`, against a defender with `lives` left."""

    attack_dice: int
    defence_dice: int
    lives: int
    die: Die
    modifiers: tuple[Modifier, ...] = ()
    dice_rules: DiceRules = USUAL_ROLL
    prospects: tuple[Prospect, ...] = ()

    @property
    def defense_dice(self) -> int:
        return self.defence_dice

    @property
    def rerolls(self) -> int:
        """The most attack dice that are rolled again, if they do not hit."""
        return min(self.dice_rules.rerolls, self.attack_dice)

    @property
    def faces(self) -> Faces:
        """The attacker's die, if a module gives one in place of `die`. A hit counts as a skull."""
        return self.dice_rules.faces

    @property
    def hitting(self) -> tuple[str, ...]:
        """The name of each side that hits, on a module's die."""
        return hitting_faces(self.faces)

    @property
    def _hitting_sides(self) -> tuple[int, int]:
        return _sides(self.faces, self.die.skull, self.die)

    @property
    def _blocking_sides(self) -> tuple[int, int]:
        return _sides(self.dice_rules.defence_faces, self.die.shield, self.die)

    @property
    def skulls(self) -> Distribution:
        """The skulls in the attacker's roll, after any rerolls."""
        weights = _successes(self.attack_dice, *self._hitting_sides, self.rerolls)
        return weighted(weights, "skulls", self._skulls_working)

    @property
    def shields(self) -> Distribution:
        """The shields in the defender's roll."""
        weights = _successes(self.defence_dice, *self._blocking_sides)
        return weighted(weights, "shields", self._shields_working)

    @property
    def changed_by(self) -> str:
        """The modules that change the hits of some roll, in words. Empty if none does."""
        names = dict.fromkeys(name for each in self.dice_rules.changes for name in each.by)
        return listing(names) if names else ""

    def hits_after(self, skulls: int, shields: int) -> Distribution:
        """The hits that one roll deals. They are certain, unless a module draws them."""
        if change := self.dice_rules.change(skulls, shields):
            return weighted(dict(zip(change.hits, change.weights, strict=True)), "hits")
        return weighted({hits_from(skulls, shields): 1}, "hits")

    @property
    def joint(self) -> Distribution:
        """Both rolls together, over `(skulls, shields)`."""
        if (self.attack_dice + 1) * (self.defence_dice + 1) > MAX_JOINT:
            raise ValueError(
                f"These dice make more than {MAX_JOINT:,} pairs, the limit for joint. "
                "Use skulls and shields apart."
            )
        attack, defence = weights_of(self.skulls).items(), weights_of(self.shields).items()
        pairs = {
            (skulls, shields): one * other for skulls, one in attack for shields, other in defence
        }
        return weighted(pairs, "(skulls, shields)", self._joint_working)

    @property
    def hits(self) -> Distribution:
        """The skulls left after shields, not capped by the defender's lives."""
        return hit_distribution(self.die, self.attack_dice, self.defence_dice, self.dice_rules)

    @property
    def kill(self) -> Exact:
        """The chance that the defender is destroyed."""
        corrected = self._prospect("kill")
        return self._lethal_chance if corrected is None else corrected

    @property
    def _lethal_chance(self) -> Exact:
        weights, lives = weights_of(dealt := self.hits), self.lives
        lethal = [ways for hits, ways in weights.items() if hits >= lives]
        event = Event(dealt, "at least", lives)
        return explained(sum(lethal), sum(weights.values()), self.explain, event.slips)

    def explain(self, answers: bool = True) -> Page:
        """The working, or with `answers=False` a worksheet."""
        lethal = [hits for hits in self.hits.outcomes if hits >= self.lives]
        terms = " + ".join(f"P({hits})" for hits in lethal) + " = " if 0 < len(lethal) <= 6 else ""
        event = f"P(at least {counted(self.lives, 'hit')})"
        blocks = [
            *self._modifier_lines(),
            *self._hits_working(),
            Heading("The chance to destroy the defender"),
            Text(f"{event} = {terms}", Answer(chance(self._lethal_chance))),
            *self._prospect_lines(),
        ]
        return Page(self._title(), blocks, answers)

    def to_pandas(self) -> Any:
        """The distribution of hits, as a DataFrame."""
        return self.hits.to_pandas()

    def _title(self) -> str:
        dice, lives = counted(self.attack_dice, "die", "dice"), counted(self.lives, "life", "lives")
        if self.rerolls:
            dice += f" with {counted(self.rerolls, 'reroll')}"
        return f"{dice} against {self.defence_dice}, with {lives} to take"

    def _modifier_lines(self) -> list[Block]:
        lines = [f"These dice include the {modifier}." for modifier in self.modifiers]
        if set(self.hitting) - {"skull"}:
            faces = listing(dict.fromkeys(self.hitting), "or")
            lines.append(f"Here a die hits on a {faces}, and each hit is counted as a skull.")
        elif self.faces and not self.hitting:
            lines.append("Here no face of the attacker's die hits, so none is counted as a skull.")
        if guard := self.dice_rules.defence_faces:
            blocks = listing(dict.fromkeys(hitting_faces(guard)), "or")
            blocking, sides = self._blocking_sides
            lines.append(
                f"Here the defender's die blocks on {blocking} of its {sides} faces ({blocks}), "
                "and each block is counted as a shield."
            )
        if by := self.changed_by:
            lines.append(f"The hits of some rolls are changed by {by}.")
        return [Text(line) for line in lines]

    def _page(self) -> Page:
        return Page(self._title(), self._summary())

    def _summary(self) -> Iterator[Block]:
        hits, weights = self.hits, weights_of(self.hits)
        lethal = [count for count in hits.outcomes if count >= self.lives]
        key = " (striped bars destroy the defender)" if lethal else ""
        yield from self._modifier_lines()
        yield exact_bars(
            f"The exact chance of each number of hits{key}", hits.name, weights, lethal
        )
        shown, note = likeliest(weights)
        yield Table(["hits", "exactly this many"], [[str(k), chance(hits.pmf(k))] for k in shown])
        yield from note
        kill = f"Chance of at least {counted(self.lives, 'hit')}, destroying the defender: "
        yield Text(kill, chance(self._lethal_chance))
        yield from self._prospect_lines()
        yield Text("Mean hits: ", number(hits.mean()))

    def _skulls_working(self) -> Iterator[Block]:
        dice, sides = self.attack_dice, self._hitting_sides
        first = weighted(_successes(dice, *sides), "skulls")
        yield from attack_working.binomial("attacker", "skull", dice, sides, first)
        if self.rerolls:
            yield from attack_working.rerolls(dice, self.rerolls, sides, self.skulls)

    def _shields_working(self) -> Iterator[Block]:
        dice, sides = self.defence_dice, self._blocking_sides
        return attack_working.binomial("defender", "shield", dice, sides, self.shields)

    def _is_lethal(self, skulls: int, shields: int) -> bool:
        return all(hits >= self.lives for hits in self.hits_after(skulls, shields).outcomes)

    def _joint_working(self) -> Iterator[Block]:
        is_lethal = self._is_lethal if self._fits_tables else None
        return attack_working.both_rolls(self.skulls, self.shields, is_lethal)

    @property
    def _fits_tables(self) -> bool:
        return max(self.attack_dice, self.defence_dice) <= attack_working.MAX_DICE_IN_TABLE

    def _hits_working(self) -> Iterator[Block]:
        yield from self._skulls_working()
        yield from self._shields_working()
        yield from self._joint_working()
        yield from attack_working.hits_in_words(self.changed_by)
        if self._fits_tables:
            results = {pair: self.hits_after(*pair) for pair in self.joint.outcomes}
            yield attack_working.hits_table(results, self.hits)


def odds(
    attack: int,
    defence: int | None = None,
    lives: int = 3,
    *,
    rerolls: int = 0,
    die: Die | None = None,
    defense: int | None = None,
) -> AttackOdds:
    """The exact odds of `attack` dice against `defence` dice and a defender with `lives` left.

    Up to `rerolls` attack dice that do not hit are rolled again, once each.
    """
    if (defence is None) == (defense is None):
        raise TypeError("Give the defender's dice once, as in odds(3, 3). Use 0 for no defence.")
    if isinstance(attack, str) and not attack.strip().isdigit():
        raise TypeError(
            f"odds() takes numbers of dice, not {attack!r}. For units, "
            "try duel_odds() or game.odds()."
        )
    if die is not None and not isinstance(die, Die):
        raise TypeError(
            f"die= takes a bm.Die, such as bm.Die(skull=2, shield=2, blank=2), not {die!r}."
        )
    return AttackOdds(
        count_of(attack, "dice", 0, MAX_DICE),
        count_of(defense if defence is None else defence, "dice", 0, MAX_DICE),
        count_of(lives, "lives", 1, MAX_DICE),
        die or standard_ruleset().die,
        dice_rules=DiceRules(rerolls=count_of(rerolls, "rerolls", 0, MAX_STAT)),
    )
