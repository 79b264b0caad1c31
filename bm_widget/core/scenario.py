"""A scenario as plain data. authoring/ makes and checks one, and `bm.Scenario` adds the methods."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from bm_widget.core import checks
from bm_widget.core.armies import Army
from bm_widget.core.faults import Faults
from bm_widget.core.maps import Map
from bm_widget.core.ruleset import RulesData, Ruleset, kind_name, read_rules, standard_ruleset
from bm_widget.core.terrain import Hedge, TerrainKind, check_tile, read_tile
from bm_widget.core.terrain_box import read_piece_name
from bm_widget.core.terrain_grid import TerrainGrid, build_grid
from bm_widget.core.units import SIDES, UnitKind
from bm_widget.core.words import counted, listing
from bm_widget.core.zones import Zone

DEPLOYMENTS = ("alternating", "hidden", "entering")


@dataclass(frozen=True)
class Unit:
    """A unit as a scenario places it. With no `side`, it fights for that of its kind."""

    kind: str
    wounds: int = 0
    elite: bool = False
    side: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", kind_name(self.kind))
        object.__setattr__(self, "wounds", checks.whole_number(self.wounds, "wounds"))
        object.__setattr__(self, "elite", checks.flag(self.elite, "elite"))
        if self.side is not None:
            object.__setattr__(self, "side", checks.one_of(self.side, SIDES, "side"))


@dataclass(frozen=True, eq=False, repr=False)
class ScenarioData:
    """The parts of a scenario, already checked. `bm.Scenario` says what each one means."""

    units: Mapping[str, Unit]
    terrain: Mapping[str, str]
    hedges: tuple[Hedge, ...]
    map: Map
    name: str
    briefing: str
    objectives: Mapping[str, tuple[str, ...]]
    turn_limit: int | None
    armies: tuple[Army, ...]
    zones: Mapping[str, Zone]
    deployment: str | None
    max_points: int | None
    lays_terrain: str | None
    terrain_box: Mapping[str, int]
    modules: tuple[Any, ...]  # Each is a `Module`, a class from a higher layer.
    opening: Mapping[str, Mapping[str, Any]]
    reserves: tuple[Unit, ...]
    rules: RulesData
    cards: tuple[str, ...]
    played: tuple[str, ...]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ScenarioData):
            return NotImplemented
        return parts_of_scenario(self) == parts_of_scenario(other)

    def __hash__(self) -> int:
        return hash((self.name, *self.units.items(), *self.terrain.items()))

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        deployment = f", {self.deployment} deployment" if self.deployment else ""
        units = counted(len(self.units), "unit")
        return f"<Scenario{name}: {units} on {len(self.map)} hexes{deployment}>"


SCENARIO_PARTS = tuple(field.name for field in fields(ScenarioData))


def parts_of_scenario(scenario: ScenarioData) -> dict[str, Any]:
    return {name: getattr(scenario, name) for name in SCENARIO_PARTS}


def ruleset_for(scenario: ScenarioData, rules: RulesData | None) -> Ruleset:
    """The ruleset of the `rules` that a caller gave, or else of the scenario's own."""
    return read_rules(scenario.rules if rules is None else rules)


def module_terrain(modules: Iterable[Any]) -> dict[str, TerrainKind]:
    """The kinds of terrain that these modules add, by name."""
    return {name: kind for module in modules for name, kind in module.terrain_kinds.items()}


def added_terrain(ruleset: Ruleset, modules: Iterable[Any]) -> dict[str, TerrainKind]:
    """Every kind of terrain beyond the boxed game's. A module's replaces the rules' of its name."""
    return ruleset.terrain | module_terrain(modules)


def clash_faults(ruleset: Ruleset, modules: Iterable[Any]) -> Iterator[str]:
    """A name or a letter that both the rules and a module use. The shipped kinds give way."""
    shipped = standard_ruleset().terrain
    house = [name for name, kind in ruleset.terrain.items() if kind != shipped.get(name)]
    letters = {kind.letter.casefold(): name for name, kind in ruleset.terrain.items()}
    for module in modules:
        place = f"modules, {module.name}"
        for name in house:
            if name in module.terrain_kinds or name in module.sprite_art():
                yield f"{place}: It has its own {name!r}. Give the rules' terrain another name."
        for name, kind in module.terrain_kinds.items():
            if kind.letter and (owner := letters.setdefault(kind.letter.casefold(), name)) != name:
                yield f"{place}: The letter {kind.letter!r} of its {name} stands for the {owner}."


def grid_of(scenario: ScenarioData, ruleset: Ruleset, modules: Iterable[Any] = ()) -> TerrainGrid:
    """`modules` are any that a game adds to the scenario's own."""
    added = added_terrain(ruleset, [*scenario.modules, *modules])
    tiles = {hex: read_tile(text, added) for hex, text in scenario.terrain.items()}
    return build_grid(scenario.map, tiles, scenario.hedges)


def tile_faults(scenario: ScenarioData, ruleset: Ruleset) -> list[str]:
    """What is wrong with the scenario's terrain under rules that may not be its own."""
    added, faults = added_terrain(ruleset, scenario.modules), Faults()
    for hex, text in scenario.terrain.items():
        with faults.at(f"terrain, {hex}"):
            check_tile(read_tile(text, added), hex, scenario.map)
    for name in scenario.terrain_box:
        with faults.at(f"terrain_box, {name}"):
            read_piece_name(name, added)
    return faults


def impassable_hex_faults(scenario: ScenarioData, ruleset: Ruleset) -> Iterator[str]:
    grid = grid_of(scenario, ruleset)
    for part, hexes in [
        ("units", scenario.units),
        *(("objectives", h) for h in scenario.objectives.values()),
    ]:
        for hex in hexes:
            if not grid.terrain_kind(hex).admits:
                yield f"{part}, {hex}: No unit can stand in the {grid.terrain(hex)}."


def unit_faults(scenario: ScenarioData, ruleset: Ruleset) -> list[str]:
    """What is wrong with the scenario's units under this ruleset."""
    grid = grid_of(scenario, ruleset)
    faults = Faults()
    for hex, unit in scenario.units.items():
        with faults.at(f"units, {hex}"):
            kind = _kind_of(unit, ruleset)
            admitted = grid.terrain_kind(hex).admits
            if admitted and kind.unit_class not in admitted:
                only = listing(admitted)
                raise ValueError(f"The {grid.terrain(hex)} holds only {only}, not the {kind.name}.")
            if hex in scenario.objectives.get(kind.side, ()):
                raise ValueError("A unit cannot start on the hex that its side has to capture.")
    for number, unit in enumerate(scenario.reserves, 1):
        with faults.at(f"reserves, {number}"):
            _kind_of(unit, ruleset)
    return faults


def _kind_of(unit: Unit, ruleset: Ruleset) -> UnitKind:
    kind = ruleset.kind(unit.kind, unit.side)
    checks.whole_number(unit.wounds, f"the wounds of the {kind.name}", 0, kind.lives - 1)
    return kind
