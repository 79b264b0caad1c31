"""The editor's palette. A tool changes a draft at a hex, and some at one of its sides."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bm_widget.authoring.draft import Draft
from bm_widget.core.hexes import DIRECTIONS
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.scenario import Unit
from bm_widget.core.terrain import TERRAIN
from bm_widget.core.units import SIDES, UnitKind
from bm_widget.core.words import title
from bm_widget.rules.hooks import Module
from bm_widget.ui.protocol.scenes import ToolGroup


class Tool(NamedTuple):
    """`sprites` holds one list, or for a tool that is aimed, a list for each side of a hex."""

    group: str
    note: str
    sprites: list[list[str]]
    use: Callable[[Draft, str, str], Draft]


def tools_for(ruleset: Ruleset, modules: Iterable[Module]) -> dict[str, Tool]:
    tools = [*map(_unit_tool, ruleset.kinds.values()), *_terrain_tools(), *map(_flag_tool, SIDES)]
    for module in modules:
        tools += (_tile_tool(kind, module) for kind in module.terrain_kinds)
        tools += (_mark_tool(module, key) for key in module.opening_sprites)
    return {tool.note: tool for tool in tools}


def palette_of(tools: dict[str, Tool]) -> list[ToolGroup]:
    groups = dict.fromkeys([*map(title, SIDES), *(tool.group for tool in tools.values())])
    return [
        {
            "name": group,
            "tools": [
                {"note": t.note, "sprites": t.sprites} for t in tools.values() if t.group == group
            ],
        }
        for group in groups
    ]


def _unit_tool(kind: UnitKind) -> Tool:
    return Tool(
        kind.side.title(),
        f"unit {kind.name}",
        [[f"token {kind.name}"]],
        lambda draft, hex, _: draft.with_unit(hex, Unit(kind.name)),
    )


def _terrain_tools() -> Iterator[Tool]:
    tiles = {name: kind for name, kind in TERRAIN.items() if kind.laid_on}
    yield from (_tile_tool(name) for name, kind in tiles.items() if not kind.has_sides)
    yield from (_side_tool(name) for name, kind in tiles.items() if kind.has_sides)
    yield Tool("Terrain", "hedge", [[f"hedge {side}"] for side in DIRECTIONS], Draft.with_hedge)


def _tile_tool(kind: str, module: Module | None = None) -> Tool:
    def use(draft: Draft, hex: str, side: str) -> Draft:
        return (draft.with_module(module, True) if module else draft).with_tile(hex, kind)

    return Tool("Modules" if module else "Terrain", kind, [[f"terrain {kind}"]], use)


def _side_tool(kind: str) -> Tool:
    sprites = [[f"terrain {kind}", f"{kind} {side}"] for side in DIRECTIONS]
    return Tool("Terrain", kind, sprites, lambda draft, hex, side: draft.with_side(hex, kind, side))


def _flag_tool(side: str) -> Tool:
    name = f"objective {side}"
    return Tool("Terrain", name, [[name]], lambda draft, hex, _: draft.with_objective(hex, side))


def _mark_tool(module: Module, key: str) -> Tool:
    name = module.opening_sprites[key].format(1)
    return Tool("Modules", name, [[name]], lambda draft, hex, _: draft.with_mark(hex, module, key))
