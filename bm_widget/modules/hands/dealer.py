"""One side's cards. A card is the id of its unit, and a pile has no order."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import Annotated, Any, NamedTuple

from bm_widget.kit import (
    LATER,
    Between,
    Chance,
    HandCard,
    Module,
    Piece,
    Position,
    Procedure,
    Referee,
    Side,
    find_name,
    without,
)

NAME = "hands"
Cards = tuple[int, ...]


class Piles(NamedTuple):
    draw: Cards = ()
    hand: Cards = ()
    played: Cards = ()  # In this turn.
    discards: Cards = ()
    aside: Cards = ()  # Drawn while their units were in reserve.
    unseen: Annotated[int, Between(0, 0)] = 0  # The hand's size, where its cards are concealed.
    turns: int = 0

    def count_cards(self) -> int:
        draw, hand, played, discards, aside, _, _ = self
        return len(draw) + len(hand) + len(played) + len(discards) + len(aside)

    def redrawn(self, choose: Callable[[Sequence[int]], int]) -> "Piles":
        draw, hand = self.draw, self.hand
        for _ in range(self.unseen):
            card = choose(draw)
            draw, hand = without(draw, card), (*hand, card)
        return self._replace(draw=draw, hand=_pile(hand), unseen=0)


_PILES = ("draw", "hand", "played", "discards", "aside")
_PLACES = {name: place for place, name in enumerate(Piles._fields)}


@lru_cache(maxsize=4)  # A side's piles lie still while its enemy decides again and again.
def concealed(piles: Piles) -> Piles:
    draw, hand, played, discards, aside, _, turns = piles
    return Piles(_pile(draw + hand), (), played, discards, aside, len(hand), turns)


class Notes(NamedTuple):
    imperial: Piles = Piles()
    chaos: Piles = Piles()
    next: Side | None = None  # None until the cards are dealt.


def hands_module(view: Position) -> Module | None:
    for module in view.modules:
        if module.name == NAME:
            return module
    return None


def piles_of(view: Position, module: Module, side: str) -> Piles:
    piles: Piles = getattr(view.notes(module), side)
    return piles


def units_of(view: Position, cards: Iterable[int]) -> list[Piece]:
    return [*filter(None, map(view.unit, cards))]


def hand_size(view: Position, side: str) -> int:
    return half(view.count_living(side))


def half(number: int) -> int:
    return (number + 1) // 2


def in_reserve(view: Position, unit: Piece) -> bool:
    """A unit that enters by card is off the board too, but its card is of use."""
    return not unit.hex and view.scenario.deployment != "entering"


def named(view: Position, name: str) -> list[Piece]:
    """The units that a `UnitName` or a kind names."""
    if unit := view.unit_named(name):
        return [unit]
    return [unit for unit in view.living() if find_name(name, [unit.kind, HandCard(unit)])]


class Dealer:
    def __init__(self, play: Referee, module: Module, side: str) -> None:
        self._play, self._module, self.side = play, module, side

    @property
    def piles(self) -> Piles:
        piles: Piles = getattr(self._play.notes(self._module), self.side)
        return piles

    @property
    def hand(self) -> list[Piece]:
        return units_of(self._play, self.piles.hand)

    def change(self, **parts: Any) -> None:
        piles = [*self.piles]
        for name, part in parts.items():
            piles[_PLACES[name]] = part
        self._keep(piles)

    def shift(self, card: int, source: str, target: str) -> None:
        piles: list[Any] = [*self.piles]
        out, into = _PLACES[source], _PLACES[target]
        piles[out], piles[into] = without(piles[out], card), _pile((*piles[into], card))
        self._keep(piles)

    def gather(self, source: str, target: str) -> None:
        piles: list[Any] = [*self.piles]
        out, into = _PLACES[source], _PLACES[target]
        piles[out], piles[into] = (), _pile(piles[into] + piles[out])
        self._keep(piles)

    def _keep(self, parts: list[Any]) -> None:
        """Every card that moves comes this way, and `tuple.__new__` is twice as fast as a call."""
        piles = tuple.__new__(Piles, parts)
        imperial, chaos, coming = self._play.notes(self._module)
        notes = (piles, chaos, coming) if self.side == "imperial" else (imperial, piles, coming)
        self._play.keep(self._module, tuple.__new__(Notes, notes))

    def reshuffle(self) -> None:
        if self.piles.discards:
            self.gather("discards", "draw")
            text = f"{self.side.title()} shuffles its discards into its draw pile."
            self._play.tell("discards shuffled", text, side=self.side)

    def draw(self, count: int, reshuffling: bool) -> Procedure[list[int]]:
        """As many as there are. A reserve's card is set aside, and another drawn."""
        drawn: list[int] = []
        while len(drawn) < count:
            if not self.piles.draw:
                if not (reshuffling and self.piles.discards):
                    break
                self.reshuffle()
            card = yield self.chance("hand", "draw")
            unit = self._play.unit(card)
            if unit and (unit.hex or not in_reserve(self._play, unit)):
                self.shift(card, "draw", "hand")
                drawn.append(card)
            else:
                self.shift(card, "draw", "aside")
        return drawn

    def fill_to(self, size: int) -> Procedure[list[int]]:
        return self.draw(size - len(self.piles.hand), reshuffling=True)

    def deal(self, names: Sequence[str]) -> Procedure[list[int]]:
        """Hexes go first, so that no kind takes their cards. A reserve's card is replaced."""
        reserves = [unit.id for unit in self._play.off_board if in_reserve(self._play, unit)]
        for name in sorted(names, key=lambda name: len(named(self._play, name))):
            if isinstance(card := self.card_named(name), int):
                self.shift(card, "draw", "aside" if card in reserves else "hand")
        return self.fill_to(len(names))

    def put_on(self, pile: str, names: Sequence[str]) -> None:
        for name in names:
            if isinstance(card := self.card_named(name), int):
                self.shift(card, "draw", pile)

    def chance(self, source: str, pile: str) -> Chance:
        """One card of a pile, at random."""
        reading = partial(self.card_named, pile=pile)
        return Chance(source, getattr(self.piles, pile), None, (), reading, self._name_of)

    def _name_of(self, card: int) -> str:
        return str(HandCard(*units_of(self._play, (card,))))

    def card_named(self, name: str, pile: str = "draw") -> object:
        """A card in the pile. Of a kind, the unit with the fewest held, and a reserve last."""
        units, piles = named(self._play, name), self.piles
        if units and units[0].side != self.side:
            return LATER
        units = [unit for unit in units if unit.id in getattr(piles, pile)]
        units.sort(key=lambda unit: (in_reserve(self._play, unit), piles.hand.count(unit.id)))
        return units[0].id if units else None

    def tidy(self, reshuffling: bool) -> Procedure[None]:
        """The dead leave every pile, and are replaced in the hand. Reserves may have entered."""
        piles, living = self.piles, {unit.id: unit for unit in self._play.living(self.side)}
        is_alive = living.__contains__
        self.change(**{name: tuple(filter(is_alive, getattr(piles, name))) for name in _PILES})
        for card in self.piles.aside:
            if living[card].hex:
                self.shift(card, "aside", "discards")
        yield from self.draw(len(piles.hand) - len(self.piles.hand), reshuffling)


def _pile(cards: Cards) -> Cards:
    return tuple(sorted(cards))
