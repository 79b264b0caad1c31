"""The battle line that a side fights the Guards with: from its Battle cards, or from its hand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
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
    counted,
    without,
)
from bm_widget.modules.hands.dealer import (
    Dealer,
    half_rounded_up,
    hand_size,
    hands_module,
    in_reserve,
    piles_of,
)

FULL_HAND = 6  # A hand is topped up to this for a line. Any cards beyond it lengthen the line.
# The number of cards in a line: the sum of a four-sided and a six-sided die, or the second alone.
FIGHT_RALLY = Chance("rally", (2, 3, 4, 5, 6, 7, 8, 9, 10), (1, 2, 3, 4, 4, 4, 3, 2, 1))
RAID_RALLY = Chance("rally", (1, 2, 3, 4, 5, 6))

Strengths = tuple[int, ...]  # Sorted.


def strength_of(unit: Piece) -> int:
    return unit.figures.combat - 1


class LineCards(NamedTuple):
    """The strengths of the cards that a line may come from, as far as they are known."""

    pile: Strengths
    hand: Strengths | None = None  # None with the Battle deck.
    discards: Strengths = ()
    played: Strengths = ()
    unseen: int = 0  # The cards of the pile that are in fact in the hand.

    def sums(self, rally: int) -> Mapping[int, int]:
        """For each total of the best line, the number of ways to draw it."""
        if self.hand is None:
            return _sums((), self.pile, rally, rally)
        held, pile = self.hand, self.pile
        length = _length(rally, len(held) + self.unseen)
        draws = max(FULL_HAND - len(held), length - len(held), self.unseen)
        if draws > len(pile):
            held, pile, draws = tuple(sorted(held + pile)), self.discards, draws - len(pile)
        return _sums(held, pile, draws, length)


def _length(rally: int, cards_held: int) -> int:
    return rally + max(0, cards_held - FULL_HAND)


def line_totals(view: Position, side: str, rally: Chance) -> Distribution:
    """The distribution of the total of the side's line, as far as `view` can tell."""
    cards, totals = _line_cards(view, side), dict[int, Fraction]()
    for roll, weight in rally.tally().items():
        sums = cards.sums(roll)
        share = Fraction(weight, sum(sums.values()))
        for total, ways in sums.items():
            totals[total] = totals.get(total, 0) + share * ways
    return Distribution(totals)


def line_chance(view: Position, side: str, rally: Chance, needed: int, later: bool) -> float:
    """For a bot: the chance that the total reaches `needed`, now or `later` with another hand."""
    cards = _line_cards(view, side)
    if later and cards.hand is not None:
        # Some will have been played. Supposing those the best keeps a hero from waiting in vain.
        every = sorted(cards.pile + cards.hand + cards.discards + cards.played)
        cards = LineCards(tuple(every[: -half_rounded_up(hand_size(view, side))]), ())
    return _chance(cards, rally, needed)


@lru_cache(maxsize=1024)
def _chance(cards: LineCards, rally: Chance, needed: int) -> float:
    weights, wins = rally.tally(), 0.0
    for roll, weight in weights.items():
        sums = cards.sums(roll)
        winning = sum(ways for total, ways in sums.items() if total >= needed)
        wins += weight * winning / sum(sums.values())
    return wins / sum(weights.values())


def _line_cards(view: Position, side: str) -> LineCards:
    hands = hands_module(view)
    if hands is None:
        return LineCards(tuple(sorted(each for _, each in _battle_cards(view, side))))
    piles = piles_of(view, hands, side)
    strengths = {
        unit.id: strength_of(unit)
        for unit in view.living(side)
        if unit.hex or not in_reserve(view, unit)
    }

    def known(cards: Iterable[int]) -> Strengths:
        return tuple(sorted(strengths[card] for card in cards if card in strengths))

    draw, hand, discards, played = map(
        known, (piles.draw, piles.hand, piles.discards, piles.played)
    )
    return LineCards(draw, hand, discards, played, piles.unseen)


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
def _sums(held: Strengths, pile: Strengths, draws: int, length: int) -> Mapping[int, int]:
    """For each total, the ways that the best `length` of the cards held and drawn can make it."""
    draws, ahead = min(draws, len(pile)), 0  # `ahead` counts the stronger cards that are held.
    ways: Counter[tuple[int, int]] = Counter({(0, 0): 1})
    for strength in sorted({*held, *pile}, reverse=True):
        earlier, ways = ways, Counter()
        sure, copies = held.count(strength), pile.count(strength)
        for (drawn, total), count in earlier.items():
            room = max(0, length - ahead - drawn)
            for more in range(min(copies, draws - drawn) + 1):
                added = min(room, sure + more) * strength
                ways[drawn + more, total + added] += count * comb(copies, more)
        ahead += sure
    return {total: count for (drawn, total), count in ways.items() if drawn == draws}


class DeckLine:
    """Battle cards at random, seen only once the side has chosen to fight."""

    def __init__(self, play: Referee, side: str) -> None:
        self._play, self._side = play, side

    def prepare(self) -> Procedure[None]:
        """Draw any cards that the side sees before it chooses whether to fight."""
        yield from ()

    def note(self) -> str:
        """A sentence for the player about those cards, if there are any."""
        return ""

    def fight(self, rally: int, needed: int) -> Procedure[list[int] | None]:
        """The strength of each card in the line, or None if the side cannot reach `needed`."""
        if self._play.solving:  # Only the total counts, so one card stands for the line.
            sums = _line_cards(self._play, self._side).sums(rally)
            return [(yield Chance("line", tuple(sums), tuple(sums.values())))]
        cards = _battle_cards(self._play, self._side)
        pile, strengths = tuple(text for text, _ in cards), dict(cards)
        line: list[int] = []
        while pile and len(line) < rally:
            card = yield Chance("line", pile, reading=partial(_battle_card_named, self._play, pile))
            pile = without(pile, card)
            line.append(strengths[card])
        return line

    def cancel(self) -> None:
        """Put back the cards that were drawn for the line, when there is to be no fight."""


class HandLine(DeckLine):
    """The hand, topped up to six. The side looks first, and spends the cards that it chooses."""

    def __init__(self, play: Referee, side: str, hands: Module) -> None:
        super().__init__(play, side)
        self._cards = Dealer(play, hands, side)
        self._borrowed: list[int] = []

    def prepare(self) -> Procedure[None]:
        self._borrowed = yield from self._cards.fill_to(FULL_HAND)

    def note(self) -> str:
        lent = counted(len(self._borrowed), "more card")
        return f" You have drawn {lent}, for the fight only." if self._borrowed else ""

    def fight(self, rally: int, needed: int) -> Procedure[list[int] | None]:
        cards = self._cards
        length = _length(rally, len(cards.hand))
        self._borrowed += yield from cards.fill_to(length)
        if _best(cards.hand, length) < needed:
            self.cancel()
            return None
        line: list[int] = []
        while (short := needed - sum(line)) > 0:
            unit = yield from self._choose(short, length - len(line))
            cards.move(unit.id, "hand", "discards")
            line.append(strength_of(unit))
            spends = self._play.side_name(self._side).does("spend")
            text = f"{spends} the card of the {unit}, for {line[-1]}."
            self._play.tell("spend", text, side=self._side, unit_kind=unit.kind, strength=line[-1])
        yield from cards.fill_to(FULL_HAND)
        return line

    def _choose(self, short: int, room: int) -> Procedure[Piece]:
        """The next card to spend, of those that leave the total in reach."""
        hand = tuple(self._cards.hand)
        fit = [
            unit
            for unit in dict.fromkeys(hand)
            if strength_of(unit) + _best(without(hand, unit), room - 1) >= short
        ]
        options = {action_on("spend", unit): _spend_option(unit, short) for unit in fit}
        worths = ", ".join({f"{unit.kind} {strength_of(unit)}": None for unit in fit})
        most = counted(min(room, len(hand)), "card")
        question = f"Make {short} more, with up to {most}. Spend one of: {worths}."
        only = "Click a card in your hand that leaves the total in reach."
        chosen = yield from self._play.ask(
            self._side, question, options.values(), "battle_line", only
        )
        unit: Piece = chosen.value
        return unit

    def cancel(self) -> None:
        for card in self._borrowed:
            self._cards.move(card, "hand", "draw")


def _best(hand: Iterable[Piece], length: int) -> int:
    return sum(sorted(map(strength_of, hand), reverse=True)[:length])


def line_for(play: Referee, side: str) -> DeckLine:
    hands = hands_module(play)
    return HandLine(play, side, hands) if hands else DeckLine(play, side)


def _spend_option(unit: Piece, short: int) -> Option:
    return Option(
        action_on("spend", unit),
        unit,
        hex=unit.hex,
        card=unit.id,
        gain=-abs(short - strength_of(unit)),
        reason="It comes nearest to what is still needed.",
    )
