"""From what a user gave to a checked scenario. Each fault is noted, and the rest is still read."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Any

from bm_widget.core import checks
from bm_widget.core.armies import MAX_UNITS, Army, read_army, read_max_points
from bm_widget.core.errors import ScenarioError
from bm_widget.core.faults import Faults
from bm_widget.core.hexes import reading_order
from bm_widget.core.maps import SYMBOLS, Map, mat, read_hex, redrawn
from bm_widget.core.ruleset import RulesData, Ruleset, boxed_rules_with, read_rules
from bm_widget.core.scenario import (
    DEPLOYMENTS,
    SCENARIO_PARTS,
    ScenarioData,
    Unit,
    added_terrain,
    clash_faults,
    impassable_hex_faults,
    module_terrain,
    unit_faults,
)
from bm_widget.core.terrain import (
    Hedge,
    TerrainKind,
    Tile,
    check_tile,
    read_hedge,
    read_tile,
    split_sides,
    tile_names,
)
from bm_widget.core.terrain_box import read_piece_name
from bm_widget.core.typed import frozen
from bm_widget.core.units import MAX_STAT, SIDES
from bm_widget.core.words import find_name, fold, listing, nearest
from bm_widget.core.zones import Zone, read_zone
from bm_widget.modules import registry
from bm_widget.rules.hooks import Module

MAX_LISTED_CARDS = 50_000  # The largest deck.
_TABLES = (
    "units",
    "terrain",
    "map",
    "objectives",
    "armies",
    "zones",
    "opening",
    "rules",
    "terrain_box",
)
# In TOML, one of these that is written at the end of the file lands in the table of units.
_TOP_KEYS = [fold(part) for part in SCENARIO_PARTS if part not in _TABLES]


def read_scenario(data: object) -> ScenarioData:
    """A scenario from a dict of `bm.Scenario`'s arguments. One ScenarioError lists every fault."""
    faults, given = Faults(), {}
    for key, value in faults.entries(data, "the scenario"):
        with faults.at(str(key)):
            name = checks.one_of(key, SCENARIO_PARTS, "part of a scenario")
            if name in given:
                raise ValueError("It is given twice.")
            given[name] = value
    key_faults, faults = faults, Faults()

    scenario = _read_parts(given, faults)
    if scenario:
        faults.extend(impassable_hex_faults(scenario, read_rules(scenario.rules)))
        faults.extend(_zone_faults(scenario))
    if scenario and faults:
        # On their own these are left for `Game`, whose rules may allow the units.
        caveat = " (By the standard rules.)" if scenario.rules == RulesData() else ""
        faults.extend(fault + caveat for fault in unit_faults(scenario, read_rules(scenario.rules)))
    if not scenario or faults or key_faults:
        raise ScenarioError([*key_faults, *faults])
    return scenario


def _read_parts(given: Mapping[str, Any], faults: Faults) -> ScenarioData | None:
    """The scenario without its faulty parts, or None if its map or its rules cannot be read."""

    def read(part: str, reader: Callable[[Any], Any], default: object = None) -> Any:
        with faults.at(part):
            return reader(given.get(part, default))
        return default

    map = read("map", _read_map)
    if map is None:
        return None
    terrain = given.get("terrain", {})
    rules = read("rules", _read_house_rules)
    ruleset = read_rules(rules)
    # Faulty rules may well define the kinds and terrain that the standard rules lack.
    name_faults = faults if rules else Faults()
    modules, added = _read_modules(given.get("modules", ()), terrain, ruleset, faults)
    faults.extend(clash_faults(ruleset, modules))
    map, drawn = _read_letters(map, added, name_faults)
    parts: dict[str, Any] = {
        "opening": _read_opening(given.get("opening", {}), map, faults),
        "reserves": _read_reserves(given.get("reserves", ()), faults),
        "terrain": _read_terrain(terrain, drawn, map, added, name_faults),
        "terrain_box": _read_box(given.get("terrain_box", {}), ruleset, modules, name_faults),
        "hedges": _read_hedges(given.get("hedges", ()), map, faults),
        "units": _read_units(given.get("units", {}), map, faults),
        "objectives": _read_by_side("objectives", given, _read_hexes, map, faults),
        "zones": _read_by_side("zones", given, read_zone, map, faults),
        "armies": _read_armies(given.get("armies", ()), ruleset, name_faults),
        "cards": _read_cards("cards", given.get("cards", ()), ruleset, name_faults),
        "played": tuple(
            sorted(_read_cards("played", given.get("played", ()), ruleset, name_faults))
        ),
        "name": read("name", lambda name: checks.text(name, "the name"), ""),
        "briefing": read("briefing", lambda text: checks.text(text, "the briefing"), ""),
        "turn_limit": read("turn_limit", _read_turn_limit),
        "max_points": read("max_points", read_max_points),
        "lays_terrain": read("lays_terrain", lambda side: _one_or_none(side, SIDES, "side")),
    }
    if parts["terrain_box"] and not given.get("lays_terrain"):
        faults.append("terrain_box: No side lays terrain from it. Name one in lays_terrain.")
    deployment = read("deployment", lambda way: _one_or_none(way, DEPLOYMENTS, "deployment"))
    if not rules:
        return None
    if any(parts[part] for part in ("armies", "zones", "max_points", "lays_terrain")):
        deployment = deployment or DEPLOYMENTS[0]
    return ScenarioData(map=map, modules=modules, rules=rules, deployment=deployment, **parts)


def _read_map(given: Any) -> Map:
    if given is None:
        return mat()
    return given if isinstance(given, Map) else Map(given)


def _read_turn_limit(given: object) -> int | None:
    return None if given is None else checks.whole_number(given, "the limit", 1)


def _read_house_rules(given: object) -> RulesData:
    """Takes a `bm.Rules`, or the dict of changes to the boxed game that a file holds."""
    if isinstance(given, Mapping):
        return boxed_rules_with(given)
    if not isinstance(given, RulesData | None):
        raise ValueError(f"Expected a bm.Rules, or a dict of changes, but got {given!r:.60}.")
    return given or RulesData()


def _read_unused_hex(spelling: object, map: Map, taken: Mapping[str, Any]) -> str:
    hex = read_hex(spelling, map)
    if hex in taken:
        raise ValueError(f"The hex {hex} is given twice.")
    return hex


def _in_reading_order(by_hex: Mapping[str, Any]) -> Mapping[str, Any]:
    return MappingProxyType({hex: by_hex[hex] for hex in sorted(by_hex, key=reading_order)})


def _read_units(given: object, map: Map, faults: Faults) -> Mapping[str, Unit]:
    units: dict[str, Unit] = {}
    for spelling, value in faults.entries(given, "units"):
        with faults.at(f"units, {spelling}"):
            if fold(str(spelling)) in _TOP_KEYS:
                raise ValueError("It is not a hex. In a file, it goes above the first [heading].")
            units[_read_unused_hex(spelling, map, units)] = read_unit(value)
    return _in_reading_order(units)


def read_unit(value: Any) -> Unit:
    if isinstance(value, Mapping):
        parts = checks.named(value, ("kind", "wounds", "elite", "side"), "part of a unit")
        return Unit(parts.pop("kind", None), **parts)
    return value if isinstance(value, Unit) else Unit(value)


def _read_letters(
    map: Map, added: Mapping[str, TerrainKind], faults: Faults
) -> tuple[Map, dict[str, str]]:
    """The map without its letters, and the tiles that they stand for."""
    if not map.letters:
        return map, {}
    names = {kind.letter.casefold(): name for name, kind in added.items() if kind.letter}
    tiles, unknown = {}, dict[str, list[str]]()
    for hex, letter in map.letters.items():
        if name := names.get(letter.casefold()):
            tiles[hex] = name
        else:
            unknown.setdefault(letter, []).append(hex)
    known = listing(f"{added[name].letter} for {name}" for name in names.values())
    for letter, hexes in unknown.items():
        faults.append(
            f"map, {_some(hexes)}: No terrain has the letter {letter!r}. "
            f"Besides . r ~ and F, this scenario's rules have {known}."
        )
    under = {hex: SYMBOLS[added[name].printed_under] for hex, name in tiles.items()}
    return redrawn(map, under), tiles


def _read_terrain(
    given: object,
    drawn: Mapping[str, str],
    map: Map,
    added: Mapping[str, TerrainKind],
    faults: Faults,
) -> Mapping[str, str]:
    """The `given` tiles, with those that are `drawn` on the map."""
    terrain: dict[str, str] = {}
    for spelling, value in faults.entries(given, "terrain"):
        with faults.at(f"terrain, {spelling}"):
            hex, tile = _read_unused_hex(spelling, map, terrain), _read_tile(value, added)
            if drawn.get(hex, tile.kind) != tile.kind:
                raise ValueError(f"The map already has the letter of the {drawn[hex]} there.")
            check_tile(tile, hex, map)
            terrain[hex] = str(tile)
    return _in_reading_order({**drawn, **terrain})


def _read_tile(value: object, added: Mapping[str, TerrainKind]) -> Tile:
    """Unlike a kind of unit, a kind of terrain cannot wait for the rules that a game is given."""
    try:
        return read_tile(value, added)
    except ValueError as error:
        if isinstance(value, str) and not nearest(split_sides(fold(value))[0], tile_names(added)):
            advice = "For a kind of your own, give the scenario its rules."
            raise ValueError(f"{error} {advice}") from None
        raise


def _read_box(
    given: object, ruleset: Ruleset, modules: tuple[Module, ...], faults: Faults
) -> Mapping[str, int]:
    counts: dict[str, int] = {}
    for spelling, count in faults.entries(given, "terrain_box"):
        with faults.at(f"terrain_box, {spelling!s:.60}"):
            if (name := read_piece_name(spelling, added_terrain(ruleset, modules))) in counts:
                raise ValueError("It is given twice.")
            counts[name] = checks.whole_number(count, "", 0, MAX_STAT)
    return MappingProxyType(dict(sorted(counts.items())))


def _read_modules(
    given: object, terrain: object, ruleset: Ruleset, faults: Faults
) -> tuple[tuple[Module, ...], Mapping[str, TerrainKind]]:
    """The modules, including any whose terrain is on the map, and all the added terrain."""
    tiles = terrain.values() if isinstance(terrain, Mapping) else ()
    base_kinds = tile_names({})
    extra_tiles = {
        t for t in tiles if isinstance(t, str) and fold(t).partition(" ")[0] not in base_kinds
    }
    own: tuple[Module, ...] = ()
    for each in registry.one_by_one(given):
        with faults.at("modules"):
            own += registry.read_modules(each)
    added = added_terrain(ruleset, own)
    unknown = [tile for tile in extra_tiles if not find_name(tile, added)]
    shipped = registry.read_modules(registry.NAMES) if unknown else ()
    needed = [m for m in shipped if any(find_name(tile, m.terrain_kinds) for tile in unknown)]
    return registry.read_modules([*needed, *own]), module_terrain(shipped) | added


def _read_cards(part: str, given: object, ruleset: Ruleset, faults: Faults) -> tuple[str, ...]:
    """The cards in their printed form. An unknown one is kept, since a game's rules may have it."""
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


def _read_opening(given: object, map: Map, faults: Faults) -> Mapping[str, Mapping[str, Any]]:
    """A section for a user's module is checked later by the game, which has that module."""
    sections: dict[str, Any] = {}
    for name, section in faults.entries(given, "opening"):
        with faults.at(f"opening, {name}"):
            key = registry.section_name(checks.text(name, "a module's name"))
            if key in sections:
                raise ValueError("It is given twice.")
            entries = checks.mapping(section, "a module's opening state").items()
            sections[key] = frozen(
                registry.tidy_opening(key, {k: v for k, v in entries if v is not None}, map)
            )
    return MappingProxyType(sections)


def _read_reserves(given: object, faults: Faults) -> tuple[Unit, ...]:
    units = []
    with faults.at("reserves"):
        listed = checks.sequence(given, "reserves")
        checks.whole_number(len(listed), "the number of reserves", 0, 2 * MAX_UNITS)
        for number, value in enumerate(listed, 1):
            with faults.at(f"reserves, {number}"):
                units.append(read_unit(value))
    return tuple(units)


def _read_hedges(given: object, map: Map, faults: Faults) -> tuple[Hedge, ...]:
    hedges: set[Hedge] = set()
    with faults.at("hedges"):
        for pair in checks.sequence(given, "hedges"):
            with faults.at(f"hedges, {pair!r}"):
                hedges.add(read_hedge(pair, map))
    return tuple(sorted(hedges))


def _read_hexes(given: object, map: Map) -> Zone:
    hexes = {read_hex(hex, map) for hex in checks.one_or_more(given)}
    return tuple(sorted(hexes, key=reading_order))


def _read_by_side(
    part: str,
    given: Mapping[str, Any],
    read: Callable[[object, Map], Zone],
    map: Map,
    faults: Faults,
) -> Mapping[str, Zone]:
    by_side: dict[str, Zone] = {}
    for spelling, value in faults.entries(given.get(part, {}), part):
        with faults.at(f"{part}, {spelling}"):
            side = checks.one_of(spelling, SIDES, "side")
            if side in by_side:
                raise ValueError("The side is given twice.")
            by_side[side] = read(value, map)
    return MappingProxyType({side: by_side[side] for side in SIDES if by_side.get(side)})


def _read_armies(given: object, ruleset: Ruleset, faults: Faults) -> tuple[Army, ...]:
    armies: dict[str, Army] = {}
    with faults.at("armies"):
        for value in [given] if isinstance(given, Army) else checks.sequence(given, "armies"):
            with faults.at("armies"):
                army = read_army(value, ruleset)
                if armies.setdefault(army.side, army) is not army:
                    raise ValueError(f"{ruleset.sides[army.side].does('be')} given two armies.")
    return tuple(armies[side] for side in SIDES if side in armies)


def _one_or_none(value: object, names: tuple[str, ...], what: str) -> str | None:
    return None if value is None else checks.one_of(value, names, what)


def _zone_faults(scenario: ScenarioData) -> Iterator[str]:
    imperial, chaos = (scenario.zones.get(side, ()) for side in SIDES)
    if shared := sorted(set(imperial) & set(chaos), key=reading_order):
        yield f"zones: A hex is in one zone at most, and both hold {_some(shared)}."


def _some(hexes: list[str]) -> str:
    return listing(hexes) if len(hexes) < 6 else f"{hexes[0]} and {len(hexes) - 1} more"
