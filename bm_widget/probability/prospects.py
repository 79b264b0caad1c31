"""Chances that modules add to the odds of an attack, and the odds of a module's own trial."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from bm_widget.probability.distribution import Distribution, weights_of
from bm_widget.probability.exact import Exact
from bm_widget.probability.formatting import chance, exact_bars
from bm_widget.reports.blocks import Answer, Block, Text
from bm_widget.reports.page import Displayable, Page, parts_of


class Prospect(NamedTuple):
    """An extra chance, read as `odds.<key>`. One with the key "kill" replaces the usual `kill`."""

    key: str
    label: str
    chance: Exact


class OddsWithProspects(Displayable):
    """Odds to which modules may add chances of their own."""

    prospects: tuple[Prospect, ...]

    def _prospect(self, key: str) -> Exact | None:
        return next((each.chance for each in self.prospects if each.key == key), None)

    def _prospect_lines(self) -> list[Block]:
        return [Text(f"{p.label}: ", Answer(chance(p.chance))) for p in self.prospects if p.chance]

    if not TYPE_CHECKING:  # Or the type checker would accept any attribute.

        def __getattr__(self, name):
            if name != "prospects" and (found := self._prospect(name)) is not None:
                return found
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


@dataclass(frozen=True, repr=False)
class Trial(Displayable):
    """A roll that wins if its `total` is at least `needed`."""

    title: str
    total: Distribution
    needed: int

    @property
    def win(self) -> Exact:
        return Exact(self.total.at_least(self.needed))

    def explain(self, answers: bool = True) -> Page:
        blocks = parts_of(self.total.explain(answers)).blocks
        return Page(self.title, [*blocks, self._verdict()], answers)

    def _verdict(self) -> Block:
        return Text(f"The chance of at least {self.needed}: ", Answer(chance(self.win)))

    def _page(self) -> Page:
        total = self.total
        winning = [each for each in total.outcomes if each >= self.needed]
        title = "The exact chance of each total (red wins)"
        chart = exact_bars(title, total.name, weights_of(total), winning)
        return Page(self.title, [chart, self._verdict()])
