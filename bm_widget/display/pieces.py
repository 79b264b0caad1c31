"""Everything that stands on the map, as sprites on a hex."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from bm_widget.model.hexes import direction_to
from bm_widget.model.state import State
from bm_widget.model.units import Piece
from bm_widget.model.words import counted, listing
from bm_widget.rules.core import live_objectives, rubble_on
from bm_widget.rules.table import Table

# Hedges and a ditch's sides lie over the board's highlights, which would hide them.
TERRAIN_LAYER, EDGE_LAYER, UNIT_LAYER, MARKER_LAYER = range(4)


class ScenePiece(TypedDict):
    id: str
    hex: str
    layer: int
    sprites: list[str]
    note: NotRequired[str]  # A key to the sheet's notes.
    status: NotRequired[str]


def pieces_of(table: Table) -> list[ScenePiece]:
    units = map(unit_piece, table.state.units.values())
    flags = (
        marker(f"objective {side}", hex, note=f"objective {side}")
        for side, hex in live_objectives(table)
    )
    return [*_terrain(table.state), *units, *flags]


def unit_id(unit: Piece) -> str:
    return f"u{unit.id}"


def unit_piece(unit: Piece) -> ScenePiece:
    full = unit.figures.lives
    return {
        "id": unit_id(unit),
        "hex": unit.hex,
        "layer": UNIT_LAYER,
        "sprites": [f"token {unit.kind}", f"lives {unit.lives}/{full}", *["elite"] * unit.elite],
        "note": f"unit {unit.kind}",
        "status": f"{unit.lives} of {counted(full, 'life', 'lives')}"
        + ", elite (+1 die)" * unit.elite,
    }


def marker(sprite: str, hex: str, note: str = "") -> ScenePiece:
    piece: ScenePiece = {
        "id": f"{sprite} {hex}",
        "hex": hex,
        "layer": MARKER_LAYER,
        "sprites": [sprite],
    }
    if note:
        piece["note"] = note
    return piece


def tile_piece(hex: str, kind: str, sides: tuple[str, ...] = (), rubble: int = 0) -> ScenePiece:
    piece: ScenePiece = {
        "id": f"terrain {hex}",
        "hex": hex,
        "layer": TERRAIN_LAYER,
        "sprites": [f"terrain {kind}"],
        "note": kind,
    }
    if sides:
        piece["status"] = f"fortified {listing(side.upper() for side in sides)}"
    if rubble:
        piece["sprites"].append(f"rubble {rubble}")
        piece["status"] = counted(rubble, "rubble token")
    return piece


def _terrain(state: State) -> Iterator[ScenePiece]:
    for hex, tile in state.ground.tiles.items():
        yield tile_piece(hex, tile.kind, tile.sides, rubble_on(state, hex))
        if tile.sides:
            sides = [f"ditch {side}" for side in tile.sides]
            yield {"id": f"sides {hex}", "hex": hex, "layer": EDGE_LAYER, "sprites": sides}
    hedged: dict[str, list[str]] = {}
    for one, other in state.ground.hedges:
        hedged.setdefault(one, []).append(other)
        hedged.setdefault(other, []).append(one)
    for hex, others in hedged.items():
        yield {
            "id": f"hedge {hex}",
            "hex": hex,
            "layer": EDGE_LAYER,
            # Both hexes explain a hedge, and one of them draws it.
            "sprites": [f"hedge {direction_to(hex, other)}" for other in others if hex < other],
            "note": "hedge",
            "status": f"towards {listing(others)}",
        }
