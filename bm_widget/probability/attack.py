"""The odds of one attack with dice."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from bm_widget.core.chance import (
    Chance,
    Die,
    Faces,
    count_sides,
    hitting_faces,
    shields_among,
    successes,
)
from bm_widget.core.ruleset import standard_ruleset
from bm_widget.core.words import counted, listing
from bm_widget.probability.arguments import MAX_DICE, count_of
from bm_widget.probability.distribution import Distribution, weighted, weights_of
from bm_widget.probability.exact import Exact
from bm_widget.probability.formatting import chance, exact_bars, fraction, number
from bm_widget.probability.prospects import OddsWithProspects, Prospect
from bm_widget.probability.summaries import likeliest
from bm_widget.reports.blocks import Answer, Block, Heading, Math, Rows, Table, Text
from bm_widget.reports.page import Page

MAX_JOINT = 100_000
MAX_DICE_IN_TABLE = 12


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


def _hitting_sides(die: Die, faces: Faces) -> tuple[int, int]:
    """How many sides of the attacker's die hit, and how many it has."""
    return (len(hitting_faces(faces)), count_sides(faces)) if faces else (die.skull, die.sides)


def _hits_among(die: Die, dice: int, faces: Faces) -> Chance:
    hitting, sides = _hitting_sides(die, faces)
    return successes("skulls", dice, hitting, sides - hitting)


@lru_cache(maxsize=512)
def hit_distribution(
    die: Die, attack_dice: int, defence_dice: int, faces: Faces = ()
) -> Distribution:
    skulls = _hits_among(die, attack_dice, faces).tally()
    one_die = shields_among(die, 1).tally()
    shield, other = one_die.get(1, 0), one_die.get(0, 0)
    ways = [skulls.get(hits, 0) for hits in range(attack_dice + 1)]
    # One defence die at a time: a shield takes away a hit, if there is one to take.
    for _ in range(defence_dice):
        none_to_take = ways[0] * shield
        ways = [same * other + one_more * shield for same, one_more in pairwise([*ways, 0])]
        ways[0] += none_to_take
    weights = dict(enumerate(ways))

    def working() -> Iterator[Block]:
        unkillable = AttackOdds(attack_dice, defence_dice, attack_dice + 1, die, faces=faces)
        return unkillable._hits_working()

    return weighted(weights, "hits after shields", working)


@dataclass(frozen=True, repr=False)
class AttackOdds(OddsWithProspects):
    """The dice of an attack, after its `modifiers`, against a defender with `lives` left."""

    attack_dice: int
    defence_dice: int
    lives: int
    die: Die
    modifiers: tuple[Modifier, ...] = ()
    faces: Faces = ()
    """The attacker's die, if a module gives one in place of `die`. A hit counts as a skull."""
    prospects: tuple[Prospect, ...] = ()

    @property
    def defense_dice(self) -> int:
        return self.defence_dice

    @property
    def hitting(self) -> tuple[str, ...]:
        """The name of each side that hits, on a module's die."""
        return hitting_faces(self.faces)

    @property
    def skulls(self) -> Distribution:
        """The skulls in the attacker's roll."""
        weights = _hits_among(self.die, self.attack_dice, self.faces).tally()
        return weighted(weights, "skulls", lambda: self._binomial("skull"))

    @property
    def shields(self) -> Distribution:
        """The shields in the defender's roll."""
        weights = shields_among(self.die, self.defence_dice).tally()
        return weighted(weights, "shields", lambda: self._binomial("shield"))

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
        return weighted(pairs, "(skulls, shields)", self._two_way_table)

    @property
    def hits(self) -> Distribution:
        """The skulls left after shields, not capped by the defender's lives."""
        return hit_distribution(self.die, self.attack_dice, self.defence_dice, self.faces)

    @property
    def kill(self) -> Exact:
        """The chance that the defender is destroyed."""
        corrected = self._prospect("kill")
        return self._lethal_chance if corrected is None else corrected

    @property
    def _lethal_chance(self) -> Exact:
        weights, lives = weights_of(self.hits), self.lives
        lethal = [ways for hits, ways in weights.items() if hits >= lives]
        return Exact(sum(lethal), sum(weights.values()))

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
        return f"{dice} against {self.defence_dice}, with {lives} to take"

    def _modifier_lines(self) -> list[Block]:
        lines = [f"These dice include the {modifier}." for modifier in self.modifiers]
        if set(self.hitting) - {"skull"}:
            faces = listing(dict.fromkeys(self.hitting), "or")
            lines.append(f"Here a die hits on a {faces}, and each hit is counted as a skull.")
        elif self.faces and not self.hitting:
            lines.append("Here no face of the attacker's die hits, so none is counted as a skull.")
        return [Text(line) for line in lines]

    def _page(self) -> Page:
        return Page(self._title(), self._summary())

    def _summary(self) -> Iterator[Block]:
        hits, weights = self.hits, weights_of(self.hits)
        lethal = [count for count in hits.outcomes if count >= self.lives]
        key = " (red destroys the defender)" if lethal else ""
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

    def _binomial(self, face: str) -> Iterator[Block]:
        if face == "skull":
            roller, dice, counts = "attacker", self.attack_dice, self.skulls
            faces, sides = _hitting_sides(self.die, self.faces)
        else:
            roller, dice, counts = "defender", self.defence_dice, self.shields
            faces, sides = self.die.shield, self.die.sides
        p = Fraction(faces, sides)
        yield Heading(f"The {roller}'s {face}s")
        yield Text(
            f"A die shows a {face} on {faces} of its {sides} faces, "
            f"and {counted(dice, 'die is', 'dice are')} rolled."
        )
        yield Text(
            f"P(exactly k {face}s) = ",
            Math(f"C({dice}, k) × ({p})^{{k}} × ({1 - p})^{{{dice} − k}}"),
            f", where C({dice}, k) counts the ways to choose k of the dice.",
        )
        if dice <= MAX_DICE_IN_TABLE:
            yield Table(
                ["k", *map(str, counts.outcomes)],
                [["P(k)", *(Answer(fraction(counts.pmf(k))) for k in counts.outcomes)]],
            )

    def _two_way_table(self) -> Iterator[Block]:
        yield Heading("Both rolls together")
        yield Text(
            "The rolls are independent, so the chance of each pair is the product of its "
            "two chances."
        )
        if max(self.attack_dice, self.defence_dice) > MAX_DICE_IN_TABLE:
            yield Text(f"The tables are left out for more than {MAX_DICE_IN_TABLE} dice.")
            return
        attack, defence = self.skulls, self.shields
        rows: Rows = [
            [
                counted(skulls, "skull"),
                *(Answer(fraction(attack.pmf(skulls) * defence.pmf(k))) for k in defence.outcomes),
            ]
            for skulls in attack.outcomes
        ]
        lethal = {
            (row, column)
            for row, skulls in enumerate(attack.outcomes)
            for column, shields in enumerate(defence.outcomes, 1)
            if hits_from(skulls, shields) >= self.lives
        }
        yield Table(["", *(counted(k, "shield") for k in defence.outcomes)], rows, lethal)

    def _hits_working(self) -> Iterator[Block]:
        yield from self._binomial("skull")
        yield from self._binomial("shield")
        yield from self._two_way_table()
        yield Heading("Hits")
        yield Text(
            "Each shield cancels a skull. Add up the pairs (skulls, "
            "shields) that leave the same number."
        )
        if max(self.attack_dice, self.defence_dice) <= MAX_DICE_IN_TABLE:
            rows: Rows = []
            for hits in self.hits.outcomes:
                pairs = (f"({a}, {d})" for a, d in self.joint.outcomes if a - d == hits)
                listed = " ".join(pairs) if hits else "all the others"
                rows.append([str(hits), listed, Answer(chance(self.hits.pmf(hits)))])
            yield Table(["hits", "pairs", "P(exactly this many)"], rows)


def odds(
    attack: int,
    defence: int | None = None,
    lives: int = 3,
    *,
    die: Die | None = None,
    defense: int | None = None,
) -> AttackOdds:
    """The exact odds of `attack` dice against `defence` dice and a defender with `lives` left."""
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
    )
