"""A scenario, or a faulty draft of one, as a sheet and pieces."""

from collections.abc import Iterable

from bm_widget.authoring.draft import Draft
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.scenario import Unit, added_terrain
from bm_widget.core.state import State
from bm_widget.core.terrain import read_tile
from bm_widget.core.terrain_grid import build_grid
from bm_widget.core.units import Piece, UnitKind
from bm_widget.core.words import find_name, title
from bm_widget.rules.context import Factories, GameConfig
from bm_widget.rules.hooks import Hooks, Module
from bm_widget.ui.protocol.scenes import ScenePiece, Sheet
from bm_widget.ui.scene.pieces import (
    FLAT_LAYERS,
    UNIT_LAYER,
    marker,
    terrain_pieces,
    unit_piece,
)
from bm_widget.ui.scene.sheet import sheet_of
from bm_widget.ui.scene.sprites import unknown_token


def known_kind(unit: Unit, ruleset: Ruleset) -> UnitKind | None:
    """A draft's "dog soldiers" are the rules' "dog-soldiers"."""
    name = find_name(unit.kind, ruleset.kinds)
    return ruleset.kind(name, unit.side) if name else None


def draft_sheet(
    draft: Draft, ruleset: Ruleset, modules: Iterable[Module], factories: Factories
) -> Sheet:
    """It has the art of all those modules, and of any kinds of unit that the rules lack."""
    modules = tuple(modules)
    kinds = (known_kind(unit, ruleset) for unit in draft.units.values())
    ruleset = ruleset.fielding([*ruleset.troops, *filter(None, kinds)])
    sheet = sheet_of(GameConfig(draft.base, ruleset, modules, Hooks(modules), factories, {}))
    for kind in {unit.kind for unit in draft.units.values() if not known_kind(unit, ruleset)}:
        sheet["sprites"][f"token {kind}"] = unknown_token(kind)
        about = "These rules have no such kind. Pass the rules that do, as in edit(rules=house)."
        sheet["notes"][f"unit {kind}"] = {"title": title(kind), "text": about}
    return sheet


def draft_pieces(draft: Draft, ruleset: Ruleset, sheet: Sheet) -> list[ScenePiece]:
    extra_terrain = added_terrain(ruleset, draft.modules)
    tiles = {hex: read_tile(text, extra_terrain) for hex, text in draft.terrain.items()}
    grid = build_grid(draft.base.map, tiles, sorted(draft.hedges))
    pieces = [*terrain_pieces(State(grid, {}, {}, ()))]
    for mark in reversed([*draft.marks()]):
        name = mark.module.opening_sprites[mark.key]
        sprite = name.format(mark.number if name.format(mark.number) in sheet["sprites"] else 1)
        pieces.append({**marker(sprite, mark.hex, note=sprite), "layer": FLAT_LAYERS["ground"]})
    for hex, unit in draft.units.items():
        if kind := known_kind(unit, ruleset):
            wounds = min(unit.wounds, kind.lives - 1)
            piece = unit_piece(Piece(0, kind, kind.side, hex, wounds, unit.elite))
        else:
            piece = marker(f"token {unit.kind}", hex, note=f"unit {unit.kind}")
        pieces.append({**piece, "id": f"unit {hex}", "layer": UNIT_LAYER})
    flags = (
        marker(f"objective {s}", h, note=f"objective {s}") for s, h in sorted(draft.objectives)
    )
    return [*pieces, *flags]
