"""The two sides, the kinds of unit, and a unit as it stands on the board."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bm_widget.core.row_list import RowList
from bm_widget.core.words import counted

SIDES = ("imperial", "chaos")
ENEMIES = {"imperial": "chaos", "chaos": "imperial"}
FIXTURE = "fixture"
MAX_STAT = 100


def enemy_of(side: str) -> str:
    return "chaos" if side == "imperial" else "imperial"


@dataclass(frozen=True, slots=True)
class ClassTraits:
    """The plain facts about a class of unit. What it does on its card is in `rules/units/`."""

    on_foot: bool = False
    mounted: bool = False
    massive: bool = False
    """It is tall enough to attack the top of a wall."""
    artillery: bool = False
    """It fires at any distance by turning tiles, and never attacks with dice."""
    own_cards: bool = False
    """It moves and attacks by turning cards of its own."""
    needs_enemy_in_range: bool = False
    """With no enemy in range, a Battle card lets it do nothing but move."""
    obeys_army_card: bool = False


CLASS_TRAITS = {
    "infantry": ClassTraits(on_foot=True, needs_enemy_in_range=True, obeys_army_card=True),
    "cavalry": ClassTraits(mounted=True, needs_enemy_in_range=True, obeys_army_card=True),
    "cannon": ClassTraits(artillery=True),
    "ogre": ClassTraits(massive=True, own_cards=True),
}
CLASSES = tuple(CLASS_TRAITS)
_NO_TRAITS = ClassTraits()  # For a fixture, or a unit that is face down.


class SpecialMove(NamedTuple):
    """How a unit moves that flies, or goes more than one hex."""

    unit_class: str
    move: int
    flying: bool


Mobility = str | SpecialMove  # A unit that walks one hex needs only the name of its class.


@dataclass(frozen=True, slots=True)
class UnitKind:
    """What all units of one kind share, such as all orcs."""

    name: str
    side: str
    combat: int
    unit_class: str
    range: int
    lives: int
    points: int
    in_box: int
    acts_with: str  # Another kind, whose cards command this one too.
    icon: str
    singular: bool  # Whether its name is that of one creature or thing, like "ogre".
    move: int  # Hexes in one move.
    defence: int  # Dice in defence.
    flying: bool
    rerolls: int  # How many attack dice that did not hit are rolled again.
    borrowed: bool = False  # It is a kind of the other side, and `side` is the one that fields it.
    label: str = field(init=False, repr=False)  # Its name, or "orcs for imperial" if borrowed.
    traits: ClassTraits = field(init=False, repr=False, compare=False)
    mobility: Mobility = field(init=False, repr=False, compare=False)
    missile: bool = field(init=False)
    moves_or_attacks: bool = field(init=False)  # It cannot do both on one card.

    def __post_init__(self) -> None:
        label = f"{self.name} for {self.side}" if self.borrowed else self.name
        object.__setattr__(self, "label", label)
        object.__setattr__(self, "traits", CLASS_TRAITS.get(self.unit_class, _NO_TRAITS))
        special = SpecialMove(self.unit_class, self.move, self.flying)
        is_special = self.flying or self.move > 1
        object.__setattr__(self, "mobility", special if is_special else self.unit_class)
        object.__setattr__(self, "missile", self.range > 1)
        object.__setattr__(self, "moves_or_attacks", self.missile or self.traits.artillery)

    def for_side(self, side: str | None) -> "UnitKind":
        """The kind as that side fields it. None leaves it as it is."""
        if side is None or side == self.side:
            return self
        return replace(self, side=side, borrowed=not self.borrowed)

    def agree(self, plural: str, singular: str) -> str:
        """The word that suits this kind: archers "have", the ogre "has"."""
        return singular if self.singular else plural


DEFAULT_STATS: Mapping[str, Any] = {
    "class": "infantry",
    "range": 1,
    "lives": 3,
    "points": 0,
    "in_box": 0,
    "acts_with": "",
    "icon": "",
    "singular": False,
    "move": 1,
    "defence": None,  # The same as its combat, whatever that becomes.
    "flying": False,
    "rerolls": 0,
}


def make_kind(name: str, fields: Mapping[str, Any]) -> UnitKind:
    """From an entry under `[units]` in the rules, which says "class" for `unit_class`."""
    others = dict(fields)
    if others["defence"] is None:
        others["defence"] = others["combat"]
    return UnitKind(name=name, unit_class=others.pop("class"), **others)


def inert_kind(name: str, side: str, unit_class: str, lives: int = 0, points: int = 0) -> UnitKind:
    """A kind with no dice, range or move: that of a fixture, or of a unit that is face down."""
    given = {"side": side, "class": unit_class, "lives": lives, "points": points, "singular": True}
    return make_kind(name, {**DEFAULT_STATS, "combat": 0, "range": 0, "move": 0, **given})


class Piece(NamedTuple):
    """A unit in play. It never changes: a move or a wound makes a new one with the same id."""

    id: int
    figures: UnitKind
    side: str
    hex: str  # Empty while it is off the board.
    wounds: int
    elite: bool

    @property
    def kind(self) -> str:
        return self.figures.name

    @property
    def lives(self) -> int:
        """The wounds that it would take to destroy the unit now."""
        return self.figures.lives - self.wounds

    def moved_to(self, hex: str) -> "Piece":
        return Piece(self.id, self.figures, self.side, hex, self.wounds, self.elite)

    def with_wounds(self, wounds: int) -> "Piece":
        return Piece(self.id, self.figures, self.side, self.hex, wounds, self.elite)

    def __str__(self) -> str:
        return f"{self.kind} on {self.hex}" if self.hex else f"{self.kind} off the board"

    def __repr__(self) -> str:
        rank = "elite " if self.elite else ""
        return f"<{rank}{self}, {counted(self.lives, 'life', 'lives')}>"


def fixture(name: str, side: str, hex: str, lives: int, wounds: int = 0, worth: int = 0) -> Piece:
    """A target that is not a unit, such as a gate. It rolls no dice. Bots value it at `worth`."""
    return Piece(-1, inert_kind(name, side, FIXTURE, lives, worth), side, hex, wounds, False)


def is_fixture(target: Piece) -> bool:
    return target.figures.unit_class == FIXTURE


def ranked_kind(unit: Piece) -> str:
    """The name of its kind, with "elite" in front if it is one."""
    return f"elite {unit.kind}" if unit.elite else unit.kind


class Pieces(RowList[Piece]):
    """A list of units."""

    def _row(self, item: Piece) -> dict[str, object]:
        columns = ("kind", "side", "hex", "wounds", "lives", "elite")
        return {column: getattr(item, column) for column in columns}

    def _line(self, item: Piece) -> str:
        lives = counted(item.lives, "life", "lives")
        return f"{item.hex:<4}{item.side:<9}{ranked_kind(item)}, {lives}"
