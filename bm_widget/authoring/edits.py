"""Changed copies of a scenario: with parts replaced, or units added, removed or swapped."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from bm_widget.authoring.reading import read_scenario, read_unit
from bm_widget.core import checks
from bm_widget.core.armies import Army, parts_of
from bm_widget.core.errors import ScenarioError
from bm_widget.core.faults import Faults
from bm_widget.core.hexes import HEX_NAME
from bm_widget.core.maps import Map, read_hex
from bm_widget.core.ruleset import read_rules
from bm_widget.core.scenario import SCENARIO_PARTS, ScenarioData, Unit, parts_of_scenario
from bm_widget.core.typed import plain, reserve_name
from bm_widget.core.units import SIDES
from bm_widget.core.words import find_name, squash
from bm_widget.modules.registry import keeping_options
from bm_widget.rules.hooks import Module


def arguments_of(scenario: ScenarioData) -> dict[str, Any]:
    """The parts that `read_scenario` would make this scenario from, with mappings as dicts."""
    parts = parts_of_scenario(scenario)
    dicts = {name: dict(part) for name, part in parts.items() if isinstance(part, Mapping)}
    return parts | dicts | {"opening": plain(scenario.opening)}


def replace_parts(scenario: ScenarioData, /, **changes: Any) -> ScenarioData:
    """A new map drops the openings of the modules that are off, since they name the old hexes.

    One with letters also drops the tiles that letters can stand for.
    """
    kept = arguments_of(scenario)
    if "map" in changes:
        on = [module.name for module in scenario.modules]
        kept["opening"] = {name: part for name, part in kept["opening"].items() if name in on}
    changes = {find_name(key, SCENARIO_PARTS) or key: value for key, value in changes.items()}
    if changes.get("lays_terrain", True) is None:
        kept["terrain_box"] = {}
    if _has_letters(changes.get("map")):
        lettered = read_rules(scenario.rules).terrain
        kept["terrain"] = {h: tile for h, tile in scenario.terrain.items() if tile not in lettered}
    if "modules" in changes:
        changes["modules"] = keeping_options(changes["modules"], scenario.modules)
    return read_scenario(kept | changes)


def _has_letters(map: Any) -> bool:
    with suppress(ValueError):  # `read_scenario` reports a faulty map.
        return bool((map if isinstance(map, Map) else Map(map)).letters)
    return False


def add_unit(scenario: ScenarioData, hex: str, unit: str | Unit) -> ScenarioData:
    if there := scenario.units.get(squash(checks.text(hex, "the hex"))):
        raise ScenarioError([f"units, {hex}: It has a unit already, the {there.kind}. Use swap()."])
    return replace_parts(scenario, units={**scenario.units, hex: unit}, armies=_armies(scenario))


def remove_units(scenario: ScenarioData, which: str, side: str | None = None) -> ScenarioData:
    return replace_parts(scenario, **_swapped_parts(scenario, which, None, side))


def swap_units(
    scenario: ScenarioData, which: str, unit: str | Unit, side: str | None = None
) -> ScenarioData:
    return replace_parts(scenario, **_swapped_parts(scenario, which, read_unit(unit), side))


def _swapped_parts(
    scenario: ScenarioData, which: str, unit: Unit | None, side: str | None
) -> dict[str, Any]:
    """The parts that change when `unit` replaces a hex's unit or a kind. None removes them.

    With a `side`, the other side's units of that kind stay.
    """
    armies, faults = _armies(scenario), Faults()
    with faults.at("units"):
        if HEX_NAME.fullmatch(squash(checks.text(which, "a hex or a kind"))):
            hex = read_hex(which, scenario.map)
            if hex not in scenario.units:
                raise ValueError(f"There is no unit on {hex}.")
            units = {**scenario.units, hex: _in_place_of(scenario.units[hex], unit)}
            opening = move_units_in_opening(
                scenario.opening, scenario.modules, {} if unit else {hex: None}
            )
            return {
                "units": {h: u for h, u in units.items() if u},
                "armies": armies,
                "opening": opening,
            }
        kinds = [each.kind for each in (*scenario.units.values(), *scenario.reserves)]
        kinds += (kind for army in armies for kind in army.units)
        kind = checks.one_of(which, dict.fromkeys(kinds), "unit in this scenario called")
    faults.raise_any()

    def replacement(old: Unit) -> Unit | None:
        if old.kind != kind or (side and rules.kind(kind, old.side).side != side):
            return old
        return _in_place_of(old, unit)

    rules = read_rules(scenario.rules)
    gone = [kind, *(hex for hex, old in scenario.units.items() if not replacement(old))]
    names: dict[str, str | None] = dict.fromkeys(gone)
    numbers = count(1)
    for number, old in enumerate(scenario.reserves, 1):
        names[reserve_name(number)] = reserve_name(next(numbers)) if replacement(old) else None
    return {
        "opening": move_units_in_opening(scenario.opening, scenario.modules, names),
        "units": {hex: new for hex, old in scenario.units.items() if (new := replacement(old))},
        "reserves": [*filter(None, map(replacement, scenario.reserves))],
        "armies": [_army_with_swap(a, kind, unit) if side in (None, a.side) else a for a in armies],
    }


def _in_place_of(old: Unit, new: Unit | None) -> Unit | None:
    """A side that was given for the old unit holds for the new one, unless that has its own."""
    return new and replace(new, side=new.side or old.side)


def move_units_in_opening(
    opening: Mapping[str, Any], modules: Iterable[Module], moves: Mapping[str, str | None]
) -> dict[str, Any]:
    """The opening with its references to units updated. `moves` maps a removed unit to None."""

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {moves.get(k, k): renamed(v) for k, v in value.items() if moves.get(k, k)}
        if isinstance(value, list):
            return [moves.get(name, name) for name in value if moves.get(name, name)]
        return value

    sections: dict[str, Any] = plain(opening)
    for module in modules:
        section = sections.get(module.name, {})
        section |= {key: renamed(section[key]) for key in module.opening_units if key in section}
    return sections


def _armies(scenario: ScenarioData) -> list[Army]:
    """The scenario's armies, with the box's army written out for any side that would bring it."""
    kinds = read_rules(scenario.rules).kinds
    units = (*scenario.units.values(), *scenario.reserves)
    present = {unit.side or kinds[unit.kind].side for unit in units if unit.kind in kinds}
    present |= {army.side for army in scenario.armies}
    brings_box = scenario.deployment and not scenario.max_points
    boxed = (Army(s, rules=scenario.rules) for s in SIDES if brings_box and s not in present)
    return [*scenario.armies, *boxed]


def _army_with_swap(army: Army, kind: str, unit: Unit | None) -> dict[str, Any]:
    parts = parts_of(army)
    number = parts["units"].pop(kind, 0)
    parts["elites"].pop(kind, None)
    if unit and number:
        for part in ["units", "elites"] if unit.elite else ["units"]:
            parts[part][unit.kind] = parts[part].get(unit.kind, 0) + number
    return parts
