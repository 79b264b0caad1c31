"""Drawing, playing and discarding a side's cards. The Ruin Guards use this too."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from bm_widget.kit import (
    LATER,
    Chance,
    HandCard,
    Module,
    Piece,
    Position,
    Procedure,
    Referee,
    find_name,
    without,
)
from bm_widget.modules.hands.state import Notes, Piles, as_pile

NAME = "hands"


def hands_module(view: Position) -> Module | None:
    return next((module for module in view.modules if module.name == NAME), None)


def piles_of(view: Position, module: Module, side: str) -> Piles:
    piles: Piles = getattr(view.notes(module), side)
    return piles


def units_of(view: Position, cards: Iterable[int]) -> list[Piece]:
    return [*filter(None, map(view.unit, cards))]


def hand_size(view: Position, side: str) -> int:
    return half_rounded_up(view.count_living(side))


def half_rounded_up(number: int) -> int:
    return (number + 1) // 2


def in_reserve(view: Position, unit: Piece) -> bool:
    """A unit that enters when its card is played is off the board too, but is not a reserve."""
    return not unit.hex and view.scenario.deployment != "entering"


def units_named(view: Position, name: str) -> list[Piece]:
    """The units that a `UnitName` or a kind names."""
    if unit := view.unit_named(name):
        return [unit]
    return [unit for unit in view.living() if find_name(name, [unit.kind, HandCard(unit)])]


class Dealer:
    """Moves one side's cards between its `Piles`, which are named by their fields."""

    def __init__(self, play: Referee, module: Module, side: str) -> None:
        self._play, self._module, self.side = play, module, side

    @property
    def piles(self) -> Piles:
        return piles_of(self._play, self._module, self.side)

    @property
    def hand(self) -> list[Piece]:
        return units_of(self._play, self.piles.hand)

    def change(self, **fields: Any) -> None:
        imperial, chaos, next_side = self._play.notes(self._module)
        if self.side == "imperial":
            imperial = imperial._replace(**fields)
        else:
            chaos = chaos._replace(**fields)
        self._play.keep(self._module, Notes(imperial, chaos, next_side))

    def move(self, card: int, source: str, target: str) -> None:
        """Move one card from one pile to another."""
        piles = self.piles
        rest, grown = without(getattr(piles, source), card), (*getattr(piles, target), card)
        self.change(**{source: rest, target: as_pile(grown)})

    def move_all(self, source: str, target: str) -> None:
        piles = self.piles
        self.change(
            **{source: (), target: as_pile(getattr(piles, target) + getattr(piles, source))}
        )

    def reshuffle(self) -> None:
        if self.piles.discards:
            self.move_all("discards", "draw")
            name = self._play.side_name(self.side)
            text = f"{name.does('shuffle')} {name.its} discards into {name.its} draw pile."
            self._play.tell("discards shuffled", text, side=self.side)

    def draw(self, count: int, reshuffling: bool) -> Procedure[list[int]]:
        """Draw up to `count` cards. A reserve's card is set aside, and another is drawn."""
        drawn: list[int] = []
        while len(drawn) < count:
            if not self.piles.draw:
                if not (reshuffling and self.piles.discards):
                    break
                self.reshuffle()
            card = yield self.chance("hand", "draw")
            unit = self._play.unit(card)
            if unit and not in_reserve(self._play, unit):
                self.move(card, "draw", "hand")
                drawn.append(card)
            else:
                self.move(card, "draw", "aside")
        return drawn

    def fill_to(self, size: int) -> Procedure[list[int]]:
        return self.draw(size - len(self.piles.hand), reshuffling=True)

    def deal(self, names: Sequence[str]) -> Procedure[list[int]]:
        """Deal the hand that a scenario names. A reserve's card is replaced by a random one.

        Cards named by hex are dealt first, so that a card named by kind cannot take one of them.
        """
        reserves = [unit.id for unit in self._play.off_board if in_reserve(self._play, unit)]
        for name in sorted(names, key=lambda name: len(units_named(self._play, name))):
            if isinstance(card := self.card_named(name), int):
                self.move(card, "draw", "aside" if card in reserves else "hand")
        return self.fill_to(len(names))

    def put_on(self, pile: str, names: Sequence[str]) -> None:
        for name in names:
            if isinstance(card := self.card_named(name), int):
                self.move(card, "draw", pile)

    def chance(self, source: str, pile: str) -> Chance:
        """One card of a pile, at random."""
        reading = partial(self.card_named, pile=pile)
        return Chance(source, getattr(self.piles, pile), None, (), reading, self._name_of)

    def _name_of(self, card: int) -> str:
        return str(HandCard(*units_of(self._play, (card,))))

    def card_named(self, name: str, pile: str = "draw") -> object:
        """The card of that name in the pile, None if there is none, or `LATER` for the enemy's.

        A kind's name means its unit with the fewest cards in the hand, and a reserve comes last.
        """
        units, piles = units_named(self._play, name), self.piles
        if units and all(unit.side != self.side for unit in units):
            return LATER
        units = [unit for unit in units if unit.id in getattr(piles, pile)]
        units.sort(key=lambda unit: (in_reserve(self._play, unit), piles.hand.count(unit.id)))
        return units[0].id if units else None

    def update_for_army(self, reshuffling: bool) -> Procedure[None]:
        """Remove the cards of destroyed units, and replace those that were in the hand.

        A card that was set aside goes to the discards once its unit has entered.
        """
        piles, living = self.piles, {unit.id: unit for unit in self._play.living(self.side)}
        names = ("draw", "hand", "played", "discards", "aside")
        self.change(
            **{name: tuple(c for c in getattr(piles, name) if c in living) for name in names}
        )
        for card in self.piles.aside:
            if living[card].hex:
                self.move(card, "aside", "discards")
        yield from self.draw(len(piles.hand) - len(self.piles.hand), reshuffling)
