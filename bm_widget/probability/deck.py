"""The odds of the Battle deck."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from typing import Any

from bm_widget.core import checks
from bm_widget.core.chance import Pile, successes
from bm_widget.core.optional import data_frame
from bm_widget.core.ruleset import RulesData, Ruleset, read_rules
from bm_widget.core.state import State
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted
from bm_widget.probability.arguments import MAX_DICE, count_of
from bm_widget.probability.distribution import Distribution, weighted
from bm_widget.probability.exact import Exact
from bm_widget.probability.formatting import chance, chance_bars
from bm_widget.reports.blocks import Answer, Block, Heading, Math, Rows, Table, Text
from bm_widget.reports.page import Page, Shown


class Deck(Shown):
    """The whole Battle deck, shuffled. Ask about a kind of unit, or about a side."""

    def __init__(self, rules: RulesData | None = None) -> None:
        self._figures = read_rules(rules)
        if not self._figures.deck:
            raise ValueError("These rules have no Battle cards.")

    def __len__(self) -> int:
        return len(self._figures.deck)

    def count(self, kind: str, draws: int = 1, replace: bool = False) -> Distribution:
        """How many of `draws` cards command `kind`. With `replace`, each is shuffled back in."""
        name, good = self._matching(kind)
        size, draws = len(self), count_of(draws, "draws", 0, MAX_DICE)
        if checks.flag(replace, "replace"):
            weights, p = successes("card", draws, good, size - good).tally(), Fraction(good, size)
            how = "Each card is put back, so every draw has the same chance: the count is binomial."
            formula = f"C({draws}, k) × ({p})^{{k}} × ({1 - p})^{{{draws} − k}}"
        elif draws > size:
            raise ValueError(f"The deck has only {size} cards to draw. Did you mean replace=True?")
        else:
            weights = _without_replacement(size, good, draws)
            how = (
                "No card is put back, so every set of cards is as likely: "
                "the count is hypergeometric."
            )
            formula = f"C({good}, k) × C({size - good}, {draws} − k) / C({size}, {draws})"
        working = [*self._premise(name, good), Text(how), Text(("P(exactly k) = ", Math(formula)))]
        return weighted(weights, f"cards for {name} in {counted(draws, 'draw')}", lambda: working)

    def wait(self, kind: str) -> Distribution:
        """The cards drawn up to and including the first that commands `kind`."""
        name, good = self._matching(kind)
        if not good:
            raise ValueError(f"No card commands the {name}, so the wait never ends.")
        size = len(self)
        working = [
            *self._premise(name, good),
            Text(f"If the first is card k, the other {good - 1} lie among the cards under it."),
            Text(("P(exactly k) = ", Math(f"C({size} − k, {good - 1}) / C({size}, {good})"))),
        ]
        weights = {draw: comb(size - draw, good - 1) for draw in range(1, size + 1)}
        return weighted(weights, f"draws to the first card for {name}", lambda: working)

    def explain(self, answers: bool = True) -> Page:
        """Each kind's chance on one draw, or with `answers=False` a worksheet."""
        return Page(
            self._title(), [Text("Each card is as likely to be on top."), self._table()], answers
        )

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each kind."""
        rows = [(kind, cards, cards / len(self)) for kind, cards in self._by_kind().items()]
        return data_frame(rows, columns=["kind", "cards", "probability"])

    def _matching(self, kind: object) -> tuple[str, int]:
        name = read_subject(kind, self._figures)
        return name, cards_for(name, self._figures.deck, self._figures)

    def _premise(self, name: str, good: int) -> Iterator[Block]:
        yield Heading("The cards")
        yield Text(f"Of the {len(self)} cards, {good} are for {name}, whole-army cards included.")

    def _by_kind(self) -> dict[str, int]:
        return dict(map(self._matching, self._figures.kinds))

    def _title(self) -> str:
        return f"The Battle deck of {len(self)} cards"

    def _table(self) -> Table:
        rows: Rows = [
            [kind, str(cards), Answer(chance(Fraction(cards, len(self))))]
            for kind, cards in self._by_kind().items()
        ]
        return Table(["kind", "cards", "P(the top card commands it)"], rows)

    def _page(self) -> Page:
        chances = {kind: Fraction(cards, len(self)) for kind, cards in self._by_kind().items()}
        return Page(
            self._title(),
            [chance_bars("The exact chance that the top card commands…", chances), self._table()],
        )


def read_subject(name: object, figures: Ruleset) -> str:
    return checks.one_of(name, [*figures.kinds, *SIDES], "kind of unit or side")


def cards_for(name: str, pile: Pile, figures: Ruleset) -> int:
    return sum(name in card.commands or name == card.side for card in map(figures.card, pile))


def usable(pile: Pile, state: State, figures: Ruleset) -> Pile:
    """The cards that still have a unit to command."""
    kinds = {unit.kind for unit in state.living()}
    return tuple(text for text in pile if kinds & figures.card(text).commands)


def coming_card_chance(state: State, figures: Ruleset, kind: object, within: object) -> Exact:
    """The chance that one of the next cards commands `kind`, through a reshuffle if need be."""
    name, draws = read_subject(kind, figures), count_of(within, "cards", 0, MAX_DICE)
    missed = Exact(1)
    for pile in (state.deck, state.played + usable(state.deck, state, figures)):
        drawn = min(draws, len(pile))
        ways = _without_replacement(len(pile), cards_for(name, pile, figures), drawn)
        missed, draws = Exact(missed * ways[0] / sum(ways.values())), draws - drawn
    return Exact(1 - missed)


def _without_replacement(size: int, good: int, draws: int) -> dict[int, int]:
    return {
        count: comb(good, count) * comb(size - good, draws - count) for count in range(draws + 1)
    }
