"""The editor's palette. A tool changes a draft at a hex, or at each hex of a drag."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bm_widget.authoring.draft import Draft
from bm_widget.core.hexes import DIRECTIONS
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.scenario import Unit
from bm_widget.core.terrain import TERRAIN, TerrainKind, Tile, check_tile
from bm_widget.core.units import SIDES, UnitKind
from bm_widget.rules.hooks import Module
from bm_widget.ui.protocol.editor_scenes import FormLink, PaletteTool, ToolGroup

GROUNDS = ("open", "road", "river")


class Tool(NamedTuple):
    """`sprites` holds one list, or for a tool that is aimed, a list for each side of a hex."""

    group: str
    note: str
    sprites: list[list[str]]
    use: Callable[[Draft, str, str], Draft]
    paint: Callable[[Draft, Sequence[str]], Draft] | None = None
    change: FormLink | None = None
    borrowed: bool = False


def tools_for(ruleset: Ruleset, modules: Iterable[Module]) -> dict[str, Tool]:
    tools = [
        *map(_unit_tool, ruleset.fielding_all().fielded),
        *map(_ground_tool, GROUNDS),
        *map(_zone_tool, SIDES),
        *map(_flag_tool, SIDES),
        *_terrain_tools(ruleset),
    ]
    for module in modules:
        tools += (_tile_tool(name, kind, module) for name, kind in module.terrain_kinds.items())
        tools += (_mark_tool(module, key) for key in module.opening_sprites)
    return {tool.note: tool for tool in tools}


def palette_of(tools: dict[str, Tool], ruleset: Ruleset) -> list[ToolGroup]:
    def group(key: str, name: str, *links: FormLink) -> ToolGroup:
        members = [_tool_scene(tool) for tool in tools.values() if tool.group == key]
        return {"key": key, "name": name, "tools": members, "links": [*links]}

    return [
        *(
            group(side, str(name), _link("Army…", "army", side), _link("New kind…", f"{side} unit"))
            for side, name in ruleset.sides.items()
        ),
        group("map", "Map", _link("Size…", "map")),
        group("terrain", "Terrain", _link("New kind…", "terrain")),
        group("modules", "Modules"),
    ]


def _link(label: str, form: str, subject: str = "") -> FormLink:
    return {"label": label, "form": form, "subject": subject}


def _tool_scene(tool: Tool) -> PaletteTool:
    return {
        "note": tool.note,
        "sprites": tool.sprites,
        "paints": tool.paint is not None,
        "change": tool.change,
        "borrowed": tool.borrowed,
    }


def _unit_tool(kind: UnitKind) -> Tool:
    unit = Unit(kind.name, side=kind.side if kind.borrowed else None)
    return Tool(
        kind.side,
        f"unit {kind.label}",
        [[f"token {kind.label}"]],
        lambda draft, hex, _: draft.with_unit(hex, unit),
        change=_link("Change…", "unit", kind.name),
        borrowed=kind.borrowed,
    )


def _ground_tool(ground: str) -> Tool:
    def paint(draft: Draft, hexes: Sequence[str]) -> Draft:
        return draft.with_ground(hexes, ground)

    return Tool("map", ground, [[f"ground {ground}"]], lambda d, hex, _: paint(d, [hex]), paint)


def _zone_tool(side: str) -> Tool:
    def use(draft: Draft, hex: str, _: str) -> Draft:
        return draft.with_zone([hex], None if hex in draft.base.zones.get(side, ()) else side)

    name = f"zone {side}"
    return Tool("map", name, [[name]], use, lambda draft, hexes: draft.with_zone(hexes, side))


def _flag_tool(side: str) -> Tool:
    name = f"objective {side}"
    return Tool("map", name, [[name]], lambda draft, hex, _: draft.with_objective(hex, side))


def _terrain_tools(ruleset: Ruleset) -> Iterator[Tool]:
    tiles = {name: kind for name, kind in TERRAIN.items() if kind.laid_on}
    yield from (_tile_tool(name, kind) for name, kind in tiles.items() if not kind.has_sides)
    yield from (_side_tool(name) for name, kind in tiles.items() if kind.has_sides)
    yield Tool("terrain", "hedge", [[f"hedge {side}"] for side in DIRECTIONS], Draft.with_hedge)
    for name, kind in ruleset.terrain.items():
        yield _tile_tool(name, kind)._replace(change=_link("Change…", "terrain", name))


def _tile_tool(name: str, kind: TerrainKind, module: Module | None = None) -> Tool:
    def lay(draft: Draft, hexes: Sequence[str], tile: str | None) -> Draft:
        return (draft.with_module(module, True) if module else draft).with_tiles(hexes, tile)

    def use(draft: Draft, hex: str, _: str) -> Draft:
        return lay(draft, [hex], None if draft.terrain.get(hex) == name else name)

    def paint(draft: Draft, hexes: Sequence[str]) -> Draft:
        """A drag passes over the hexes that cannot take the tile. If none can, it says why."""
        fitting = [hex for hex in hexes if draft.base.map[hex] in kind.laid_on]
        if hexes and not fitting:
            check_tile(Tile(name, (), kind), hexes[0], draft.base.map)
        return lay(draft, fitting, name)

    return Tool("modules" if module else "terrain", name, [[f"terrain {name}"]], use, paint)


def _side_tool(kind: str) -> Tool:
    sprites = [[f"terrain {kind}", f"{kind} {side}"] for side in DIRECTIONS]
    return Tool("terrain", kind, sprites, lambda draft, hex, side: draft.with_side(hex, kind, side))


def _mark_tool(module: Module, key: str) -> Tool:
    name = module.opening_sprites[key].format(1)
    return Tool("modules", name, [[name]], lambda draft, hex, _: draft.with_mark(hex, module, key))
