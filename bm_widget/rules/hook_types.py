"""What modules and the base game hand each other through the hooks."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, Self

from bm_widget.core.actions import Action, action
from bm_widget.core.units import Piece, ranked_kind
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.prospects import Trial
from bm_widget.reports.markup import Shape

if TYPE_CHECKING:
    from bm_widget.rules.position import Position

Odds = AttackOdds | CannonOdds | Trial


class Fight:
    """An attack before its roll: the `attacker`, the `defender` and a `view` of the battle."""

    __slots__ = ("attacker", "defender", "view")

    def __init__(self, attacker: Piece, defender: Piece, view: "Position") -> None:
        self.attacker = attacker
        self.defender = defender
        self.view = view


class Roll(NamedTuple):
    """The `skulls` and `shields` of an attack's dice, and the `hits` that they would deal."""

    skulls: int
    shields: int
    hits: int


class Blow(NamedTuple):
    """An attack after its roll, with the units as they stood before it and the attacker's faces."""

    attacker: Piece
    defender: Piece
    faces: tuple[str, ...]
    hits: int


class Goal(NamedTuple):
    """A hex that matters to a bot's side.

    It wins if it can "take" the hex, and loses unless it can "hold" it. It sends the nearest unit
    that `suits` to "visit" the hex, from up to `within` steps; if that is `urgent`, even past an
    enemy. It ends no move on a hex to "avoid". A "risk" comes from the hex, and its `cost` is the
    points that a unit can expect to lose by standing where it does.
    """

    hex: str
    purpose: Literal["take", "hold", "visit", "avoid", "risk"] = "visit"
    reason: str = ""
    suits: Callable[[Piece], bool] | None = None
    within: int = 1000
    urgent: bool = False
    cost: Callable[[Piece], float] = lambda unit: 0.0


class Advisor(Protocol):
    """How a bot values things, in points. Harm to the enemy is a gain, and to a friend a loss."""

    @property
    def view(self) -> "Position":
        """The battle as the bot's side may know it."""

    def harm(self, unit: Piece | None, wounds: int) -> float: ...

    def attack(self, attacker: Piece, defender: Piece) -> float:
        """The expected gain of an attack with dice."""

    def promise(self, unit: Piece, steps: int) -> float:
        """The gain of letting a unit move up to `steps` hexes, and attack."""


class Promise:
    """An option's `gain` for letting a unit move up to `steps` hexes and attack.

    It remembers what a bot made of it, so make a new one once the battle has changed.
    """

    def __init__(self, unit: Piece, steps: int) -> None:
        self.unit = unit
        self.steps = steps
        self._gains: dict[str, float] = {}

    def __call__(self, bot: Advisor) -> float:
        return bot.promise(self.unit, self.steps)

    def remembered(self, evaluate: Callable[[Piece, int], float]) -> float:
        """`evaluate(unit, steps)`, worked out only the first time that the option is offered."""
        if (method := evaluate.__qualname__) not in self._gains:
            self._gains[method] = evaluate(self.unit, self.steps)
        return self._gains[method]


class Option(NamedTuple):
    """One thing that a player may choose.

    The board offers it as a button if it has a `label`, as a click on its `hex`, and on the `card`
    of that unit in the hand. A bot takes the one with the most `gain`, and gives its `reason`.
    """

    action: Action
    value: Any = None
    label: str = ""
    hex: str = ""
    card: int | None = None
    gain: float | Callable[[Advisor], float] = 0.0
    reason: str = ""
    odds: Callable[[], Odds] | None = None


class HandCard(str):
    """A `unit`'s card. Its text is the unit's hex, or off the board its kind."""

    unit: Piece

    def __new__(cls, unit: Piece) -> Self:
        card = super().__new__(cls, unit.hex or ranked_kind(unit))
        card.unit = unit
        return card

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.unit,)

    def __repr__(self) -> str:
        return f"<card: {self.unit}>"


def action_on(verb: str, unit: Piece) -> Action:
    """An action that names a unit as its card does: "play c7", or off the board "play orcs"."""
    return action(verb, "", unit.hex) if unit.hex else action(verb, "", "", ranked_kind(unit))


class Art(NamedTuple):
    """A sprite, drawn about the middle of a hex of radius 30, with its tooltip."""

    shape: Shape
    title: str = ""
    text: str = ""


class Marker(NamedTuple):
    """A sprite on a hex: on the "ground", on the "unit" that stands there, or on "top" of both.

    The "floor" lies under the ground. A `label` is a word or number written on it.
    """

    sprite: str
    hex: str
    layer: Literal["floor", "ground", "unit", "top"] = "top"
    status: str = ""
    id: str = ""  # Needed only by one that an event moves, with `glide`.
    label: str = ""


class Status(NamedTuple):
    """A short line beside the board, with more to read on hover."""

    text: str
    detail: str = ""


class Overlay(NamedTuple):
    legend: str
    chances: Mapping[str, Fraction]


class Printout(NamedTuple):
    """What people need to play a module at a table."""

    rules: Iterable[str]
    """A paragraph each."""
    counters: Mapping[str, int] = MappingProxyType({})
    """How many to print of each sprite. "wound" adds to the wound counters."""
    cards_per_unit: int = 0
    faces: Mapping[str, int] = MappingProxyType({})
    """How many of each face the die has, if the module changes that."""
    set_up: Iterable[str] = ()
    """Sentences about how to start. A board shows only the `rules`, so these may hold secrets."""
