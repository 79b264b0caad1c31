"""A position to play from: the map, the terrain, the units and what wins."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import Any

from bm_widget.errors import ScenarioError
from bm_widget.model import checks
from bm_widget.model.figures import Figures, standard_figures
from bm_widget.model.ground import Ground, Hedge, lay_ground
from bm_widget.model.hexes import distance, reading_order
from bm_widget.model.maps import Map, mat, read_hex
from bm_widget.model.terrain import TERRAIN, read_tile
from bm_widget.model.units import SIDES
from bm_widget.model.words import counted, find_name, fold


@dataclass(frozen=True)
class Unit:
    """A unit as a scenario places it."""

    kind: str
    wounds: int = 0
    elite: bool = False

    def __post_init__(self) -> None:
        kind = checks.text(self.kind, "the kind of unit")
        object.__setattr__(self, "kind", find_name(kind, standard_figures().kinds) or fold(kind))
        object.__setattr__(self, "wounds", checks.whole_number(self.wounds, "wounds"))
        object.__setattr__(self, "elite", checks.flag(self.elite, "elite"))


@dataclass(frozen=True, init=False, repr=False)
class Scenario:
    """A position to play from, on the mat unless it is given a `map`.

    `units` and `terrain` go by hex. A hedge is the two hexes that it parts. `objectives` gives, for
    a side, the hexes that it wins by taking. After `turn_limit` turns the battle is a draw.

    One ScenarioError lists every fault. What house rules could make right, such as an unknown kind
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
    ) -> None:
        faults = _Faults()
        with faults.at("map"):
            map = mat() if map is None else map if isinstance(map, Map) else Map(map)
        if not isinstance(map, Map):
            raise ScenarioError(faults)
        parts: dict[str, Any] = {
            "map": map,
            "terrain": _read_terrain(terrain, map, faults),
            "hedges": _read_hedges(hedges, map, faults),
            "units": _read_units(units, map, faults),
            "objectives": _read_objectives(objectives, map, faults),
        }
        for key, value in {"name": name, "briefing": briefing}.items():
            with faults.at(key):
                parts[key] = checks.text(value, f"the {key}")
        with faults.at("turn_limit"):
            limit = None if turn_limit is None else checks.whole_number(turn_limit, "the limit", 1)
            parts["turn_limit"] = limit
        vars(self).update(parts)

        faults.extend(_standing_faults(self))
        if faults:
            doubts = unit_faults(self, standard_figures())
            raise ScenarioError(
                [*faults, *(f"{doubt} (By the standard rules.)" for doubt in doubts)]
            )

    def replace(self, **changes: Any) -> "Scenario":
        """A new scenario with some of its parts replaced."""
        return read_scenario(_parts(self) | changes)

    def __hash__(self) -> int:
        return hash((self.name, *self.units.items(), *self.terrain.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return read_scenario, (_parts(self),)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<Scenario{name}: {counted(len(self.units), 'unit')} on {len(self.map)} hexes>"


def read_scenario(data: object) -> Scenario:
    """A scenario from a dict of its arguments."""
    names = [field.name for field in fields(Scenario)]
    try:
        arguments = checks.named(data, names, "part of a scenario")
    except ValueError as error:
        raise ScenarioError([str(error)]) from None
    return Scenario(**arguments)


def ground_of(scenario: Scenario) -> Ground:
    tiles = {hex: read_tile(text) for hex, text in scenario.terrain.items()}
    return lay_ground(scenario.map, tiles, scenario.hedges)


def unit_faults(scenario: Scenario, figures: Figures) -> list[str]:
    """What is wrong with the scenario's units under these figures."""
    ground = ground_of(scenario)
    faults = _Faults()
    for hex, unit in scenario.units.items():
        with faults.at(f"units, {hex}"):
            kind = figures.kind(unit.kind)
            checks.whole_number(unit.wounds, f"the wounds of the {kind.name}", 0, kind.lives - 1)
            admitted = TERRAIN[ground.terrain(hex)].admits
            if admitted and kind.unit_class not in admitted:
                only = " and ".join(admitted)
                raise ValueError(
                    f"The {ground.terrain(hex)} holds only {only}, not the {kind.name}."
                )
            if hex in scenario.objectives.get(kind.side, ()):
                raise ValueError("A unit cannot start on the hex that its side has to capture.")
    return faults


class _Faults(list[str]):
    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Note a fault in the block, and go on to look for more."""
        try:
            yield
        except ValueError as error:
            self.append(f"{place}: {error}")

    def entries(self, value: object, part: str) -> Iterable[tuple[Any, Any]]:
        with self.at(part):
            return checks.mapping(value, part).items()
        return ()


def _parts(scenario: Scenario) -> dict[str, Any]:
    return {
        key: dict(value) if isinstance(value, Mapping) else value
        for key, value in vars(scenario).items()
    }


def _free_hex(spelling: object, map: Map, taken: Mapping[str, Any]) -> str:
    hex = read_hex(spelling, map)
    if hex in taken:
        raise ValueError(f"The hex {hex} is given twice.")
    return hex


def _in_reading_order(by_hex: Mapping[str, Any]) -> Mapping[str, Any]:
    return MappingProxyType({hex: by_hex[hex] for hex in sorted(by_hex, key=reading_order)})


def _read_units(given: object, map: Map, faults: _Faults) -> Mapping[str, Unit]:
    units: dict[str, Unit] = {}
    for spelling, value in faults.entries(given, "units"):
        with faults.at(f"units, {spelling}"):
            units[_free_hex(spelling, map, units)] = _read_unit(value)
    return _in_reading_order(units)


def _read_unit(value: Any) -> Unit:
    if isinstance(value, Mapping):
        parts = checks.named(value, ("kind", "wounds", "elite"), "part of a unit")
        return Unit(parts.pop("kind", None), **parts)
    return value if isinstance(value, Unit) else Unit(value)


def _read_terrain(given: object, map: Map, faults: _Faults) -> Mapping[str, str]:
    terrain: dict[str, str] = {}
    for spelling, value in faults.entries(given, "terrain"):
        with faults.at(f"terrain, {spelling}"):
            hex, tile = _free_hex(spelling, map, terrain), read_tile(value)
            kind = TERRAIN[tile.kind]
            if map[hex] not in kind.laid_on:
                raise ValueError(f"A {tile.kind} {kind.placement}, and {hex} is {map[hex]}.")
            terrain[hex] = str(tile)
    return _in_reading_order(terrain)


def _read_hedges(given: object, map: Map, faults: _Faults) -> tuple[Hedge, ...]:
    hedges: set[Hedge] = set()
    with faults.at("hedges"):
        for pair in checks.sequence(given, "hedges"):
            with faults.at(f"hedges, {pair!r}"):
                hedges.add(_read_hedge(pair, map))
    return tuple(sorted(hedges))


def _read_hedge(pair: object, map: Map) -> Hedge:
    hexes = sorted(
        (read_hex(hex, map) for hex in checks.sequence(pair, "a hedge")), key=reading_order
    )
    if len(hexes) != 2 or distance(*hexes) != 1:
        raise ValueError("A hedge is the two neighbouring hexes that it parts.")
    if all(map[hex] in ("road", "ford") for hex in hexes):
        raise ValueError("A hedge may not cut a road.")
    return hexes[0], hexes[1]


def _read_objectives(given: object, map: Map, faults: _Faults) -> Mapping[str, tuple[str, ...]]:
    objectives: dict[str, tuple[str, ...]] = {}
    for spelling, value in faults.entries(given, "objectives"):
        with faults.at(f"objectives, {spelling}"):
            side = checks.one_of(spelling, SIDES, "side")
            hexes = {read_hex(hex, map) for hex in checks.one_or_more(value)}
            objectives[side] = tuple(sorted(hexes, key=reading_order))
    return MappingProxyType({side: objectives[side] for side in SIDES if objectives.get(side)})


def _standing_faults(scenario: Scenario) -> Iterator[str]:
    ground = ground_of(scenario)
    for part, hexes in [
        ("units", scenario.units),
        *(("objectives", h) for h in scenario.objectives.values()),
    ]:
        for hex in hexes:
            if not TERRAIN[ground.terrain(hex)].admits:
                yield f"{part}, {hex}: No unit can stand in the {ground.terrain(hex)}."
