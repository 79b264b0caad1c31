"""Everything that stands on the map, as sprites on a hex."""

from collections.abc import Iterator

from bm_widget.core.hexes import direction_to
from bm_widget.core.state import State
from bm_widget.core.terrain import Tile
from bm_widget.core.units import Piece
from bm_widget.core.words import counted, listing
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import Position
from bm_widget.rules.secrets import is_face_down
from bm_widget.rules.tower import rubble_on
from bm_widget.rules.victory import live_objectives
from bm_widget.ui.protocol.scenes import ScenePiece

# Hedges and a ditch's sides lie over the board's highlights, which would hide them.
TERRAIN_LAYER, EDGE_LAYER, UNIT_LAYER, MARKER_LAYER = range(4)
BADGE_LAYER = 2.5  # A terrain's badge is drawn only over a unit, which hides the tile's own icon.
# A module's markers may lie flat, between the terrain and its edges. The keys are their `layer`.
FLAT_LAYERS = {"floor": 0.25, "ground": 0.5}


def pieces_of(context: RuleContext) -> list[ScenePiece]:
    units = map(unit_piece, context.state.units.values())
    flags = (
        marker(f"objective {side}", hex, note=f"objective {side}")
        for side, hex in live_objectives(context)
    )
    return [*terrain_pieces(context.state), *units, *flags]


def module_pieces(context: RuleContext) -> list[ScenePiece]:
    pieces = []
    for module in context.hooks.map_markers:
        for mark in module.map_markers(Position(context)):
            piece = marker(mark.sprite, mark.hex, note=mark.sprite)
            piece["id"] = module_id(mark.id or piece["id"])
            piece["layer"] = FLAT_LAYERS.get(mark.layer, MARKER_LAYER)
            if mark.label:
                piece["label"] = mark.label
            if mark.layer == "unit" and (unit := context.state.occupants.get(mark.hex)):
                piece["id"], piece["on"] = module_id(f"{mark.sprite} {unit.id}"), unit_id(unit)
            if mark.status:
                piece["status"] = mark.status
            pieces.append(piece)
    return pieces


def module_id(name: str) -> str:
    return f"+{name}"


def unit_id(unit: Piece) -> str:
    return f"u{unit.id}"


def unit_sprites(unit: Piece) -> list[str]:
    lives = f"lives {unit.lives}/{unit.figures.lives}"
    sprites = [f"token {unit.figures.label}", lives]
    return [*sprites, "elite"] if unit.elite else sprites


def face_down_piece(side: str, hex: str) -> ScenePiece:
    return {**marker(f"face down {side}", hex, note="face down"), "layer": UNIT_LAYER}


def unit_piece(unit: Piece) -> ScenePiece:
    if is_face_down(unit):
        return face_down_piece(unit.side, unit.hex)
    status = f"{unit.lives} of {counted(unit.figures.lives, 'life', 'lives')}"
    return {
        "id": unit_id(unit),
        "hex": unit.hex,
        "layer": UNIT_LAYER,
        "sprites": unit_sprites(unit),
        "note": f"unit {unit.figures.label}",
        "status": f"{status}, elite (+1 die)" if unit.elite else status,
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


def tile_sprites(tile: Tile) -> list[str]:
    """A tile by itself, off the map."""
    return [f"terrain {tile.kind}", *(f"ditch {side}" for side in tile.sides)]


def laid_tile(hex: str, tile: Tile, rubble: int = 0) -> Iterator[ScenePiece]:
    yield tile_piece(hex, tile.kind, tile.sides, rubble)
    if tile.added_kind:
        badge = [f"badge {tile.kind}"]
        yield {"id": f"badge {hex}", "hex": hex, "layer": BADGE_LAYER, "sprites": badge}
    if tile.sides:
        sides = [f"ditch {side}" for side in tile.sides]
        yield {"id": f"sides {hex}", "hex": hex, "layer": EDGE_LAYER, "sprites": sides}


def without_idle_badges(pieces: list[ScenePiece]) -> list[ScenePiece]:
    """For a still picture. The live board does the same as its units move."""
    occupied = {piece["hex"] for piece in pieces if piece["layer"] == UNIT_LAYER}
    return [piece for piece in pieces if piece["layer"] != BADGE_LAYER or piece["hex"] in occupied]


def laid_hedge(one: str, other: str) -> ScenePiece:
    return {**marker(f"hedge {direction_to(one, other)}", one), "layer": EDGE_LAYER}


def zones_of(state: State) -> dict[str, list[str]]:
    """The zone of each side that has yet to place a unit there."""
    return {side: list(zone) for side, zone in state.zones.items() if state.waiting(side)}


def terrain_pieces(state: State) -> Iterator[ScenePiece]:
    for hex, tile in state.grid.tiles.items():
        yield from laid_tile(hex, tile, rubble_on(state, hex))
    hedged: dict[str, list[str]] = {}
    for one, other in state.grid.hedges:
        hedged.setdefault(one, []).append(other)
        hedged.setdefault(other, []).append(one)
    for hex, others in hedged.items():
        yield {
            "id": f"hedge {hex}",
            "hex": hex,
            "layer": EDGE_LAYER,
            # Both hexes have a note about a hedge, but only one draws it.
            "sprites": [f"hedge {direction_to(hex, other)}" for other in others if hex < other],
            "note": "hedge",
            "status": f"towards {listing(others)}",
        }
