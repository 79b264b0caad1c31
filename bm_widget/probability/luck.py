"""Each side's luck: the hits that it rolled, compared with the hits that it could expect."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bm_widget.core import checks
from bm_widget.core.chance import Die
from bm_widget.core.events import Attacked, Event
from bm_widget.core.optional import data_frame
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.side_names import SideName
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.distribution import Distribution, weighted, weights_of
from bm_widget.probability.exact import Exact, percent
from bm_widget.probability.formatting import Shares, bars, exact_bars
from bm_widget.reports.blocks import Block, Chart, Text
from bm_widget.reports.page import Displayable, Page, blocks_of

# Either tail counts, so fair dice are called unusual for a side at most one time in 20.
UNUSUAL = Fraction(1, 40)


@dataclass(frozen=True, repr=False)
class SideLuck(Displayable):
    """One side's `hits` in its `attacks`, and the `distribution` of the total from those dice."""

    side: str
    attacks: int
    hits: int
    distribution: Distribution
    name: SideName

    @property
    def expected(self) -> Exact:
        return self.distribution.mean()

    @property
    def at_least(self) -> Exact:
        """The chance of this many hits or more. A small one means good luck."""
        return Exact(self.distribution.at_least(self.hits))

    @property
    def at_most(self) -> Exact:
        """The chance of this many hits or fewer. A small one means bad luck."""
        return Exact(self.distribution.at_most(self.hits))

    def _page(self) -> Page:
        side, total = self.name, self.distribution
        title = f"{side}: the exact chance of each total (red is what was rolled)"
        chart = exact_bars(title, total.name, weights_of(total), [self.hits])
        if not self.attacks:
            return Page("", [chart, Text(f"{side.does('have')} not attacked with dice.")])
        if self.hits >= self.expected:
            tail, more, mood = self.at_least, "more", "lucky"
        else:
            tail, more, mood = self.at_most, "fewer", "unlucky"
        verdict = f"unusually {mood}" if tail < UNUSUAL else "nothing unusual"
        line = (
            f"{side} rolled {counted(self.hits, 'hit')} in "
            f"{counted(self.attacks, 'attack')}, against "
            f"{float(self.expected):.1f} expected. "
            f"The chance of that many or {more} is {percent(tail, 1)}: {verdict}."
        )
        return Page("", [chart, Text(line)])


@dataclass(frozen=True, repr=False)
class Luck(Displayable):
    """Each side's luck, as `luck.chaos` or `luck["chaos"]`."""

    imperial: SideLuck
    chaos: SideLuck

    def __getitem__(self, side: str) -> SideLuck:
        return self.imperial if checks.one_of(side, SIDES, "side") == "imperial" else self.chaos

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each side."""
        rows = [
            (s.side, s.attacks, s.hits, *map(float, (s.expected, s.at_least, s.at_most)))
            for s in (self.imperial, self.chaos)
        ]
        return data_frame(
            rows, columns=["side", "attacks", "hits", "expected", "at_least", "at_most"]
        )

    def _page(self) -> Page:
        return Page("Were the dice unkind?", self._blocks())

    def _blocks(self) -> Iterator[Block]:
        for side in (self.imperial, self.chaos):
            yield from (
                block for block in blocks_of(side) if side.attacks or not isinstance(block, Chart)
            )
        yield Text(
            "Hits are skulls left after the defender's shields. "
            "Cannon tiles and cards are not counted. "
            f"A chance below {percent(UNUSUAL, 1)}, either way, is called unusual."
        )

    def _chart(self) -> Chart:
        sides = (self.imperial, self.chaos)
        outcomes = range(max(side.distribution.outcomes[-1] for side in sides) + 1)
        series = [
            Shares(f"{s.name}, who rolled {s.hits}", weights_of(s.distribution)) for s in sides
        ]
        return bars("The exact chance of each total", "total hits", outcomes, series)


def odds_before(attack: Attacked, die: Die) -> AttackOdds:
    """The odds of an attack that has been rolled, as they stood before it."""
    dice = len(attack.attack_faces), len(attack.defence_faces)
    return AttackOdds(*dice, attack.defender.lives, die, dice_rules=attack.dice_rules)


def luck_in(events: Iterable[Event], ruleset: Ruleset) -> Luck:
    die, names = ruleset.die, ruleset.sides
    attacks = [event for event in events if isinstance(event, Attacked)]

    def of_side(side: str) -> SideLuck:
        own = [attack for attack in attacks if attack.attacker.side == side]
        total = sum((odds_before(attack, die).hits for attack in own), weighted({0: 1}, ""))
        hits = sum(attack.hits for attack in own)
        return SideLuck(
            side, len(own), hits, weighted(weights_of(total), "total hits"), names[side]
        )

    return Luck(*map(of_side, SIDES))
