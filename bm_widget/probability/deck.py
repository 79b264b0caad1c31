"""The odds of the Battle deck."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from math import comb
from typing import Any

from bm_widget.core import checks
from bm_widget.core.chance import Pile, successes
from bm_widget.core.optional import data_frame
from bm_widget.core.ruleset import RulesData, Ruleset, read_rules
from bm_widget.core.state import State
from bm_widget.core.units import SIDES, UnitKind
from bm_widget.core.words import counted
from bm_widget.probability.arguments import MAX_DICE, count_of
from bm_widget.probability.distribution import Distribution, weighted, with_slips
from bm_widget.probability.exact import Exact
from bm_widget.probability.formatting import chance, chance_bars
from bm_widget.reports.blocks import Answer, Block, Heading, Math, Rows, Table, Text
from bm_widget.reports.page import Displayable, Page


class Deck(Displayable):
    """The whole Battle deck, shuffled. Ask about a kind of unit, or about a side."""

    def __init__(self, rules: RulesData | None = None) -> None:
        self._ruleset = read_rules(rules)
        if not self._ruleset.deck:
            raise ValueError("These rules have no Battle cards.")

    def __len__(self) -> int:
        return len(self._ruleset.deck)

    def count(self, kind: str, draws: int = 1, replace: bool = False) -> Distribution:
        """How many of `draws` cards command `kind`. With `replace`, each is shuffled back in."""
        name, wanted = self._cards_for(kind)
        size, draws = len(self), count_of(draws, "draws", 0, MAX_DICE)
        if not checks.flag(replace, "replace") and draws > size:
            raise ValueError(f"The deck has only {size} cards to draw. Did you mean replace=True?")
        return cards_drawn(name, wanted, size, draws, replace, self._introduction(name, wanted))

    def wait(self, kind: str) -> Distribution:
        """The cards drawn up to and including the first that commands `kind`."""
        name, wanted = self._cards_for(kind)
        if not wanted:
            raise ValueError(f"No card commands the {name}, so the wait never ends.")
        size = len(self)
        working = [
            *self._introduction(name, wanted),
            Text(f"If the first is card k, the other {wanted - 1} lie among the cards under it."),
            Text("P(exactly k) = ", Math(f"C({size} − k, {wanted - 1}) / C({size}, {wanted})")),
        ]
        weights = {draw: comb(size - draw, wanted - 1) for draw in range(1, size + 1)}
        return weighted(weights, f"draws to the first card for {name}", lambda: working)

    def explain(self, answers: bool = True) -> Page:
        """Each kind's chance on one draw, or with `answers=False` a worksheet."""
        blocks: list[Block] = [Text("Each card is as likely to be on top."), self._table()]
        return Page(self._title(), blocks, answers)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each kind."""
        rows = [(kind, cards, cards / len(self)) for kind, cards in self._by_kind().items()]
        return data_frame(rows, columns=["kind", "cards", "probability"])

    def _cards_for(self, kind: object) -> tuple[str, int]:
        name = _read_kind_or_side(kind, self._ruleset)
        return name, cards_for(_kinds_named(name, self._ruleset), self._ruleset.deck, self._ruleset)

    def _introduction(self, name: str, wanted: int) -> Iterator[Block]:
        yield Heading("The cards")
        yield Text(f"Of the {len(self)} cards, {wanted} are for {name}, whole-army cards included.")

    def _by_kind(self) -> dict[str, int]:
        return dict(map(self._cards_for, self._ruleset.kinds))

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
        chart = chance_bars("The exact chance that the top card commands…", chances)
        return Page(self._title(), [chart, self._table()])


def cards_drawn(
    name: str,
    wanted: int,
    size: int,
    draws: int,
    replace: bool = False,
    introduction: Iterable[Block] = (),
) -> Distribution:
    """How many of `draws` cards, from a pile of `size`, are among the `wanted` cards for `name`."""
    put_back = successes("card", draws, wanted, size - wanted).tally()
    kept_out = _without_replacement(size, wanted, draws)
    if replace:
        weights, slips, p = put_back, {"no replacement": kept_out}, Fraction(wanted, size)
        how = "Each card is put back, so every draw has the same chance: the count is binomial."
        formula = f"C({draws}, k) × ({p})^{{k}} × ({1 - p})^{{{draws} − k}}"
    else:
        weights, slips = kept_out, {"replacement": put_back}
        how = (
            "No card is put back, so every set of cards is as likely: the count is hypergeometric."
        )
        formula = f"C({wanted}, k) × C({size - wanted}, {draws} − k) / C({size}, {draws})"
    working = [*introduction, Text(how), Text("P(exactly k) = ", Math(formula))]
    name = f"cards for {name} in {counted(draws, 'draw')}"
    return with_slips(weighted(weights, name, lambda: working), lambda: slips)


def _read_kind_or_side(name: object, ruleset: Ruleset) -> str:
    return checks.one_of(name, [*ruleset.kinds, *SIDES], "kind of unit or side")


def _kinds_named(name: str, ruleset: Ruleset) -> list[UnitKind]:
    """The kind of that name, or every kind as the side of that name would field it."""
    if name in ruleset.kinds:
        return [ruleset.kinds[name]]
    return [kind.for_side(name) for kind in ruleset.kinds.values()]


def cards_for(kinds: Collection[UnitKind], pile: Pile, ruleset: Ruleset) -> int:
    """The number of cards that command any of those kinds."""
    return sum(any(map(card.applies_to, kinds)) for card in map(ruleset.card, pile))


def usable(pile: Pile, state: State, ruleset: Ruleset) -> Pile:
    """The cards that still have a unit to command."""
    units = state.living()
    return tuple(text for text in pile if any(map(ruleset.card(text).applies_to, units)))


def coming_card_chance(
    state: State, ruleset: Ruleset, kind: object, within: object, side: object
) -> Exact:
    """The chance that one of the next cards commands `kind`, through a reshuffle if need be."""
    name, draws = _read_kind_or_side(kind, ruleset), count_of(within, "cards", 0, MAX_DICE)
    if side is None:  # Whichever sides field it.
        fielded = {unit.figures for unit in state.living() if unit.kind == name}
        kinds = [*fielded] or _kinds_named(name, ruleset)
    else:
        kinds = [ruleset.kind(name, checks.one_of(side, SIDES, "side"))]
    missed = Exact(1)
    for pile in (state.deck, state.played + usable(state.deck, state, ruleset)):
        drawn = min(draws, len(pile))
        ways = _without_replacement(len(pile), cards_for(kinds, pile, ruleset), drawn)
        missed, draws = Exact(missed * ways[0] / sum(ways.values())), draws - drawn
    return Exact(1 - missed)


def _without_replacement(size: int, wanted: int, draws: int) -> dict[int, int]:
    return {
        count: comb(wanted, count) * comb(size - wanted, draws - count)
        for count in range(draws + 1)
    }
