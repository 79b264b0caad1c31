"""Reading each part of a scenario. A fault is noted, and the rest is still read."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bm_widget.core import checks
from bm_widget.core.armies import MAX_UNITS, Army, read_army
from bm_widget.core.faults import Faults
from bm_widget.core.hexes import reading_order
from bm_widget.core.maps import Map, read_hex
from bm_widget.core.ruleset import Rules, Ruleset, boxed_rules_with, kind_name
from bm_widget.core.terrain import TERRAIN, Hedge, TerrainKind, check_tile, read_hedge, read_tile
from bm_widget.core.typed import frozen
from bm_widget.core.units import SIDES
from bm_widget.core.words import find_name, fold
from bm_widget.core.zones import Zone

if TYPE_CHECKING:
    from bm_widget.rules.hooks import Module


MAX_LISTED_CARDS = 50_000  # The largest deck.
_TOP_KEYS = (
    "name",
    "briefing",
    "turn limit",
    "hedges",
    "modules",
    "deployment",
    "max points",
    "lays terrain",
    "reserves",
    "cards",
    "played",
)


@dataclass(frozen=True)
class Unit:
    """A unit as a scenario places it."""

    kind: str
    wounds: int = 0
    elite: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", kind_name(self.kind))
        object.__setattr__(self, "wounds", checks.whole_number(self.wounds, "wounds"))
        object.__setattr__(self, "elite", checks.flag(self.elite, "elite"))


def module_terrain(modules: "Iterable[Module]") -> dict[str, TerrainKind]:
    return {name: kind for module in modules for name, kind in module.terrain_kinds.items()}


def _free_hex(spelling: object, map: Map, taken: Mapping[str, Any]) -> str:
    hex = read_hex(spelling, map)
    if hex in taken:
        raise ValueError(f"The hex {hex} is given twice.")
    return hex


def in_reading_order(by_hex: Mapping[str, Any]) -> Mapping[str, Any]:
    return MappingProxyType({hex: by_hex[hex] for hex in sorted(by_hex, key=reading_order)})


def read_units(given: object, map: Map, faults: Faults) -> Mapping[str, Unit]:
    units: dict[str, Unit] = {}
    for spelling, value in faults.entries(given, "units"):
        with faults.at(f"units, {spelling}"):
            if fold(str(spelling)) in _TOP_KEYS:
                raise ValueError("It is not a hex. In a file, it goes above the first [heading].")
            units[_free_hex(spelling, map, units)] = read_unit(value)
    return in_reading_order(units)


def read_unit(value: Any) -> Unit:
    if isinstance(value, Mapping):
        parts = checks.named(value, ("kind", "wounds", "elite"), "part of a unit")
        return Unit(parts.pop("kind", None), **parts)
    return value if isinstance(value, Unit) else Unit(value)


def read_terrain(
    given: object, map: Map, guests: Mapping[str, TerrainKind], faults: Faults
) -> Mapping[str, str]:
    terrain: dict[str, str] = {}
    for spelling, value in faults.entries(given, "terrain"):
        with faults.at(f"terrain, {spelling}"):
            hex, tile = _free_hex(spelling, map, terrain), read_tile(value, guests)
            check_tile(tile, hex, map)
            terrain[hex] = str(tile)
    return in_reading_order(terrain)


def read_modules(
    given: object, terrain: object, faults: Faults
) -> "tuple[tuple[Module, ...], Mapping[str, TerrainKind]]":
    """The modules, with those that the terrain switches on; and the terrain that modules add."""
    tiles = terrain.values() if isinstance(terrain, Mapping) else ()
    laid = [name for name, kind in TERRAIN.items() if kind.laid_on]
    strange = {t for t in tiles if isinstance(t, str) and fold(t).partition(" ")[0] not in laid}
    if not (strange or checks.one_or_more(given)):
        return (), {}
    from bm_widget.modules import registry  # Upwards, and only for a scenario that needs it.

    own: tuple[Module, ...] = ()
    for each in registry.one_by_one(given):
        with faults.at("modules"):
            own += registry.read_modules(each)
    shipped = registry.read_modules(registry.NAMES) if strange else ()
    unknown = [tile for tile in strange if not find_name(tile, module_terrain(own))]
    needed = [m for m in shipped if any(find_name(tile, m.terrain_kinds) for tile in unknown)]
    return registry.read_modules([*needed, *own]), module_terrain([*shipped, *own])


def keeping_options(given: object, present: "Iterable[Module]") -> object:
    """The modules `given`, where a bare name stands for the one of that name that is `present`."""
    if isinstance(given, Mapping):
        return given
    by_name = {module.name: module for module in present}
    return [
        by_name[name] if isinstance(each, str) and (name := find_name(each, by_name)) else each
        for each in checks.one_or_more(given)
    ]


def read_house_rules(given: object, faults: Faults) -> Rules:
    """Rules; or as a file has them, a dict of the changes to the boxed game."""
    with faults.at("rules"):
        if isinstance(given, Mapping):
            return boxed_rules_with(given)
        if isinstance(given, Rules):
            return given
        if given is not None:
            raise ValueError(f"Expected a bm.Rules, or a dict of changes, but got {given!r:.60}.")
    return Rules()


def read_cards(part: str, given: object, ruleset: Ruleset, faults: Faults) -> tuple[str, ...]:
    """In their printed form. An unknown card is left for the game, whose rules may differ."""
    cards = []
    with faults.at(part):
        listed = [given] if isinstance(given, str) else checks.sequence(given, part)
        checks.whole_number(len(listed), "the number of cards", 0, MAX_LISTED_CARDS)
        for number, value in enumerate(listed, 1):
            with faults.at(f"{part}, {number}"):
                text = checks.text(value, "a card")
                with suppress(ValueError):
                    text = ruleset.card(text).text
                cards.append(text)
    return tuple(cards)


def read_opening(given: object, map: Map, faults: Faults) -> Mapping[str, Mapping[str, Any]]:
    """A section for a user's module is judged by the game, which has that module."""
    sections: dict[str, Any] = {}
    for name, section in faults.entries(given, "opening"):
        from bm_widget.modules import registry

        with faults.at(f"opening, {name}"):
            key = registry.section_name(checks.text(name, "a module's name"))
            if key in sections:
                raise ValueError("It is given twice.")
            entries = checks.mapping(section, "a module's opening state").items()
            sections[key] = frozen(
                registry.tidy_opening(key, {k: v for k, v in entries if v is not None}, map)
            )
    return MappingProxyType(sections)


def read_reserves(given: object, faults: Faults) -> tuple[Unit, ...]:
    units = []
    with faults.at("reserves"):
        listed = checks.sequence(given, "reserves")
        checks.whole_number(len(listed), "the number of reserves", 0, 2 * MAX_UNITS)
        for number, value in enumerate(listed, 1):
            with faults.at(f"reserves, {number}"):
                units.append(read_unit(value))
    return tuple(units)


def read_hedges(given: object, map: Map, faults: Faults) -> tuple[Hedge, ...]:
    hedges: set[Hedge] = set()
    with faults.at("hedges"):
        for pair in checks.sequence(given, "hedges"):
            with faults.at(f"hedges, {pair!r}"):
                hedges.add(read_hedge(pair, map))
    return tuple(sorted(hedges))


def read_hexes(given: object, map: Map) -> Zone:
    hexes = {read_hex(hex, map) for hex in checks.one_or_more(given)}
    return tuple(sorted(hexes, key=reading_order))


def read_by_side(
    part: str, given: object, read: Callable[[object, Map], Zone], map: Map, faults: Faults
) -> Mapping[str, Zone]:
    by_side: dict[str, Zone] = {}
    for spelling, value in faults.entries(given, part):
        with faults.at(f"{part}, {spelling}"):
            side = checks.one_of(spelling, SIDES, "side")
            if side in by_side:
                raise ValueError("The side is given twice.")
            by_side[side] = read(value, map)
    return MappingProxyType({side: by_side[side] for side in SIDES if by_side.get(side)})


def read_armies(given: object, ruleset: Ruleset, faults: Faults) -> tuple[Army, ...]:
    armies: dict[str, Army] = {}
    with faults.at("armies"):
        for value in [given] if isinstance(given, Army) else checks.sequence(given, "armies"):
            with faults.at("armies"):
                army = read_army(value, ruleset)
                if armies.setdefault(army.side, army) is not army:
                    raise ValueError(f"{army.side.title()} is given two.")
    return tuple(armies[side] for side in SIDES if side in armies)


def one_or_none(value: object, names: tuple[str, ...], what: str) -> str | None:
    return None if value is None else checks.one_of(value, names, what)
