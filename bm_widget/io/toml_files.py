"""Scenarios and house rules as TOML. docs/files.md describes both formats."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bm_widget.authoring.reading import read_scenario
from bm_widget.core import checks
from bm_widget.core.armies import parts_of
from bm_widget.core.errors import (
    FaultyFileError,
    FileFormatError,
    RulesError,
    ScenarioError,
    ScenarioFileError,
)
from bm_widget.core.maps import mat, redrawn
from bm_widget.core.ruleset import RulesData, changes_of, read_rules
from bm_widget.core.scenario import DEPLOYMENTS, ScenarioData, Unit, module_terrain
from bm_widget.core.typed import plain
from bm_widget.core.words import find_name
from bm_widget.core.zones import EDGES, edge_zone, runs_of
from bm_widget.modules import registry
from bm_widget.rules.hooks import Module
from bm_widget.storage import toml_text
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike, write_file

SCENARIO_FORMAT, RULES_FORMAT = Kind.SCENARIO.format_name, Kind.RULES.format_name
PUZZLE_FORMAT, TUTORIAL_FORMAT = Kind.PUZZLE.format_name, Kind.TUTORIAL.format_name
VERSIONS = {SCENARIO_FORMAT: 2, RULES_FORMAT: 2, PUZZLE_FORMAT: 1, TUTORIAL_FORMAT: 1}
_OPENERS = {
    SCENARIO_FORMAT: "bm.Scenario.load",
    RULES_FORMAT: "bm.Rules.load",
    PUZZLE_FORMAT: "bm.load",
    TUTORIAL_FORMAT: "bm.tutorial",
}


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    with Path(path).expanduser().open("rb") as file:
        return file.read(toml_text.MAX_BYTES + 1)


def save_scenario(scenario: ScenarioData, path: PathLike) -> None:
    write_file(path, scenario_text(scenario), Kind.SCENARIO)


def save_rules(rules: RulesData, path: PathLike) -> None:
    write_file(path, rules_text(rules), Kind.RULES)


def scenario_data(scenario: ScenarioData) -> dict[str, Any]:
    """What a file holds of a scenario. A user's own module is left as the object."""
    map, letters = scenario.map, _letters(scenario)
    options = {module.name: registry.changed_options(module) for module in scenario.modules}
    modules: Any = {
        m.name: m if options[m.name] is None else options[m.name] for m in scenario.modules
    }
    if not any(options.values()):
        modules = [each if isinstance(each, Module) else name for name, each in modules.items()]
    has_setup = scenario.armies or scenario.zones or scenario.max_points or scenario.lays_terrain
    is_implied = has_setup and scenario.deployment == DEPLOYMENTS[0]
    data = {
        "name": scenario.name,
        "briefing": scenario.briefing,
        "map": None if map == mat() else f"{redrawn(map, letters)}\n",
        "turn_limit": scenario.turn_limit,
        "deployment": None if is_implied else scenario.deployment,
        "max_points": scenario.max_points,
        "lays_terrain": scenario.lays_terrain,
        "terrain_box": dict(scenario.terrain_box),
        "hedges": plain(scenario.hedges),
        "reserves": [_unit_data(unit) for unit in scenario.reserves],
        "cards": [*scenario.cards],
        "played": [*scenario.played],
        "modules": modules,
        "objectives": plain(scenario.objectives),
        "zones": {
            side: next((e for e in EDGES if edge_zone(map, e) == zone), runs_of(zone, map))
            for side, zone in scenario.zones.items()
        },
        "terrain": {hex: tile for hex, tile in scenario.terrain.items() if hex not in letters},
        "units": {hex: _unit_data(unit) for hex, unit in scenario.units.items()},
        "armies": [
            {key: value for key, value in parts_of(army).items() if value or key == "units"}
            for army in scenario.armies
        ],
        "opening": plain(scenario.opening),
        "rules": changes_of(scenario.rules),
    }
    return {key: value for key, value in data.items() if value}


def _letters(scenario: ScenarioData) -> dict[str, str]:
    """By hex: the letters of the tiles that are written in the map, if it is not the mat."""
    kinds, of_modules = read_rules(scenario.rules).terrain, module_terrain(scenario.modules)
    return {
        hex: kinds[tile].letter
        for hex, tile in scenario.terrain.items()
        if tile in kinds and tile not in of_modules and scenario.map != mat()
        if kinds[tile].printed_under == scenario.map[hex]
    }


def _unit_data(unit: Unit) -> str | dict[str, Any]:
    parts = {key: value for key, value in asdict(unit).items() if value or key == "kind"}
    return parts if len(parts) > 1 else unit.kind


def scenario_text(scenario: ScenarioData, format: str = SCENARIO_FORMAT, **first: Any) -> str:
    """Another `format` that holds a scenario puts its own keys `first`."""
    data = first | scenario_data(scenario)
    sections = dict.fromkeys(("objectives", "zones", "terrain", "units", "armies"), 1)
    if isinstance(modules := data.get("modules"), dict):
        data["modules"] = {k: {} if isinstance(v, Module) else v for k, v in modules.items()}
        sections["modules"] = 2
    elif modules:
        data["modules"] = [module.name for module in scenario.modules]
    for module in scenario.modules:
        if module.name in registry.NAMES and registry.options_of(module) is None:
            raise ValueError(
                f"A file would load your {type(module).__name__} as the shipped {module.name!r}. "
                "Leave it out of the scenario, and pass it to bm.Game(modules=[...])."
            )
    return _file_text(format, data, sections | {"opening": 2, "rules": 2})


def read_scenario_text(
    content: str | bytes, modules: Iterable[Module], source: str
) -> ScenarioData:
    return read_scenario_body(read_body(content, source, SCENARIO_FORMAT), modules, source)


def read_scenario_body(
    data: dict[str, Any], modules: Iterable[Module], source: str
) -> ScenarioData:
    given = registry.read_modules(modules)
    own = {module.name: module for module in given if registry.options_of(module) is None}
    if own:
        key = find_name("modules", data) or "modules"
        data[key] = _with_own_modules(
            data.get(key, []), own, data.get(find_name("terrain", data) or "")
        )
    try:
        return read_scenario(data)
    except ScenarioError as error:
        raise ScenarioFileError(error.faults, source) from None


def _with_own_modules(named: object, own: Mapping[str, Module], terrain: object) -> object:
    """The file's modules, with the user's own in place of their names.

    One of the user's whose terrain is on the map is added, even if the file does not name it.
    """

    def found(name: object) -> Module | None:
        return own.get(find_name(str(name), own) or "")

    tiles = {str(tile) for tile in terrain.values()} if isinstance(terrain, Mapping) else set()
    laid = [m for m in own.values() if any(find_name(tile, m.terrain_kinds) for tile in tiles)]
    if isinstance(named, Mapping):
        modules = {name: options or found(name) or options for name, options in named.items()}
        return {module.name: module for module in laid} | modules
    return [*laid, *(found(name) or name for name in checks.one_or_more(named))]


def rules_text(rules: RulesData) -> str:
    changes = changes_of(rules)
    return _file_text(RULES_FORMAT, changes, dict.fromkeys(changes, 1) | {"terrain": 2})


def read_rules_text(content: str | bytes, source: str) -> RulesData:
    changes = read_body(content, source, RULES_FORMAT)
    try:
        return RulesData().replace(**changes)
    except RulesError as error:
        raise FaultyFileError(error.faults, source) from None


def _file_text(format: str, data: dict[str, Any], sections: Mapping[str, int]) -> str:
    text = toml_text.write({"format": format, "version": VERSIONS[format]} | data, sections)
    if len(text.encode()) > toml_text.MAX_BYTES:
        limit = toml_text.MAX_BYTES // 10**6
        raise ValueError(f"The file would be over the limit of {limit} MB for loading it.")
    return text


def read_body(content: str | bytes, source: str, wanted: str) -> dict[str, Any]:
    """All but the format and version, which a file written by hand may leave out."""
    data, newest = toml_text.parse(content, source), VERSIONS[wanted]
    format, version = (
        data.pop(find_name(key, data) or key, default)
        for key, default in [("format", wanted), ("version", newest)]
    )
    if (known := find_name(str(format), _OPENERS)) != wanted:
        advice = f"Open it with {_OPENERS[known]}." if known else f"Expected {wanted!r}."
        raise FileFormatError(f"{source} has the format {format!r:.60}. {advice}")
    if type(version) is int and version > newest:
        raise FileFormatError(
            f"{source} is from a newer bm-widget, in version {version} of its format. "
            f"This one reads up to version {newest}: upgrade it to open the file."
        )
    if type(version) is not int or version < 1:
        raise FileFormatError(f"{source} has version {version!r:.60}. Write {newest}, unquoted.")
    return data
