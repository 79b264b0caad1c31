"""What happens in a battle. Each event has a `kind`, its fields, and a sentence.

Both sides read the one log, so no event may hold a secret.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import Field, dataclass, field, fields
from typing import Any, ClassVar, TypeVar, cast, dataclass_transform

from bm_widget.core.chance import ChangedHits, DiceRules, Face, Faces
from bm_widget.core.side_names import SideNames
from bm_widget.core.state import Outcome
from bm_widget.core.terrain import split_sides
from bm_widget.core.units import Piece, enemy_of, ranked_kind
from bm_widget.core.words import counted, listing, sentence, with_article
from bm_widget.core.zones import OPPOSITE

EventClass = TypeVar("EventClass", bound=type)


@dataclass_transform(field_specifiers=(field,))
def _event(cls: EventClass) -> EventClass:
    """A frozen dataclass that inherits its comparison and its repr from `Event`."""
    return cast(EventClass, dataclass(frozen=True, slots=True, repr=False, eq=False)(cls))


@_event
class Event:
    """Something that happened. It cannot be changed, since copies of a game share their log."""

    kind: ClassVar[str]

    def _values(self) -> tuple[Any, ...]:
        return type(self), *(getattr(self, each.name) for each in recorded_fields(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"<{self.kind}: {self}>"


@_event
class SideEvent(Event):
    """An event whose sentence may name a side."""

    names: SideNames = field(compare=False, kw_only=True)


@_event
class ArmyBought(SideEvent):
    """A side has chosen its army."""

    kind = "army"
    side: str
    units: tuple[Piece, ...]
    points: int

    def __str__(self) -> str:
        counts = Counter(unit.kind for unit in self.units)
        bought = listing(f"{count} × {kind}" for kind, count in counts.items())
        return f"{self.names[self.side].does('buy')} {bought}, for {counted(self.points, 'point')}."


@_event
class TerrainLaid(SideEvent):
    """A side has laid a terrain tile while setting up."""

    kind = "terrain"
    side: str
    terrain: str
    hex: str

    def __str__(self) -> str:
        kind, sides = split_sides(self.terrain)
        fortified = f", fortified {listing(side.upper() for side in sides)}" if sides else ""
        return f"{self.names[self.side].does('lay')} {with_article(kind)} on {self.hex}{fortified}."


@_event
class HedgeLaid(SideEvent):
    """A side has laid a hedge while setting up."""

    kind = "hedge"
    side: str
    hexes: tuple[str, str]

    def __str__(self) -> str:
        return f"{self.names[self.side].does('lay')} a hedge between {listing(self.hexes)}."


@_event
class EdgeChosen(SideEvent):
    """A side has picked the edge on which it deploys."""

    kind = "edge"
    side: str
    edge: str

    def __str__(self) -> str:
        other = f"{self.names[enemy_of(self.side)].does('take')} the {OPPOSITE[self.edge]}"
        return f"{self.names[self.side].does('pick')} the {self.edge} edge, and {other}."


@_event
class Deployed(SideEvent):
    """A unit has been put on the board, face up."""

    kind = "deploy"
    unit: Piece

    def __str__(self) -> str:
        deploys = self.names[self.unit.side].does("deploy")
        return f"{deploys} {ranked_kind(self.unit)} on {self.unit.hex}."


@_event
class DeployedFaceDown(SideEvent):
    """A unit has been put on the board. Its kind is a secret."""

    kind = "face down"
    side: str
    hex: str

    def __str__(self) -> str:
        return f"{self.names[self.side].does('deploy')} a unit face down on {self.hex}."


@_event
class Revealed(SideEvent):
    """A side's face-down units have been turned up."""

    kind = "reveal"
    side: str
    units: tuple[Piece, ...]

    def __str__(self) -> str:
        shown = listing(f"{ranked_kind(unit)} on {unit.hex}" for unit in self.units)
        return f"{self.names[self.side].does('reveal')} {shown}."


@_event
class CardTurned(SideEvent):
    """A Battle card has begun a turn."""

    kind = "card"
    turn: int
    side: str
    card: str

    def __str__(self) -> str:
        return f"Turn {self.turn}, {self.names[self.side]}: {self.names.card(self.card)}."


@_event
class TurnBegun(SideEvent):
    """A module has begun a turn, with no Battle card."""

    kind = "turn"
    turn: int
    side: str

    def __str__(self) -> str:
        return f"Turn {self.turn}, {self.names[self.side]}."


@_event
class CardRemoved(SideEvent):
    """A card was drawn whose units are all destroyed."""

    kind = "card removed"
    card: str

    def __str__(self) -> str:
        card = self.names.card(self.card)
        return f'The card "{card}" has no unit to command, and leaves the game.'


@_event
class CardPassed(SideEvent):
    """A card was drawn whose units cannot enter yet."""

    kind = "card passed"
    card: str

    def __str__(self) -> str:
        card = self.names.card(self.card)
        return f'The units of the card "{card}" are off the board, so it is not a turn.'


@_event
class Reshuffled(Event):
    """The deck ran out, and was made again."""

    kind = "reshuffle"
    cards: int

    def __str__(self) -> str:
        return f"The played cards are shuffled into a new deck of {self.cards}."


@_event
class Moved(Event):
    """A unit has moved. `path` holds each hex that it entered."""

    kind = "move"
    unit: Piece  # As it stood before the move.
    path: tuple[str, ...]

    def __str__(self) -> str:
        kind = self.unit.figures
        verb = kind.agree("fly", "flies") if kind.flying else kind.agree("move", "moves")
        return sentence(f"{self.unit.kind} {verb} from {self.unit.hex} to {self.path[-1]}.")


@_event
class Advanced(Moved):
    """A module has put a unit straight on a hex, however far off. `path` holds only that hex."""

    kind = "advance"

    def __str__(self) -> str:
        verb = self.unit.figures.agree("advance", "advances")
        return sentence(
            f"{self.unit.kind} {verb} from {self.unit.hex} straight to {self.path[-1]}."
        )


@_event
class Attacked(Event):
    """The dice of one attack have been rolled."""

    kind = "attack"
    attacker: Piece
    defender: Piece
    attack_faces: tuple[str, ...]
    defence_faces: tuple[str, ...]
    skulls: int
    shields: int
    hits: int
    # If a module gave the attacker's die: the name of each side that hits, and how many it has.
    hitting: tuple[str, ...] = ()
    sides: int = 0
    # The same, for the defender's die.
    blocking: tuple[str, ...] = ()
    defence_sides: int = 0
    rerolls: int = 0  # How many the attacker was allowed.
    rerolled: tuple[str, ...] = ()  # What the last of the `attack_faces` showed at first.
    changes: tuple[ChangedHits, ...] = ()  # For this roll and every other that was possible.

    @property
    def dice_rules(self) -> DiceRules:
        """Enough to work out the odds as they stood. A die has its misses as one face."""
        attack, defence = _die(self.hitting, self.sides), _die(self.blocking, self.defence_sides)
        return DiceRules(attack, self.rerolls, defence, self.changes)

    @property
    def counted_faces(self) -> list[str]:
        """The faces that hit in this roll."""
        return [*dict.fromkeys(self.hitting)] if self.sides else ["skull"]

    @property
    def blocking_faces(self) -> list[str]:
        return [*dict.fromkeys(self.blocking)] if self.defence_sides else ["shield"]

    @property
    def result(self) -> str:
        """Such as "no hit", "2 hits" or "1 hit (2 before armour)"."""
        hits = counted(self.hits, "hit") if self.hits else "no hit"
        usual = max(0, self.skulls - self.shields)
        change = self.hits != usual and self.dice_rules.change(self.skulls, self.shields)
        return f"{hits} ({usual} before {listing(change.by)})" if change else hits

    def __str__(self) -> str:
        verb = self.attacker.figures.agree("attack", "attacks")
        roll = [counted(self.attack_faces.count(face), face) for face in self.counted_faces]
        if self.rerolled and roll:
            roll[-1] += f" after {counted(len(self.rerolled), 'reroll')}"
        if self.defence_faces:
            roll += (counted(self.defence_faces.count(face), face) for face in self.blocking_faces)
        roll.append(self.result)
        return sentence(f"{self.attacker} {verb} {self.defender}: {', '.join(roll)}.")


def _die(counting: tuple[str, ...], sides: int) -> Faces:
    hits = (Face(name, number, hits=True) for name, number in Counter(counting).items())
    return (*hits, Face("miss", sides - len(counting))) if sides else ()


@_event
class Wounded(Event):
    """A unit has lost lives, and survives."""

    kind = "wound"
    unit: Piece  # As it stands after the wounds.
    wounds: int
    by: Piece | None = field(default=None, compare=False)  # See `recorded_fields`.

    def __str__(self) -> str:
        verb = self.unit.figures.agree("take", "takes")
        left = counted(self.unit.lives, "life", "lives")
        return sentence(f"{self.unit} {verb} {counted(self.wounds, 'wound')}: {left} left.")


@_event
class Healed(Event):
    """A unit has got lives back."""

    kind = "heal"
    unit: Piece  # As it stands now.
    wounds: int

    def __str__(self) -> str:
        verb = self.unit.figures.agree("are", "is")
        return sentence(f"{self.unit} {verb} healed of {counted(self.wounds, 'wound')}.")


@_event
class Destroyed(Event):
    """A unit has left the board for good."""

    kind = "destroyed"
    unit: Piece
    by: Piece | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return sentence(f"{self.unit} {self.unit.figures.agree('are', 'is')} destroyed.")


@_event
class Fired(Event):
    """A cannon has begun a shot."""

    kind = "fire"
    attacker: Piece
    defender: Piece

    def __str__(self) -> str:
        verb = self.attacker.figures.agree("fire", "fires")
        return sentence(f"{self.attacker} {verb} at {self.defender}.")


@_event
class TileTurned(Event):
    """A cannon tile has been drawn, and is yet to be laid."""

    kind = "tile"
    tile: str

    def __str__(self) -> str:
        return f"The tile turned is {_tile(self.tile)}."


@_event
class TileLaid(Event):
    """A cannon tile has been laid on the shot's path."""

    kind = "place"
    tile: str
    hex: str

    def __str__(self) -> str:
        verb = {"flying": "flies over", "bouncing": "bounces on"}.get(self.tile, "explodes on")
        return f"The ball {verb} {self.hex}."


@_event
class TargetHit(Event):
    """A shot has reached its target."""

    kind = "hit"
    hex: str

    def __str__(self) -> str:
        return f"The ball explodes on its target, {self.hex}."


@_event
class FellShort(Event):
    """A shot has used every tile before reaching its target."""

    kind = "short"
    hex: str

    def __str__(self) -> str:
        return f"The tiles run out, and the ball falls short on {self.hex}."


@_event
class Misfired(Event):
    """A cannon has drawn a tile for its own hex."""

    kind = "misfire"
    tile: str
    hex: str

    def __str__(self) -> str:
        return f"Misfire! The tile for the cannon's own hex is {_tile(self.tile)}."


@_event
class RubbleAdded(Event):
    """An explosion has hit a tower. `rubble` counts the hits so far."""

    kind = "rubble"
    hex: str
    rubble: int

    def __str__(self) -> str:
        return f"The tower on {self.hex} is hit: {counted(self.rubble, 'rubble token')}."


@_event
class TowerFell(Event):
    """A tower has taken its last hit."""

    kind = "tower falls"
    hex: str

    def __str__(self) -> str:
        return f"The tower on {self.hex} falls, and leaves open ground."


@_event
class OgreCardTurned(Event):
    """One of the Ogre's own cards has been drawn."""

    kind = "ogre card"
    card: str
    number: int
    total: int
    passed: bool = False

    def __str__(self) -> str:
        return f"Ogre card {self.number} of {self.total}: {self.card}."


@_event
class Ended(SideEvent):
    """The battle is over."""

    kind = "outcome"
    winner: str | None
    reason: str

    def __str__(self) -> str:
        return str(Outcome(self.winner, self.reason, names=self.names))


@_event
class Reported(Event):
    """What a module tells. Its `details` read as fields."""

    topic: str
    text: str
    details: tuple[tuple[str, Any], ...]
    # For the board: a word to flash on a hex, the tile that lies there, and a marker's way.
    spot: str = ""
    flash: str = ""
    tile: str = ""
    glide: tuple[str, ...] = ()

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.topic

    def __getattr__(self, name: str) -> Any:
        if name != "details" and name in (details := dict(self.details)):
            return details[name]
        raise AttributeError(f"The event has no field {name!r}.")

    def __str__(self) -> str:
        return self.text


def _tile(tile: str) -> str:
    return "an explosion" if tile == "explosion" else tile


def recorded_fields(event: Event | type[Event]) -> list[Field[Any]]:
    """Those that a save holds: not the sides' names, nor who did a harm, which a study counts."""
    return [each for each in fields(event) if each.compare]


def fields_of(event: Event, plain: Callable[[Piece], object]) -> dict[str, object]:
    """The event's fields, with each unit in them made `plain`."""

    def convert(value: object) -> object:
        if isinstance(value, Piece):
            return plain(value)
        return tuple(map(convert, value)) if isinstance(value, tuple) else value

    return {each.name: convert(getattr(event, each.name)) for each in recorded_fields(event)}
