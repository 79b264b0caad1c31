"""The battle line that a side fights the Guards with: from its Battle cards, or from its hand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from math import comb
from typing import NamedTuple

from bm_widget.kit import (
    Chance,
    Distribution,
    Module,
    Option,
    Piece,
    Position,
    Procedure,
    Referee,
    action_on,
    without,
)
from bm_widget.modules.hands.dealer import Dealer, hands_module, in_reserve, piles_of, units_of

LINE = 6  # The cards in a battle line.
CURSE_CARDS = 2  # The cards that a curse costs.


def strength_of(unit: Piece) -> int:
    return unit.figures.combat - 1


class LineDraw(NamedTuple):
    """What is known of a battle line before it is drawn."""

    held: int  # The total strength of the cards that are sure to be in it.
    wanted: int  # How many more cards it will draw.
    pile: tuple[int, ...]  # The strengths of the cards that it draws from, weakest first.


def line_totals(view: Position, side: str) -> Distribution:
    """The distribution of the total of the side's line, as far as `view` can tell."""
    held, wanted, pile = _line_draw(view, side)
    return Distribution({held + total: ways for total, ways in _sums(pile, wanted).items()})


def line_chance(view: Position, side: str, needed: int) -> float:
    """The chance that the total reaches `needed`. Bots ask often, so sure cases come first."""
    held, wanted, pile = _line_draw(view, side)
    return 1.0 if held + sum(pile[:wanted]) >= needed else _chance(pile, wanted, needed - held)


@lru_cache(maxsize=256)
def _chance(pile: tuple[int, ...], draws: int, needed: int) -> float:
    if sum(pile[::-1][:draws]) < needed:
        return 0.0
    sums = _sums(pile, draws)
    return sum(ways for total, ways in sums.items() if total >= needed) / sum(sums.values())


def _line_draw(view: Position, side: str) -> LineDraw:
    hands = hands_module(view)
    if hands is None:
        return LineDraw(0, LINE, tuple(sorted(each for _, each in _battle_cards(view, side))))
    piles = piles_of(view, hands, side)
    strengths = {
        unit.id: strength_of(unit)
        for unit in view.living(side)
        if unit.hex or not in_reserve(view, unit)
    }
    hand, pile = _strengths_of(piles.hand, strengths), _strengths_of(piles.draw, strengths)
    held, wanted = sum(hand), max(0, LINE - len(hand), piles.unseen)
    if wanted > len(pile):
        held, wanted = held + sum(pile), wanted - len(pile)
        pile = _strengths_of(piles.discards, strengths)
    return LineDraw(held, wanted, tuple(sorted(pile)))


def _strengths_of(cards: Iterable[int], strengths: Mapping[int, int]) -> list[int]:
    return [strengths[card] for card in cards if card in strengths]


def _battle_cards(view: Position, side: str) -> list[tuple[str, int]]:
    """Each of the side's Battle cards that shows a living unit, with the strength of the best."""
    strengths = {unit.kind: strength_of(unit) for unit in view.living(side)}
    cards = []
    for text, copies in Counter(view.battle_deck).items():
        card = view.battle_card(text)
        if card.side == side and (shown := card.commands & strengths.keys()):
            cards += [(text, max(strengths[kind] for kind in shown))] * copies
    return cards


def _battle_card_named(view: Position, pile: tuple[str, ...], name: str) -> str | None:
    """The card as the pile spells it, if it is there."""
    try:
        wanted = view.battle_card(name)
    except ValueError:
        return None
    for card in map(view.battle_card, pile):
        if (card.commands, card.effects) == (wanted.commands, wanted.effects):
            return card.text
    return None


@lru_cache(maxsize=4096)
def _sums(strengths: tuple[int, ...], draws: int) -> Mapping[int, int]:
    """For each total, the number of ways to draw it in `draws` cards, or in all if fewer."""
    draws = min(draws, len(strengths))
    ways: Counter[tuple[int, int]] = Counter({(0, 0): 1})
    for strength, copies in Counter(strengths).items():
        earlier, ways = ways, Counter()
        for (drawn, total), count in earlier.items():
            for more in range(min(copies, draws - drawn) + 1):
                ways[drawn + more, total + more * strength] += count * comb(copies, more)
    return {total: count for (drawn, total), count in ways.items() if drawn == draws}


class DeckLine:
    """Six Battle cards at random, seen only once the side has chosen to fight."""

    def __init__(self, play: Referee, side: str) -> None:
        self._play, self._side = play, side

    def prepare(self) -> Procedure[None]:
        """Draw any cards that the side sees before it chooses whether to fight."""
        yield from ()

    def fight(self, needed: int) -> Procedure[list[int] | None]:
        """The strength of each card in the line, or None if the side cannot reach `needed`."""
        if self._play.solving:  # Only the total counts, so one card stands for the line.
            sums = _sums(_line_draw(self._play, self._side).pile, LINE)
            return [(yield Chance("line", tuple(sums), tuple(sums.values())))]
        cards = _battle_cards(self._play, self._side)
        pile, strengths = tuple(text for text, _ in cards), dict(cards)
        line: list[int] = []
        while pile and len(line) < LINE:
            card = yield Chance("line", pile, reading=partial(_battle_card_named, self._play, pile))
            pile = without(pile, card)
            line.append(strengths[card])
        return line

    def cancel(self) -> None:
        """Put back the cards that `prepare` drew, when there is to be no fight."""


class HandLine(DeckLine):
    """The hand, topped up to six. The side looks first, and spends the cards that it chooses."""

    def __init__(self, play: Referee, side: str, hands: Module) -> None:
        super().__init__(play, side)
        self._cards = Dealer(play, hands, side)
        self._borrowed: list[int] = []

    def prepare(self) -> Procedure[None]:
        self._borrowed = yield from self._cards.fill_to(LINE)

    def fight(self, needed: int) -> Procedure[list[int] | None]:
        cards = self._cards
        if sum(map(strength_of, cards.hand)) < needed:
            self.cancel()
            return None
        line: list[int] = []
        while (short := needed - sum(line)) > 0:
            hand = units_of(self._play, dict.fromkeys(cards.piles.hand))
            options = {action_on("spend", unit): _spend_option(unit, short) for unit in hand}
            worths = {f"{unit.kind} {strength_of(unit)}": None for unit in hand}
            question = f"Spend cards worth {short} more: {', '.join(worths)}."
            chosen = yield from self._play.ask(
                self._side, question, options.values(), "battle_line"
            )
            unit = chosen.value
            cards.move(unit.id, "hand", "discards")
            line.append(strength_of(unit))
            spends = self._play.side_name(self._side).does("spend")
            text = f"{spends} the card of the {unit}, for {line[-1]}."
            self._play.tell("spend", text, side=self._side, unit_kind=unit.kind, strength=line[-1])
        yield from cards.fill_to(LINE)
        return line

    def cancel(self) -> None:
        for card in self._borrowed:
            self._cards.move(card, "hand", "draw")


def line_for(play: Referee, side: str) -> DeckLine:
    hands = hands_module(play)
    return HandLine(play, side, hands) if hands else DeckLine(play, side)


def discard_for_curse(play: Referee, hands: Module, side: str) -> Procedure[list[Piece]]:
    """Discard cards from the hand at random, and return their units."""
    cards = Dealer(play, hands, side)
    lost: list[int] = []
    while cards.piles.hand and len(lost) < CURSE_CARDS:
        lost.append((yield cards.chance("curse", "hand")))
        cards.move(lost[-1], "hand", "discards")
    return units_of(play, tuple(lost))


def _spend_option(unit: Piece, short: int) -> Option:
    return Option(
        action_on("spend", unit),
        unit,
        hex=unit.hex,
        card=unit.id,
        gain=-abs(short - strength_of(unit)),
        reason="It comes nearest to what is still needed.",
    )
