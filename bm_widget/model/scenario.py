"""A position to play from: the map, the terrain, the units and what wins."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bm_widget.errors import ScenarioError
from bm_widget.model import checks
from bm_widget.model.armies import Army, read_army, read_max_points
from bm_widget.model.faults import Faults
from bm_widget.model.figures import Figures, kind_name, standard_figures
from bm_widget.model.ground import Ground, lay_ground
from bm_widget.model.hexes import reading_order
from bm_widget.model.maps import Map, mat, read_hex
from bm_widget.model.terrain import TERRAIN, Hedge, TerrainKind, check_tile, read_hedge, read_tile
from bm_widget.model.typed import frozen, plain
from bm_widget.model.units import SIDES
from bm_widget.model.words import counted, find_name, fold, listing
from bm_widget.model.zones import Zone, read_zone

if TYPE_CHECKING:
    from bm_widget.rules.hooks import Module

DEPLOYMENTS = ("alternating", "hidden", "entering")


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
    whenever it is on.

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
    armies: tuple[Army, ...]
    zones: Mapping[str, Zone]
    deployment: str | None
    max_points: int | None
    lays_terrain: str | None
    modules: "tuple[Module, ...]"
    opening: Mapping[str, Mapping[str, Any]]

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
    ) -> None:
        faults = Faults()
        with faults.at("map"):
            map = mat() if map is None else map if isinstance(map, Map) else Map(map)
        if not isinstance(map, Map):
            raise ScenarioError(faults)
        own, guests = _read_modules(modules, terrain, faults)
        parts: dict[str, Any] = {
            "map": map,
            "modules": own,
            "opening": _read_opening(opening, faults),
            "terrain": _read_terrain(terrain, map, guests, faults),
            "hedges": _read_hedges(hedges, map, faults),
            "units": _read_units(units, map, faults),
            "objectives": _read_by_side("objectives", objectives, _read_hexes, map, faults),
            "zones": _read_by_side("zones", zones, read_zone, map, faults),
            "armies": _read_armies(armies, faults),
        }
        for key, value in {"name": name, "briefing": briefing}.items():
            with faults.at(key):
                parts[key] = checks.text(value, f"the {key}")
        with faults.at("turn_limit"):
            limit = None if turn_limit is None else checks.whole_number(turn_limit, "the limit", 1)
            parts["turn_limit"] = limit
        with faults.at("max_points"):
            parts["max_points"] = read_max_points(max_points)
        with faults.at("lays_terrain"):
            parts["lays_terrain"] = _one_or_none(lays_terrain, SIDES, "side")
        implied = any(parts.get(key) for key in ("armies", "zones", "max_points", "lays_terrain"))
        with faults.at("deployment"):
            chosen = _one_or_none(deployment, DEPLOYMENTS, "deployment")
            parts["deployment"] = chosen or (DEPLOYMENTS[0] if implied else None)
        vars(self).update(parts)

        faults.extend(_standing_faults(self))
        faults.extend(_zone_faults(self))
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
        later = f", {self.deployment} deployment" if self.deployment else ""
        units = counted(len(self.units), "unit")
        return f"<Scenario{name}: {units} on {len(self.map)} hexes{later}>"


SCENARIO_PARTS = tuple(field.name for field in fields(Scenario))


def read_scenario(data: object) -> Scenario:
    """A scenario from a dict of its arguments."""
    try:
        arguments = checks.named(data, SCENARIO_PARTS, "part of a scenario")
    except ValueError as error:
        raise ScenarioError([str(error)]) from None
    return Scenario(**arguments)


def guest_terrain(modules: "Iterable[Module]") -> dict[str, TerrainKind]:
    return {name: kind for module in modules for name, kind in module.terrain_kinds.items()}


def ground_of(scenario: Scenario) -> Ground:
    guests = guest_terrain(scenario.modules)
    tiles = {hex: read_tile(text, guests) for hex, text in scenario.terrain.items()}
    return lay_ground(scenario.map, tiles, scenario.hedges)


def unit_faults(scenario: Scenario, figures: Figures) -> list[str]:
    """What is wrong with the scenario's units under these figures."""
    ground = ground_of(scenario)
    faults = Faults()
    for hex, unit in scenario.units.items():
        with faults.at(f"units, {hex}"):
            kind = figures.kind(unit.kind)
            checks.whole_number(unit.wounds, f"the wounds of the {kind.name}", 0, kind.lives - 1)
            admitted = ground.rules(hex).admits
            if admitted and kind.unit_class not in admitted:
                only = " and ".join(admitted)
                raise ValueError(
                    f"The {ground.terrain(hex)} holds only {only}, not the {kind.name}."
                )
            if hex in scenario.objectives.get(kind.side, ()):
                raise ValueError("A unit cannot start on the hex that its side has to capture.")
    return faults


def _parts(scenario: Scenario) -> dict[str, Any]:
    parts = {k: dict(v) if isinstance(v, Mapping) else v for k, v in vars(scenario).items()}
    return parts | {"opening": plain(scenario.opening)}


def _free_hex(spelling: object, map: Map, taken: Mapping[str, Any]) -> str:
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
            units[_free_hex(spelling, map, units)] = _read_unit(value)
    return _in_reading_order(units)


def _read_unit(value: Any) -> Unit:
    if isinstance(value, Mapping):
        parts = checks.named(value, ("kind", "wounds", "elite"), "part of a unit")
        return Unit(parts.pop("kind", None), **parts)
    return value if isinstance(value, Unit) else Unit(value)


def _read_terrain(
    given: object, map: Map, guests: Mapping[str, TerrainKind], faults: Faults
) -> Mapping[str, str]:
    terrain: dict[str, str] = {}
    for spelling, value in faults.entries(given, "terrain"):
        with faults.at(f"terrain, {spelling}"):
            hex, tile = _free_hex(spelling, map, terrain), read_tile(value, guests)
            check_tile(tile, hex, map)
            terrain[hex] = str(tile)
    return _in_reading_order(terrain)


def _read_modules(
    given: object, terrain: object, faults: Faults
) -> "tuple[tuple[Module, ...], Mapping[str, TerrainKind]]":
    """The modules, with those that the terrain switches on; and the terrain that modules add."""
    tiles = terrain.values() if isinstance(terrain, Mapping) else ()
    strange = [
        tile for tile in tiles if isinstance(tile, str) and tile.split(" ")[0] not in TERRAIN
    ]
    if not (strange or checks.one_or_more(given)):
        return (), {}
    from bm_widget.modules import catalogue  # Upwards, and only for a scenario that needs it.

    own: tuple[Module, ...] = ()
    with faults.at("modules"):
        own = catalogue.read_modules(given)
    shipped = catalogue.read_modules(catalogue.NAMES) if strange else ()
    unknown = [tile for tile in strange if not find_name(tile, guest_terrain(own))]
    needed = [m for m in shipped if any(find_name(tile, m.terrain_kinds) for tile in unknown)]
    return catalogue.read_modules([*needed, *own]), guest_terrain([*shipped, *own])


def _read_opening(given: object, faults: Faults) -> Mapping[str, Mapping[str, Any]]:
    sections = {}
    for name, section in faults.entries(given, "opening"):
        with faults.at(f"opening, {name}"):
            key = fold(checks.text(name, "a module's name")).replace(" ", "_")
            sections[key] = frozen(checks.mapping(section, "a module's opening state"))
    return MappingProxyType(sections)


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
    part: str, given: object, read: Callable[[object, Map], Zone], map: Map, faults: Faults
) -> Mapping[str, Zone]:
    by_side: dict[str, Zone] = {}
    for spelling, value in faults.entries(given, part):
        with faults.at(f"{part}, {spelling}"):
            side = checks.one_of(spelling, SIDES, "side")
            by_side[side] = read(value, map)
    return MappingProxyType({side: by_side[side] for side in SIDES if by_side.get(side)})


def _read_armies(given: object, faults: Faults) -> tuple[Army, ...]:
    armies: dict[str, Army] = {}
    with faults.at("armies"):
        for value in [given] if isinstance(given, Army) else checks.sequence(given, "armies"):
            with faults.at("armies"):
                army = read_army(value)
                if armies.setdefault(army.side, army) is not army:
                    raise ValueError(f"{army.side.title()} is given two.")
    return tuple(armies[side] for side in SIDES if side in armies)


def _one_or_none(value: object, names: tuple[str, ...], what: str) -> str | None:
    return None if value is None else checks.one_of(value, names, what)


def _zone_faults(scenario: Scenario) -> Iterator[str]:
    imperial, chaos = (scenario.zones.get(side, ()) for side in SIDES)
    if shared := sorted(set(imperial) & set(chaos), key=reading_order):
        some = listing(shared) if len(shared) < 6 else f"{shared[0]} and {len(shared) - 1} more"
        yield f"zones: A hex is in one zone at most, and both hold {some}."


def _standing_faults(scenario: Scenario) -> Iterator[str]:
    ground = ground_of(scenario)
    for part, hexes in [
        ("units", scenario.units),
        *(("objectives", h) for h in scenario.objectives.values()),
    ]:
        for hex in hexes:
            if not ground.rules(hex).admits:
                yield f"{part}, {hex}: No unit can stand in the {ground.terrain(hex)}."
