"""What a scenario may set for the hands (`Opening`), and the module's state in play (`Notes`)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.kit import Between, Side, without

Cards = tuple[int, ...]
"""A card is the id of its unit. A pile has no order, so it is kept sorted."""


class Opening(NamedTuple):
    first: Side | None = None
    imperial: tuple[str, ...] | None = None
    chaos: tuple[str, ...] | None = None
    discards: Mapping[Side, tuple[str, ...]] = MappingProxyType({})
    aside: Mapping[Side, tuple[str, ...]] = MappingProxyType({})
    turns: Mapping[Side, Annotated[int, Between(0, 10**6)]] = MappingProxyType({})


class Piles(NamedTuple):
    """One side's cards."""

    draw: Cards = ()
    hand: Cards = ()
    played: Cards = ()  # In this turn.
    discards: Cards = ()
    aside: Cards = ()  # Drawn while their units were in reserve.
    unseen: Annotated[int, Between(0, 0)] = 0  # The hand's size, where its cards are concealed.
    turns: int = 0

    def count_cards(self) -> int:
        return len(self.draw + self.hand + self.played + self.discards + self.aside)

    def concealed(self) -> "Piles":
        """As the enemy knows them: the hand is in the draw pile, and only its size shows."""
        draw, hand, played, discards, aside, _, turns = self
        return Piles(as_pile(draw + hand), (), played, discards, aside, len(hand), turns)

    def redrawn(self, choose: Callable[[Sequence[int]], int]) -> "Piles":
        """With a concealed hand dealt again from the draw pile."""
        draw, hand = self.draw, self.hand
        for _ in range(self.unseen):
            card = choose(draw)
            draw, hand = without(draw, card), (*hand, card)
        return self._replace(draw=draw, hand=as_pile(hand), unseen=0)


class Notes(NamedTuple):
    imperial: Piles = Piles()
    chaos: Piles = Piles()
    next: Side | None = None  # The side to play next. None until the cards are dealt.


def as_pile(cards: Iterable[int]) -> Cards:
    return tuple(sorted(cards))
