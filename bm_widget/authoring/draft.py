"""A scenario as the editor holds it, which may break the rules. Each change gives a new draft."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bm_widget.authoring.edits import move_units_in_opening, replace_parts
from bm_widget.core.hexes import DIRECTIONS, neighbour, reading_order
from bm_widget.core.maps import SYMBOLS, Map, redrawn
from bm_widget.core.rule_changes import changed_parts
from bm_widget.core.ruleset import Ruleset, read_rules, rules_of
from bm_widget.core.scenario import DEPLOYMENTS, ScenarioData, Unit, parts_of_scenario
from bm_widget.core.terrain import Hedge
from bm_widget.core.typed import hints_of, holds_many, plain
from bm_widget.rules.hooks import Module

_CROSSINGS = {("road", "river"), ("road", "ford"), ("river", "road"), ("river", "ford")}


class Mark(NamedTuple):
    """A hex that a module's opening state names, such as a control point."""

    module: Module
    key: str
    hex: str
    number: int


class Draft(NamedTuple):
    """What stands on the map may have faults, so it is kept apart. `base` has all the rest."""

    base: ScenarioData
    units: Mapping[str, Unit]
    terrain: Mapping[str, str]
    hedges: frozenset[Hedge]
    objectives: frozenset[tuple[str, str]]  # Side and hex.
    modules: tuple[Module, ...]
    opening: Mapping[str, Mapping[str, Any]]

    def scenario(self) -> ScenarioData:
        """The draft as a scenario. Raises a ScenarioError if it has faults."""
        parts = self._asdict()
        parts["objectives"] = {
            side: [hex for its, hex in self.objectives if its == side]
            for side, _ in self.objectives
        }
        parts["hedges"] = sorted(self.hedges)
        parts["opening"] = {name: section for name, section in self.opening.items() if section}
        del parts["base"]
        return replace_parts(self.base, **parts)

    def marks(self) -> Iterator[Mark]:
        for module in self.modules:
            for key in module.opening_sprites:
                for number, hex in enumerate(self._marked(module, key), 1):
                    if hex in self.base.map:  # A reserve's mark has no hex.
                        yield Mark(module, key, hex, number)

    def with_parts(self, **changes: Any) -> "Draft":
        """Change parts of `base`. Raises a ScenarioError if they have faults of their own.

        A deployment that was only what the other parts needed goes on following them.
        """
        chosen = changes.pop("deployment", self.base.deployment)
        if chosen == self.base.deployment == self._needed_deployment():
            chosen = None
        draft = self._replace(base=replace_parts(self.base, **changes, deployment=chosen))
        deployment = draft.base.deployment if chosen else draft._needed_deployment()
        return draft._replace(base=replace(draft.base, deployment=deployment))

    def with_rules(self, **changes: Any) -> "Draft":
        """Takes the arguments of `Rules.replace`. Raises a RulesError if they have faults."""
        parts = changed_parts(read_rules(self.base.rules).parts, changes)
        return self.with_parts(rules=rules_of(Ruleset(parts)))

    def cleared(self) -> "Draft":
        """With nothing on the map."""
        return draft_of(self.with_parts(zones={}).base)._replace(modules=self.modules)

    def with_map(self, map: Map) -> "Draft":
        """Whatever is on a hex that the new map lacks is dropped."""
        gone = {hex for hex in self.base.map if hex not in map}
        zones = {side: {*zone} - gone for side, zone in self.base.zones.items()}
        return self.with_parts(map=map, zones=zones)._replace(
            units={hex: unit for hex, unit in self.units.items() if hex in map},
            terrain={hex: tile for hex, tile in self.terrain.items() if hex in map},
            hedges=frozenset(filter(gone.isdisjoint, self.hedges)),
            objectives=frozenset(filter(gone.isdisjoint, self.objectives)),
            opening=_without_hexes(self.opening, gone),
        )

    def with_ground(self, hexes: Collection[str], ground: str) -> "Draft":
        """Print open ground, road or river. Where a road and a river cross, there is a ford."""
        map = self.base.map
        new = {hex: "ford" if (ground, map[hex]) in _CROSSINGS else ground for hex in hexes}
        return self.with_parts(map=redrawn(map, {hex: SYMBOLS[new[hex]] for hex in new}))

    def with_zone(self, hexes: Collection[str], side: str | None) -> "Draft":
        """The hexes are in that side's zone, or with None in no zone."""
        zones = {its: {*zone} - {*hexes} for its, zone in self.base.zones.items()}
        if side:
            zones[side] = {*zones.get(side, ()), *hexes}
        return self.with_parts(zones=zones)

    def with_unit(self, hex: str, unit: Unit) -> "Draft":
        return self._replace(units={**self.units, hex: unit})

    def with_tiles(self, hexes: Collection[str], tile: str | None) -> "Draft":
        """None takes the tiles off."""
        terrain = {**self.terrain, **dict.fromkeys(hexes, tile)}
        return self._replace(terrain={hex: tile for hex, tile in terrain.items() if tile})

    def with_side(self, hex: str, kind: str, side: str) -> "Draft":
        """Fortify one side of a tile such as a ditch. A side that is fortified is opened."""
        laid, *sides = self.terrain.get(hex, kind).split()
        fortified = {side} ^ set(sides if laid == kind else ())
        ways = " ".join(way for way in DIRECTIONS if way in fortified)
        return self.with_tiles([hex], f"{kind} {ways}" if ways else None)

    def with_hedge(self, hex: str, side: str) -> "Draft":
        other = neighbour(hex, side)
        if other is None or other not in self.base.map:
            raise ValueError("A hedge separates two hexes, and this side is the edge of the map.")
        first, second = sorted((hex, other), key=reading_order)
        return self._replace(hedges=self.hedges ^ {(first, second)})

    def with_objective(self, hex: str, side: str) -> "Draft":
        return self._replace(objectives=self.objectives ^ {(side, hex)})

    def with_mark(self, hex: str, module: Module, key: str) -> "Draft":
        hexes = self._marked(module, key)
        toggled = [each for each in hexes if each != hex] if hex in hexes else [*hexes, hex]
        return self.with_module(module, True)._with_marks(module, key, toggled)

    def with_module(self, module: Module, on: bool) -> "Draft":
        if on and module in self.modules:
            return self
        others = tuple(each for each in self.modules if each.name != module.name)
        return self._replace(modules=(*others, module) if on else others)

    def moved(self, origin: str, target: str) -> "Draft":
        """The top thing on a hex goes to another. Two units, or two tiles, change places."""
        if origin in self.units:
            opening = move_units_in_opening(
                self.opening, self.modules, {origin: target, target: origin}
            )
            return self._replace(units=_swap_hexes(self.units, origin, target), opening=opening)
        for mark in reversed([*self.marks()]):
            if mark.hex == origin:
                hexes = self._marked(mark.module, mark.key)
                swapped = [{origin: target, target: origin}.get(hex, hex) for hex in hexes]
                return self._with_marks(mark.module, mark.key, swapped)
        flags = {(side, hex) for side, hex in self.objectives if hex == origin}
        moved = self._replace(objectives=self.objectives - flags | {(s, target) for s, _ in flags})
        if origin in self.terrain:
            return moved._replace(terrain=_swap_hexes(self.terrain, origin, target))
        return moved

    def erased(self, hexes: Collection[str]) -> "Draft":
        """Take one layer off the hexes: units, or else flags and marks, tiles, hedges or zones."""
        gone = set(hexes)
        if held := gone & self.units.keys():
            return self._replace(
                units={hex: unit for hex, unit in self.units.items() if hex not in held},
                opening=move_units_in_opening(self.opening, self.modules, dict.fromkeys(held)),
            )
        on = ["tower", *(module.name for module in self.modules)]  # The tower's opening is rubble.
        unmarked = {
            name: _without_hexes(section, gone) if name in on else section
            for name, section in self.opening.items()
        }
        candidates = [
            self._replace(
                opening=unmarked, objectives=frozenset(filter(gone.isdisjoint, self.objectives))
            ),
            self.with_tiles(gone, None),
            self._replace(hedges=frozenset(filter(gone.isdisjoint, self.hedges))),
        ]
        changed = (draft for draft in candidates if draft != self)
        return next(changed, None) or self.with_zone(gone, None)

    def _needed_deployment(self) -> str | None:
        base = self.base
        if base.reserves and not any(module.keeps_reserves for module in self.modules):
            return "entering"
        has_setup = base.armies or base.zones or base.max_points or base.lays_terrain
        return DEPLOYMENTS[0] if has_setup else None

    def _marked(self, module: Module, key: str) -> list[str]:
        value = self.opening.get(module.name, {}).get(key) or []
        return [value] if isinstance(value, str) else [*value]

    def _with_marks(self, module: Module, key: str, hexes: list[str]) -> "Draft":
        section = {k: v for k, v in self.opening.get(module.name, {}).items() if k != key}
        if hexes:
            section[key] = hexes if holds_many(hints_of(module.opening_type)[key]) else hexes[-1]
        return self._replace(opening={**self.opening, module.name: section})


def draft_of(scenario: ScenarioData) -> Draft:
    whole = ScenarioData(**parts_of_scenario(scenario))
    return Draft(
        replace(whole, units={}, terrain={}, hedges=(), objectives={}, modules=(), opening={}),
        dict(scenario.units),
        dict(scenario.terrain),
        frozenset(scenario.hedges),
        frozenset((side, hex) for side, hexes in scenario.objectives.items() for hex in hexes),
        scenario.modules,
        plain(scenario.opening),
    )


def _swap_hexes(by_hex: Mapping[str, Any], one: str, other: str) -> dict[str, Any]:
    return {{one: other, other: one}.get(hex, hex): item for hex, item in by_hex.items()}


def _without_hexes(value: Any, hexes: set[str]) -> Any:
    """The same data with no mention of the hexes."""

    def is_kept(item: object) -> bool:
        return not (isinstance(item, str) and item in hexes)

    if isinstance(value, Mapping):
        return {k: _without_hexes(v, hexes) for k, v in value.items() if is_kept(k) and is_kept(v)}
    return [*filter(is_kept, value)] if isinstance(value, list) else value
