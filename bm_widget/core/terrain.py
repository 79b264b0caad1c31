"""The kinds of terrain with their effects, and the tiles and hedges that are laid on a map."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from bm_widget.core import checks
from bm_widget.core.colours import read_colour
from bm_widget.core.hexes import DIRECTIONS, distance, reading_order
from bm_widget.core.maps import SYMBOLS, Map, read_hex, read_letter
from bm_widget.core.units import CLASSES
from bm_widget.core.words import counted, find_name, fold, listing, sentence, with_article

Hedge = tuple[str, str]
PRINTED = tuple(SYMBOLS)
MAX_RUBBLE = 3  # The most that a hex can show, or a save can hold.


@dataclass(frozen=True)
class TerrainKind:
    """All that one kind of terrain does. The rules read these fields, and never its name."""

    admits: tuple[str, ...] = CLASSES
    """The classes of unit that may stand there."""
    about: str = ""
    """Its explanation, for the player. If it is empty, the board shows its `effects`."""
    laid_on: tuple[str, ...] = PRINTED
    """What may be printed on the map under a tile of it. Empty if there is no such tile."""
    placement: str = ""
    """`laid_on` in words, for a refusal: "goes on a river hex"."""
    joins: tuple[str, ...] = ()
    """If any are given, the only kinds of terrain that it can be entered from or left for."""
    bridges: tuple[str, ...] = ()
    """A unit on one of these kinds of terrain may step over it to another such hex."""
    _: KW_ONLY
    attack: int = 0
    """Dice added when the unit in it attacks."""
    defence: int = 0
    """Dice added when the unit in it defends."""
    enemy_attack: int = 0
    """Dice added to an attack on the unit in it."""
    stops: bool = False
    """A move ends when it enters."""
    blocks_sight: bool = False
    """No missile or cannonball is aimed across it."""
    attack_across: int = 0
    """Dice added to a melee attack across one of its fortified sides, in either direction."""
    defence_across: int = 0
    """Dice added to the defence against such an attack."""
    falls_after: int = 0
    """The number of cannon explosions that knock it down. 0 if none can."""
    high_ground: bool = False
    """A unit in it stands as high as a castle's wall."""
    road: bool = False
    """A road runs through it, so no hedge may part it from another such hex."""
    crossing: bool = False
    """It is a place to cross the river."""
    detour: str = ""
    """What to tell a player whose unit may not enter it."""
    in_box: int = 0
    """How many tiles of it are added to the box, for a side that lays the terrain."""
    colour: str = ""
    """The colour of its tile, such as "#3f7d3a"."""
    icon: str = ""
    """The name of the picture on its tile, or one or two letters."""
    letter: str = ""
    """The character that stands for it in a map."""

    @property
    def has_sides(self) -> bool:
        """Whether a tile of it is laid with some of its sides fortified."""
        return bool(self.attack_across or self.defence_across)

    @property
    def cover(self) -> int:
        """How many dice better off a unit in it is when it is attacked."""
        return self.defence - self.enemy_attack

    @property
    def printed_under(self) -> str:
        """What is printed under a tile that a map gives by its letter."""
        return next(iter(self.laid_on), "open")

    def __post_init__(self) -> None:
        for field, names in {
            "admits": chosen(self.admits, CLASSES, "class of unit"),
            "laid_on": chosen(self.laid_on, PRINTED, "printed terrain"),
            "joins": checks.one_or_more(self.joins),
            "bridges": checks.one_or_more(self.bridges),
        }.items():
            object.__setattr__(self, field, tuple(names))
        checks.whole_number(self.falls_after, "falls_after", 0, MAX_RUBBLE)
        object.__setattr__(self, "colour", self.colour and read_colour(self.colour))
        object.__setattr__(self, "letter", self.letter and read_letter(self.letter))

    def effects(self) -> str:
        """What it does to moves, attacks and sight, in words."""
        barred = [name for name in CLASSES if name not in self.admits]
        if len(barred) > 1:
            who = f"Only {listing(self.admits)}" if self.admits else "No unit"
        else:
            who = f"No {barred[0]}" if barred else "Any unit"
        sentences = [f"{who} may enter."]
        for who, dice in [
            ("A unit in it attacks with", self.attack),
            ("A unit in it defends with", self.defence),
            ("Whoever attacks a unit in it has", self.enemy_attack),
        ]:
            if dice:
                change = "more" if dice > 0 else "fewer"
                sentences.append(f"{who} {counted(abs(dice), 'die', 'dice')} {change}.")
        if self.stops:
            sentences.append("Entering it ends a move.")
        if self.blocks_sight:
            sentences.append("No unit shoots across it.")
        return " ".join(sentences)


def chosen(given: object, names: tuple[str, ...], what: str) -> tuple[str, ...]:
    """Those of `names` that are given. They keep that order, so that equal choices are equal."""
    found = {checks.one_of(name, names, what) for name in checks.one_or_more(given)}
    return tuple(name for name in names if name in found)


_DRY = "goes on a hex with neither road nor river"
TERRAIN = {
    "open": TerrainKind(CLASSES, "Any unit may enter.", ()),
    "road": TerrainKind(CLASSES, "A road is no faster than open ground.", (), road=True),
    "river": TerrainKind(
        (), "No unit may enter the river. Cross at a ford.", (), detour="Cross at a ford."
    ),
    "ford": TerrainKind(
        CLASSES,
        "Any unit may cross the river here.",
        ("river",),
        "goes on a river hex",
        road=True,
        crossing=True,
    ),
    "marsh": TerrainKind(
        (), "No unit may enter a marsh.", ("open", "river"), "goes on a hex with no road or ford"
    ),
    "ditch": TerrainKind(
        CLASSES,
        "No unit moves across a fortified side. A melee attack across one has a die fewer, "
        "and its defender a die more.",
        ("open",),
        _DRY,
        attack_across=-1,
        defence_across=1,
    ),
    "tower": TerrainKind(
        ("infantry",),
        "Only infantry may enter. They attack and defend with a die more, and whoever attacks "
        "them has a die fewer. The third explosion brings it down.",
        ("open",),
        _DRY,
        attack=1,
        defence=1,
        enemy_attack=-1,
        falls_after=3,
        high_ground=True,
    ),
}
HEDGE_ABOUT = "No unit moves across a hedge. It has no effect on an attack."


class Tile(NamedTuple):
    """A piece of terrain laid on a hex. `sides` lists its fortified sides, if it has any."""

    kind: str
    sides: tuple[str, ...] = ()
    added_kind: TerrainKind | None = None  # Only for terrain that the rules or a module add.

    @property
    def terrain_kind(self) -> TerrainKind:
        return self.added_kind or TERRAIN[self.kind]

    def __str__(self) -> str:
        return " ".join((self.kind, *self.sides))


def tile_of(name: str, added: Mapping[str, TerrainKind]) -> Tile:
    return Tile(name, (), added.get(name))


def tile_names(added: Mapping[str, TerrainKind]) -> list[str]:
    """The kinds of terrain that can be laid."""
    return [*(name for name, kind in TERRAIN.items() if kind.laid_on), *added]


def read_tile(value: object, added: Mapping[str, TerrainKind]) -> Tile:
    """The tile that a text such as "tower" or "ditch e se" names, of a boxed or `added` kind."""
    text = checks.text(value, "the terrain")
    if whole_name := find_name(text, added):
        return tile_of(whole_name, added)
    word, *sides = fold(text.replace(",", " ")).split() or [""]
    names = tile_names(added)
    name = checks.one_of(word if find_name(word, names) else text, names, "terrain")
    tile = tile_of(name, added)
    if sides and not tile.terrain_kind.has_sides:
        raise ValueError(f"Only a ditch has sides. Write {name!r}, not {value!r}.")
    if tile.terrain_kind.has_sides and not sides:
        raise ValueError(f"A {name} needs its fortified sides, as in '{name} e se sw'.")
    fortified = {checks.one_of(side, DIRECTIONS, "side of a hex") for side in sides}
    return tile._replace(sides=tuple(side for side in DIRECTIONS if side in fortified))


def split_sides(tile: str) -> tuple[str, list[str]]:
    """The kind and the fortified sides in a tile's text, such as "ditch e se" or "deep snow"."""
    words = tile.split()
    sides = [word for word in words[1:] if word in DIRECTIONS]
    return " ".join(words[: len(words) - len(sides)]), sides


def check_tile(tile: Tile, hex: str, map: Map) -> None:
    """Refuse a tile that may not be laid over what is printed on the hex."""
    kind = tile.terrain_kind
    if map[hex] not in kind.laid_on:
        placement = kind.placement or f"goes on {listing(kind.laid_on, 'or')}"
        raise ValueError(
            f"{sentence(with_article(tile.kind))} {placement}, and {hex} is {map[hex]}."
        )


def read_hedge(pair: object, map: Map) -> Hedge:
    hexes = sorted(
        (read_hex(hex, map) for hex in checks.sequence(pair, "a hedge")), key=reading_order
    )
    if len(hexes) != 2 or distance(*hexes) != 1:
        raise ValueError("A hedge is the two neighbouring hexes that it parts.")
    if cuts_road(hexes[0], hexes[1], map):
        raise ValueError("A hedge may not cut a road.")
    return hexes[0], hexes[1]


def cuts_road(one: str, other: str, map: Map) -> bool:
    return TERRAIN[map[one]].road and TERRAIN[map[other]].road
