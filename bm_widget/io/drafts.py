"""An editor's draft as JSON. Unlike a scenario file, it may have faults."""

from collections.abc import Iterable, Mapping
from functools import partial

from bm_widget.authoring.draft import Draft, draft_of
from bm_widget.core import checks
from bm_widget.core.hexes import distance, reading_order
from bm_widget.core.maps import Map, read_hex
from bm_widget.core.ruleset import read_rules
from bm_widget.core.scenario import Unit, added_terrain
from bm_widget.core.terrain import Hedge, read_tile
from bm_widget.core.typed import UnitName, at, plain, read_as
from bm_widget.core.units import SIDES
from bm_widget.io import json_text
from bm_widget.io.json_text import Json, each, read_count, read_keys, read_text, unchecked
from bm_widget.io.records import (
    find_modules,
    read_whole_scenario,
    write_modules,
    write_scenario,
    write_unit,
)
from bm_widget.rules.hooks import Module
from bm_widget.storage.kinds import Kind

VERSION = 1


def draft_text(draft: Draft) -> str:
    parts = {
        "scenario": write_scenario(draft.base),
        "modules": write_modules(draft.modules),
        "units": {hex: write_unit(unit) for hex, unit in draft.units.items()},
        "terrain": dict(draft.terrain),
        "hedges": sorted(draft.hedges),
        "objectives": sorted(draft.objectives),
        "opening": plain(draft.opening),
    }
    return json_text.to_text(Kind.DRAFT, VERSION, parts)


def read_draft(content: bytes, modules: Iterable[Module], source: str) -> Draft:
    data = json_text.parse(content, source, [Kind.DRAFT], VERSION)
    with json_text.naming_damage(source):
        return _read(data, {module.name: module for module in modules})


def _read(data: Json, own: Mapping[str, Module]) -> Draft:
    with at("scenario"):
        base = draft_of(read_whole_scenario(own, data.get("scenario"))).base
    with at("modules"):
        modules = tuple(find_modules(own, data.get("modules")))
    map, added = base.map, added_terrain(read_rules(base.rules), modules)

    def by_hex(read: Json, value: Json) -> dict[str, Json]:
        items = checks.mapping(value, "this place").items()
        return {read_hex(hex, map): read(item) for hex, item in items}

    with at("the top"):
        parts = read_keys(
            {key: data[key] for key in data if key not in ("format", "scenario", "modules")},
            version=lambda value: checks.whole_number(value, "the version", 1, VERSION),
            units=partial(by_hex, _read_unit),
            terrain=partial(by_hex, lambda tile: str(read_tile(tile, added))),
            hedges=lambda value: frozenset(each(partial(_read_hedge, map))(value)),
            objectives=lambda value: frozenset(each(partial(_read_objective, map))(value)),
            opening=_read_opening,
        )
    del parts["version"]
    draft = Draft(base, modules=modules, **parts)
    with at("opening"):
        for module in modules:
            for key in module.opening_sprites:
                if marks := draft.opening.get(module.name, {}).get(key):
                    read_as(tuple[UnitName, ...], marks, map)
    return draft


def _read_unit(data: Json) -> Unit:
    given = {"side": None, **checks.mapping(data, "a unit")}
    return Unit(
        **read_keys(given, kind=read_text, wounds=read_count, elite=unchecked, side=unchecked)
    )


def _read_hedge(map: Map, data: Json) -> Hedge:
    one, other = sorted(each(partial(read_hex, map=map))(data), key=reading_order)
    if distance(one, other) != 1:
        raise ValueError("A hedge is the two neighbouring hexes that it parts.")
    return one, other


def _read_objective(map: Map, data: Json) -> tuple[str, str]:
    side, hex = checks.sequence(data, "an objective")
    return checks.one_of(side, SIDES, "side"), read_hex(hex, map)


def _read_opening(data: Json) -> dict[str, Json]:
    sections = checks.mapping(data, "the opening").items()
    return {name: dict(checks.mapping(section, "a module's part")) for name, section in sections}
