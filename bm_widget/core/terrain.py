"""The kinds of terrain: who may enter each, and where a tile of it may be laid."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from bm_widget.core import checks
from bm_widget.core.hexes import DIRECTIONS, distance, reading_order
from bm_widget.core.maps import PRINTS, Map, read_hex
from bm_widget.core.units import CLASSES
from bm_widget.core.words import find_name, fold, listing

Hedge = tuple[str, str]
PRINTED = tuple(PRINTS.values())


@dataclass(frozen=True)
class TerrainKind:
    """`admits` lists classes of unit, and `laid_on` what may be printed under a tile of it.

    `placement` says the same in words, for a refusal: "goes on a river hex".
    With `joins`, it is entered from and left for those kinds of terrain alone. A unit on a kind
    that it `bridges` may step over it to another such hex.
    """

    admits: tuple[str, ...] = CLASSES
    about: str = ""
    laid_on: tuple[str, ...] = PRINTED
    placement: str = ""
    joins: tuple[str, ...] = ()
    bridges: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for field, names in {
            "admits": _chosen(self.admits, CLASSES, "class of unit"),
            "laid_on": _chosen(self.laid_on, PRINTED, "printed terrain"),
            "joins": checks.one_or_more(self.joins),
            "bridges": checks.one_or_more(self.bridges),
        }.items():
            object.__setattr__(self, field, tuple(names))


def _chosen(given: object, names: tuple[str, ...], what: str) -> list[str]:
    """In the order of `names`, so that equal choices are equal."""
    chosen = {checks.one_of(name, names, what) for name in checks.one_or_more(given)}
    return [name for name in names if name in chosen]


_DRY = "goes on a hex with neither road nor river"
TERRAIN = {
    "open": TerrainKind(CLASSES, "Any unit may enter.", ()),
    "road": TerrainKind(CLASSES, "A road is no faster than open ground.", ()),
    "river": TerrainKind((), "No unit may enter the river. Cross at a ford.", ()),
    "ford": TerrainKind(
        CLASSES, "Any unit may cross the river here.", ("river",), "goes on a river hex"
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
    ),
    "tower": TerrainKind(
        ("infantry",),
        "Only infantry may enter. They attack and defend with a die more, and whoever attacks "
        "them has a die fewer. The third explosion brings it down.",
        ("open",),
        _DRY,
    ),
}
HEDGE_ABOUT = "No unit moves across a hedge. It has no effect on an attack."


class Tile(NamedTuple):
    """A piece of terrain laid on a hex. Only a ditch has fortified `sides`."""

    kind: str
    sides: tuple[str, ...] = ()
    guest: TerrainKind | None = None  # What it does, if it is a module's.

    @property
    def rules(self) -> TerrainKind:
        return self.guest or TERRAIN[self.kind]

    def __str__(self) -> str:
        return " ".join((self.kind, *self.sides))


def read_tile(value: object, guests: Mapping[str, TerrainKind] = MappingProxyType({})) -> Tile:
    text = checks.text(value, "the terrain")
    if guest := find_name(text, guests):
        return Tile(guest, (), guests[guest])
    name, *sides = fold(text.replace(",", " ")).split() or [""]
    own = [kind for kind in TERRAIN if TERRAIN[kind].laid_on]
    kind = checks.one_of(name, [*own, *guests], "terrain")
    if kind != "ditch" and sides:
        raise ValueError(f"Only a ditch has sides. Write {kind!r}, not {value!r}.")
    if kind == "ditch" and not sides:
        raise ValueError("A ditch needs its fortified sides, as in 'ditch e se sw'.")
    fortified = {checks.one_of(side, DIRECTIONS, "side of a hex") for side in sides}
    return Tile(kind, tuple(side for side in DIRECTIONS if side in fortified))


def check_tile(tile: Tile, hex: str, map: Map) -> None:
    kind = tile.rules
    if map[hex] not in kind.laid_on:
        placement = kind.placement or f"goes on {listing(kind.laid_on, 'or')}"
        raise ValueError(f"A {tile.kind} {placement}, and {hex} is {map[hex]}.")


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
    return map[one] in ("road", "ford") and map[other] in ("road", "ford")
