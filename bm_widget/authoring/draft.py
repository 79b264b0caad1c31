"""A scenario as the editor holds it, which may break the rules. Each change gives a new draft."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from bm_widget.authoring.edits import move_units_in_opening, replace_parts
from bm_widget.core.hexes import DIRECTIONS, neighbour, reading_order
from bm_widget.core.scenario import ScenarioData, Unit
from bm_widget.core.terrain import Hedge
from bm_widget.core.typed import hints_of, holds_many, plain
from bm_widget.rules.hooks import Module


class Mark(NamedTuple):
    """A hex that a module's opening state names, such as a control point."""

    module: Module
    key: str
    hex: str
    number: int


class Draft(NamedTuple):
    base: ScenarioData  # For the parts that cannot be edited.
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

    def with_unit(self, hex: str, unit: Unit) -> "Draft":
        return self._replace(units={**self.units, hex: unit})

    def with_tile(self, hex: str, kind: str) -> "Draft":
        """A tile that is already there is taken off."""
        return self._with_terrain(hex, None if self.terrain.get(hex) == kind else kind)

    def with_side(self, hex: str, kind: str, side: str) -> "Draft":
        """Fortify one side of a tile such as a ditch. A side that is fortified is opened."""
        laid, *sides = self.terrain.get(hex, kind).split()
        fortified = {side} ^ set(sides if laid == kind else ())
        ways = " ".join(way for way in DIRECTIONS if way in fortified)
        return self._with_terrain(hex, f"{kind} {ways}" if ways else None)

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

    def erased(self, hex: str) -> "Draft":
        """Without the top thing on the hex: a unit, then flags and marks, a tile, and hedges."""
        if hex in self.units:
            units = {other: unit for other, unit in self.units.items() if other != hex}
            return self._replace(
                units=units, opening=move_units_in_opening(self.opening, self.modules, {hex: None})
            )
        on = ["tower", *(module.name for module in self.modules)]  # The tower's opening is rubble.
        unmarked = {
            name: _without_hex(section, hex) if name in on else section
            for name, section in self.opening.items()
        }
        candidates = [
            self._replace(
                opening=unmarked, objectives=frozenset(o for o in self.objectives if hex not in o)
            ),
            self._with_terrain(hex, None),
            self._replace(hedges=frozenset(hedge for hedge in self.hedges if hex not in hedge)),
        ]
        return next((draft for draft in candidates if draft != self), self)

    def _with_terrain(self, hex: str, tile: str | None) -> "Draft":
        return self._replace(terrain={h: t for h, t in {**self.terrain, hex: tile}.items() if t})

    def _marked(self, module: Module, key: str) -> list[str]:
        value = self.opening.get(module.name, {}).get(key) or []
        return [value] if isinstance(value, str) else [*value]

    def _with_marks(self, module: Module, key: str, hexes: list[str]) -> "Draft":
        section = {k: v for k, v in self.opening.get(module.name, {}).items() if k != key}
        if hexes:
            section[key] = hexes if holds_many(hints_of(module.opening_type)[key]) else hexes[-1]
        return self._replace(opening={**self.opening, module.name: section})


def draft_of(scenario: ScenarioData) -> Draft:
    return Draft(
        scenario,
        dict(scenario.units),
        dict(scenario.terrain),
        frozenset(scenario.hedges),
        frozenset((side, hex) for side, hexes in scenario.objectives.items() for hex in hexes),
        scenario.modules,
        plain(scenario.opening),
    )


def _swap_hexes(by_hex: Mapping[str, Any], one: str, other: str) -> dict[str, Any]:
    return {{one: other, other: one}.get(hex, hex): item for hex, item in by_hex.items()}


def _without_hex(value: Any, hex: str) -> Any:
    """The same data with no mention of the hex."""
    if isinstance(value, Mapping):
        return {k: _without_hex(v, hex) for k, v in value.items() if hex not in (k, v)}
    return [each for each in value if each != hex] if isinstance(value, list) else value
