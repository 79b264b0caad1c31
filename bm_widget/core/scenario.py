"""A position to play from: the map, the terrain, the units and what wins."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bm_widget.authoring import edits as scenario_edits
from bm_widget.authoring import reading as scenario_parts
from bm_widget.authoring.reading import Unit, module_terrain
from bm_widget.core import checks
from bm_widget.core.armies import Army, read_max_points
from bm_widget.core.errors import ScenarioError
from bm_widget.core.faults import Faults
from bm_widget.core.hexes import reading_order
from bm_widget.core.maps import Map, mat
from bm_widget.core.ruleset import Rules, Ruleset, read_rules
from bm_widget.core.terrain import Hedge, read_tile
from bm_widget.core.terrain_grid import TerrainGrid, build_grid
from bm_widget.core.typed import plain
from bm_widget.core.units import SIDES, UnitKind
from bm_widget.core.words import counted, find_name, listing
from bm_widget.core.zones import Zone, read_zone

if TYPE_CHECKING:
    from bm_widget.rules.hooks import Module
    from bm_widget.ui.editor.widget import Editor

DEPLOYMENTS = ("alternating", "hidden", "entering")


@dataclass(frozen=True, init=False, repr=False)
class Scenario:
    """A position to play from, on the mat unless it is given a `map`.

    `units` and `terrain` go by hex. A hedge is the two hexes that it parts. `objectives` gives, for
    a side, the hexes that it wins by taking. After `turn_limit` turns the battle is a draw.

    The rest is for a battle that the players set up. `armies` are deployed in their side's `zones`,
    or along a chosen edge, and `deployment` is "alternating", "hidden" or "entering". A side with
    neither units nor an army brings the box's, or buys one with `max_points`. `lays_terrain` names
    the side that puts out the box's terrain.

    `modules` are always on. `opening` holds, by a module's name, its places and opening state, for
    whenever it is on. `reserves` start off the board, and enter by card or as a module allows.

    `rules` are its house rules, and `cards` are played in order before the shuffled deck. Those
    given to `Game` replace them. The cards `played` are out of the deck until it is next shuffled.

    One ScenarioError lists every fault. What other rules could make right, such as an unknown kind
    of unit, is left for `Game` to judge unless there are other faults too.
    """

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
    modules: "tuple[Module, ...]"
    opening: Mapping[str, Mapping[str, Any]]
    reserves: tuple[Unit, ...]
    rules: Rules
    cards: tuple[str, ...]
    played: tuple[str, ...]

    def __init__(
        self,
        units: Mapping[str, str | Unit] = MappingProxyType({}),
        *,
        terrain: Mapping[str, str] = MappingProxyType({}),
        hedges: Iterable[Iterable[str]] = (),
        map: Map | str | None = None,
        name: str = "",
        briefing: str = "",
        objectives: Mapping[str, str | Iterable[str]] = MappingProxyType({}),
        turn_limit: int | None = None,
        armies: Iterable[Army] = (),
        zones: Mapping[str, str | Iterable[str]] = MappingProxyType({}),
        deployment: str | None = None,
        max_points: int | None = None,
        lays_terrain: str | None = None,
        modules: "Iterable[Module | str]" = (),
        opening: Mapping[str, Mapping[str, Any]] = MappingProxyType({}),
        reserves: Iterable[str | Unit] = (),
        rules: Rules | Mapping[str, Any] | None = None,
        cards: Iterable[str] = (),
        played: Iterable[str] = (),
    ) -> None:
        faults = Faults()
        with faults.at("map"):
            map = mat() if map is None else map if isinstance(map, Map) else Map(map)
        if not isinstance(map, Map):
            raise ScenarioError(faults)
        own, guests = scenario_parts.read_modules(modules, terrain, faults)
        house = scenario_parts.read_house_rules(rules, faults)
        ruleset = read_rules(house)
        read: dict[str, Any] = {
            "map": map,
            "modules": own,
            "opening": scenario_parts.read_opening(opening, map, faults),
            "reserves": scenario_parts.read_reserves(reserves, faults),
            "terrain": scenario_parts.read_terrain(terrain, map, guests, faults),
            "hedges": scenario_parts.read_hedges(hedges, map, faults),
            "units": scenario_parts.read_units(units, map, faults),
            "objectives": scenario_parts.read_by_side(
                "objectives", objectives, scenario_parts.read_hexes, map, faults
            ),
            "zones": scenario_parts.read_by_side("zones", zones, read_zone, map, faults),
            "armies": scenario_parts.read_armies(armies, ruleset, faults),
            "rules": house,
            "cards": scenario_parts.read_cards("cards", cards, ruleset, faults),
            "played": tuple(sorted(scenario_parts.read_cards("played", played, ruleset, faults))),
        }
        for key, value in {"name": name, "briefing": briefing}.items():
            with faults.at(key):
                read[key] = checks.text(value, f"the {key}")
        with faults.at("turn_limit"):
            limit = None if turn_limit is None else checks.whole_number(turn_limit, "the limit", 1)
            read["turn_limit"] = limit
        with faults.at("max_points"):
            read["max_points"] = read_max_points(max_points)
        with faults.at("lays_terrain"):
            read["lays_terrain"] = scenario_parts.one_or_none(lays_terrain, SIDES, "side")
        implied = any(read.get(key) for key in ("armies", "zones", "max_points", "lays_terrain"))
        with faults.at("deployment"):
            chosen = scenario_parts.one_or_none(deployment, DEPLOYMENTS, "deployment")
            read["deployment"] = chosen or (DEPLOYMENTS[0] if implied else None)
        vars(self).update(read)

        faults.extend(_standing_faults(self))
        faults.extend(_zone_faults(self))
        if faults:
            doubts = unit_faults(self, ruleset)
            caveat = " (By the standard rules.)" if house == Rules() else ""
            raise ScenarioError([*faults, *(doubt + caveat for doubt in doubts)])

    def replace(self, **changes: Any) -> "Scenario":
        """A new scenario with some parts replaced. A new map drops the openings not in use."""
        kept = _parts(self)
        if "map" in changes:
            on = [module.name for module in self.modules]
            kept["opening"] = {name: part for name, part in kept["opening"].items() if name in on}
        arguments = _arguments(changes)
        if "modules" in arguments:
            arguments["modules"] = scenario_parts.keeping_options(
                arguments["modules"], self.modules
            )
        return read_scenario(kept | arguments)

    def add(self, hex: str, unit: str | Unit) -> "Scenario":
        """The same with one more unit."""
        return self.replace(**scenario_edits.added(self, hex, unit))

    def remove(self, which: str) -> "Scenario":
        """The same without the unit on a hex, or without every unit of a kind."""
        return self.replace(**scenario_edits.swapped(self, which, None))

    def swap(self, which: str, unit: str | Unit) -> "Scenario":
        """The same with `unit` in place of the one on a hex, or of every unit of a kind."""
        return self.replace(**scenario_edits.swapped(self, which, scenario_parts.read_unit(unit)))

    # These reach up to the floors above, and so import on use.

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Scenario":
        """From a dict such as `to_dict` gives, or any of this class's arguments."""
        return read_scenario(data)

    def to_dict(self) -> dict[str, Any]:
        """As plain data, without the parts that are at their defaults."""
        from bm_widget.io.toml_files import scenario_data

        return scenario_data(self)

    @staticmethod
    def loads(text: str | bytes, *, modules: "Iterable[Module]" = ()) -> "Scenario":
        """From TOML. A file holds no code, so pass any of your own `modules` that it names."""
        from bm_widget.io.toml_files import read_scenario_text

        return read_scenario_text(text, modules, "The text")

    def dumps(self) -> str:
        from bm_widget.io.toml_files import scenario_text

        return scenario_text(self)

    @staticmethod
    def load(path: str | os.PathLike[str], *, modules: "Iterable[Module]" = ()) -> "Scenario":
        from bm_widget.io.toml_files import read_bytes, read_scenario_text

        return read_scenario_text(read_bytes(path), modules, os.fspath(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        from bm_widget.io.toml_files import save_scenario

        save_scenario(self, path)

    def to_python(self, rules: Rules | None = None) -> str:
        """Code that makes this scenario. Any `rules` replace its own."""
        from bm_widget.io.python_scripts import scenario_script

        return scenario_script(with_rules(self, rules))

    def to_svg(self, rules: Rules | None = None) -> str:
        """A picture. Any `rules` replace its own."""
        from bm_widget.ui.scene.svg import scenario_svg

        return scenario_svg(with_rules(self, rules))

    def edit(
        self, rules: Rules | None = None, *, autosave: str | os.PathLike[str] | None = None
    ) -> "Editor":
        """A board with the rules off. Its `scenario` is the result; this one does not change.

        With `autosave`, the draft is kept in that file and resumed from it.
        """
        from bm_widget.ui.editor.widget import Editor

        return Editor(self, rules, autosave)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        try:
            return self.dumps()
        except ValueError:
            return repr(self)

    def __hash__(self) -> int:
        return hash((self.name, *self.units.items(), *self.terrain.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return read_scenario, (_parts(self),)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        later = f", {self.deployment} deployment" if self.deployment else ""
        units = counted(len(self.units), "unit")
        return f"<Scenario{name}: {units} on {len(self.map)} hexes{later}>"


SCENARIO_PARTS = tuple(field.name for field in fields(Scenario))


def read_scenario(data: object) -> Scenario:
    """A scenario from a dict of its arguments. A stray key is listed with any other faults."""
    faults, arguments = Faults(), {}
    for key, value in faults.entries(data, "the scenario"):
        with faults.at(str(key)):
            name = checks.one_of(key, SCENARIO_PARTS, "part of a scenario")
            if name in arguments:
                raise ValueError("It is given twice.")
            arguments[name] = value
    try:
        scenario = Scenario(**arguments)
    except ScenarioError as error:
        raise ScenarioError([*faults, *error.faults]) from None
    faults.raise_any()
    return scenario


def _arguments(changes: Mapping[str, Any]) -> dict[str, Any]:
    return {find_name(key, SCENARIO_PARTS) or key: value for key, value in changes.items()}


def ruleset_for(scenario: Scenario, rules: Rules | None) -> Ruleset:
    """The figures of the `rules` that a caller gave, or else of the scenario's own."""
    return read_rules(scenario.rules if rules is None else rules)


def with_rules(scenario: Scenario, rules: Rules | None) -> Scenario:
    """The scenario with the `rules` that a caller gave, if any, in place of its own."""
    return scenario if rules is None else scenario.replace(rules=rules)


def grid_of(scenario: Scenario) -> TerrainGrid:
    guests = module_terrain(scenario.modules)
    tiles = {hex: read_tile(text, guests) for hex, text in scenario.terrain.items()}
    return build_grid(scenario.map, tiles, scenario.hedges)


def unit_faults(scenario: Scenario, ruleset: Ruleset) -> list[str]:
    """What is wrong with the scenario's units under these figures."""
    grid = grid_of(scenario)
    faults = Faults()
    for hex, unit in scenario.units.items():
        with faults.at(f"units, {hex}"):
            kind = _kind_of(unit, ruleset)
            admitted = grid.terrain_kind(hex).admits
            if admitted and kind.unit_class not in admitted:
                only = " and ".join(admitted)
                raise ValueError(f"The {grid.terrain(hex)} holds only {only}, not the {kind.name}.")
            if hex in scenario.objectives.get(kind.side, ()):
                raise ValueError("A unit cannot start on the hex that its side has to capture.")
    for number, unit in enumerate(scenario.reserves, 1):
        with faults.at(f"reserves, {number}"):
            _kind_of(unit, ruleset)
    return faults


def _kind_of(unit: Unit, ruleset: Ruleset) -> UnitKind:
    kind = ruleset.kind(unit.kind)
    checks.whole_number(unit.wounds, f"the wounds of the {kind.name}", 0, kind.lives - 1)
    return kind


def _parts(scenario: Scenario) -> dict[str, Any]:
    given = {k: dict(v) if isinstance(v, Mapping) else v for k, v in vars(scenario).items()}
    return given | {"opening": plain(scenario.opening)}


def _zone_faults(scenario: Scenario) -> Iterator[str]:
    imperial, chaos = (scenario.zones.get(side, ()) for side in SIDES)
    if shared := sorted(set(imperial) & set(chaos), key=reading_order):
        some = listing(shared) if len(shared) < 6 else f"{shared[0]} and {len(shared) - 1} more"
        yield f"zones: A hex is in one zone at most, and both hold {some}."


def _standing_faults(scenario: Scenario) -> Iterator[str]:
    grid = grid_of(scenario)
    for part, hexes in [
        ("units", scenario.units),
        *(("objectives", h) for h in scenario.objectives.values()),
    ]:
        for hex in hexes:
            if not grid.terrain_kind(hex).admits:
                yield f"{part}, {hex}: No unit can stand in the {grid.terrain(hex)}."
