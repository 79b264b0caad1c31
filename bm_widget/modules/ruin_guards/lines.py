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

LINE = 6
CURSE = 2


def strength_of(unit: Piece) -> int:
    return unit.figures.combat - 1


class Muster(NamedTuple):
    """A line to come: what is `held`, and `wanted` cards from one pile and then another."""

    held: int
    wanted: int
    draw: tuple[int, ...]
    discards: tuple[int, ...] = ()


def line_totals(view: Position, side: str) -> Distribution:
    """What the side's line may come to, as far as `view` can tell."""
    return Distribution(_totals(_muster(view, side)))


def line_chance(view: Position, side: str, needed: int) -> float:
    """The same for a bot, which asks often and seldom needs the sums."""
    hands = hands_module(view)
    if hands and _holds(view, piles_of(view, hands, side).hand, needed):
        return 1.0
    held, wanted, draw, discards = muster = _muster(view, side)
    if held + sum(draw[:wanted]) >= needed:
        return 1.0
    if held + sum(draw[::-1][:wanted]) + sum(discards[::-1][: max(0, wanted - len(draw))]) < needed:
        return 0.0
    totals = _totals(muster)
    return sum(ways for total, ways in totals.items() if total >= needed) / sum(totals.values())


def _holds(view: Position, hand: Iterable[int], needed: int) -> bool:
    """Whether the cards of the units on the board are enough by themselves."""
    for unit in map(view.unit, hand):
        if unit and unit.hex and (needed := needed - strength_of(unit)) <= 0:
            return True
    return False


def _muster(view: Position, side: str) -> Muster:
    hands = hands_module(view)
    if hands is None:
        return Muster(0, LINE, tuple(sorted([each for _, each in _battle_cards(view, side)])))
    piles = piles_of(view, hands, side)
    strengths = {
        u.id: strength_of(u) for u in view.living(side) if u.hex or not in_reserve(view, u)
    }

    def in_strengths(cards: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(map(strengths.__getitem__, filter(strengths.__contains__, cards))))

    hand, draw = in_strengths(piles.hand), in_strengths(piles.draw)
    wanted = max(0, LINE - len(hand), piles.unseen)
    return Muster(
        sum(hand), wanted, draw, in_strengths(piles.discards) if wanted > len(draw) else ()
    )


def _totals(muster: Muster) -> dict[int, int]:
    held, wanted, draw, discards = muster
    if wanted > len(draw):
        held, wanted, draw = held + sum(draw), wanted - len(draw), discards
    return {held + total: ways for total, ways in _sums(draw, wanted).items()}


def _battle_cards(view: Position, side: str) -> list[tuple[str, int]]:
    """Each of the side's Battle cards that shows a living unit, with the strength of the best."""
    strengths = {unit.kind: strength_of(unit) for unit in view.living(side)}
    cards = []
    for text, copies in sorted(view.rules.deck.items()):
        if shown := view.battle_card(text).commands & strengths.keys():
            cards += [(text, max(strengths[kind] for kind in shown))] * copies
    return cards


def _battle_card_named(view: Position, pile: tuple[str, ...], name: str) -> str | None:
    """The card as the pile spells it, if it is there."""
    try:
        wanted = view.battle_card(name)
    except ValueError:
        return None
    for card in map(view.battle_card, pile):
        if (card.commands, card.effect) == (wanted.commands, wanted.effect):
            return card.text
    return None


@lru_cache(maxsize=4096)
def _sums(strengths: tuple[int, ...], draws: int) -> Mapping[int, int]:
    """The ways to each total of that many cards drawn at once, or of all if there are fewer."""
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

    def muster(self) -> Procedure[None]:
        yield from ()

    def fight(self, needed: int) -> Procedure[list[int] | None]:
        """The strength of each card in the line, or None if it never took the field."""
        cards = _battle_cards(self._play, self._side)
        pile, strengths = tuple(text for text, _ in cards), dict(cards)
        line: list[int] = []
        while pile and len(line) < LINE:
            card = yield Chance("line", pile, reading=partial(_battle_card_named, self._play, pile))
            pile = without(pile, card)
            line.append(strengths[card])
        return line

    def stand_down(self) -> None:
        pass


class HandLine(DeckLine):
    """The hand, topped up to six. The side looks first, and spends the cards that it chooses."""

    def __init__(self, play: Referee, side: str, hands: Module) -> None:
        super().__init__(play, side)
        self._cards = Dealer(play, hands, side)
        self._borrowed: list[int] = []

    def muster(self) -> Procedure[None]:
        self._borrowed = yield from self._cards.fill_to(LINE)

    def fight(self, needed: int) -> Procedure[list[int] | None]:
        cards = self._cards
        if sum(map(strength_of, cards.hand)) < needed:
            self.stand_down()
            return None
        line: list[int] = []
        while (short := needed - sum(line)) > 0:
            hand = units_of(self._play, dict.fromkeys(cards.piles.hand))
            options = {action_on("spend", unit): _spending(unit, short) for unit in hand}
            worths = {f"{unit.kind} {strength_of(unit)}": None for unit in hand}
            question = f"Spend cards worth {short} more: {', '.join(worths)}."
            unit = (
                yield from self._play.ask(self._side, question, options.values(), "battle_line")
            ).value
            cards.shift(unit.id, "hand", "discards")
            line.append(strength_of(unit))
            text = f"{self._side.title()} spends the card of the {unit}, for {line[-1]}."
            self._play.tell("spend", text, side=self._side, unit_kind=unit.kind, strength=line[-1])
        yield from cards.fill_to(LINE)
        return line

    def stand_down(self) -> None:
        for card in self._borrowed:
            self._cards.shift(card, "hand", "draw")


def line_for(play: Referee, side: str) -> DeckLine:
    hands = hands_module(play)
    return HandLine(play, side, hands) if hands else DeckLine(play, side)


def discard_for_curse(play: Referee, hands: Module, side: str) -> Procedure[list[Piece]]:
    """Gives the unit of each card lost."""
    cards = Dealer(play, hands, side)
    lost: list[int] = []
    while cards.piles.hand and len(lost) < CURSE:
        lost.append((yield cards.chance("curse", "hand")))
        cards.shift(lost[-1], "hand", "discards")
    return units_of(play, tuple(lost))


def _spending(unit: Piece, short: int) -> Option:
    return Option(
        action_on("spend", unit),
        unit,
        hex=unit.hex,
        card=unit.id,
        gain=-abs(short - strength_of(unit)),
        reason="It comes nearest to what is still needed.",
    )
