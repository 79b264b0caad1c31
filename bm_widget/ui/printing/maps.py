"""The map: small, with the set-up; and at full size, over pages that are cut and joined."""

from collections.abc import Collection, Iterable, Iterator
from math import ceil

from bm_widget.reports.markup import Shape, element
from bm_widget.ui.printing.battle import PrintedBattle
from bm_widget.ui.printing.layout import PAGE_WIDTH, SCALE, drawing
from bm_widget.ui.protocol.scenes import ScenePiece
from bm_widget.ui.scene.map_art import hex_names, landscape
from bm_widget.ui.scene.pieces import (
    TERRAIN_LAYER,
    UNIT_LAYER,
    module_pieces,
    pieces_of,
    without_idle_badges,
)
from bm_widget.ui.scene.shapes import RADIUS, centre, corners, group, placed, shape
from bm_widget.ui.scene.svg import stacked

SET_UP_HEIGHT = 125
# In millimetres: the margins that are cut off, and the strip that the next page is glued onto.
LEFT, TOP, OVERLAP = 4, 10, 8


def zone_mark(side: str) -> Shape:
    """The outline of that side's tokens."""
    if side == "imperial":
        return shape("circle", "zone-mark side-imperial", r=13)
    return shape("rect", "zone-mark side-chaos", x=-12, y=-12, width=24, height=24, rx=4)


def set_up_map(battle: PrintedBattle) -> Shape:
    width, height = battle.sheet["width"], battle.sheet["height"]
    scale = min(PAGE_WIDTH / width, SET_UP_HEIGHT / height, SCALE / 2)
    pieces = [*pieces_of(battle.context), *module_pieces(battle.context)]
    art = _art(battle, pieces, dict.fromkeys(battle.scenario.map))
    return drawing(width * scale, height * scale, (0, 0, width, height), art)


def map_pages(battle: PrintedBattle, page_height: float) -> list[Shape]:
    """The pages lie upright or on their sides, whichever needs fewer."""
    whole = battle.sheet["width"] * SCALE, battle.sheet["height"] * SCALE
    tilings = [Tiling(whole, PAGE_WIDTH, page_height), Tiling(whole, page_height, PAGE_WIDTH)]
    tiling, pieces = min(tilings, key=lambda each: each.count), _fixed_pieces(battle)
    pages = []
    for row in range(tiling.rows):
        for column in range(tiling.columns):
            view = tiling.view(column, row)
            hexes = dict.fromkeys(_hexes_in(battle, *view))
            shapes = group(*tiling.page(column, row, _art(battle, pieces, hexes)))
            if tiling is tilings[1]:
                shapes = group(shapes, transform=f"translate({PAGE_WIDTH}) rotate(90)")
            page = drawing(PAGE_WIDTH, page_height, (0, 0, PAGE_WIDTH, page_height), shapes)
            pages.append(shape("section", "page map", page))
    return pages


def _fixed_pieces(battle: PrintedBattle) -> list[ScenePiece]:
    """Whatever never moves is printed on the map."""
    own = [piece for piece in pieces_of(battle.context) if piece["layer"] != UNIT_LAYER]
    flat = [piece for piece in module_pieces(battle.context) if piece["layer"] < UNIT_LAYER]
    return own + flat


def _hexes_in(
    battle: PrintedBattle, left: float, top: float, width: float, height: float
) -> Iterator[str]:
    reach = 1.5 * RADIUS  # Some art spills over its hex.
    for hex, (x, y, _) in battle.sheet["hexes"].items():
        if top - reach < y < top + height + reach and left - reach < x < left + width + reach:
            yield hex


def _art(battle: PrintedBattle, pieces: Iterable[ScenePiece], hexes: Collection[str]) -> Shape:
    zones = (
        placed(centre(hex), zone_mark(side))
        for side, zone in battle.state.zones.items()
        for hex in zone
        if hex in hexes
    )
    shown = without_idle_badges([piece for piece in pieces if piece["hex"] in hexes])
    tiles = [piece for piece in shown if piece["layer"] == TERRAIN_LAYER]
    # Tiles are faded to save ink, so what they cover is blanked out.
    blanks = (shape("polygon", points=corners(centre(t["hex"]), 28), fill="#fff") for t in tiles)
    above = (piece for piece in shown if piece["layer"] != TERRAIN_LAYER)
    return group(
        landscape(battle.scenario.map, hexes),
        *blanks,
        group(*stacked(tiles, []), style="tiles"),
        *stacked(above, [hex_names(hexes), *zones]),
    )


class Tiling:
    """A map of the size `whole`, on pages of one size. Each page overlaps the next by a strip."""

    def __init__(self, whole: tuple[float, float], width: float, height: float) -> None:
        self.whole = whole
        self.step = width - LEFT - OVERLAP, height - TOP - OVERLAP
        self.columns, self.rows = (
            max(1, ceil((length - OVERLAP) / step))
            for length, step in zip(whole, self.step, strict=True)
        )
        self.count = self.columns * self.rows

    def view(self, column: int, row: int) -> tuple[float, ...]:
        """The left, top, width and height of a page's part of the map, in the board's units."""
        left, top = column * self.step[0], row * self.step[1]
        width = min(self.step[0] + OVERLAP, self.whole[0] - left)
        height = min(self.step[1] + OVERLAP, self.whole[1] - top)
        return tuple(length / SCALE for length in (left, top, width, height))

    def page(self, column: int, row: int, art: Shape) -> Iterator[Shape]:
        view, number = self.view(column, row), row * self.columns + column + 1
        width, height = view[2] * SCALE, view[3] * SCALE
        heading = f"Map {number} of {self.count}: row {row + 1}, column {column + 1}."
        if row or column:
            heading += " Cut along the solid line, and glue onto the strip with this number."
        yield shape("text", "map-heading", heading, x=LEFT, y=4.5)
        box = " ".join(f"{length:.2f}" for length in view)
        marks = [element("svg", art, width=width, height=height, viewBox=box)]
        # A mark for a side border is that for a top or bottom one, turned.
        if row:
            marks.append(_cut(width))
        if column:
            marks.append(group(_cut(height), transform=f"translate(0 {height:g}) rotate(-90)"))
        if row + 1 < self.rows:
            below = f"translate(0 {self.step[1]})"
            marks.append(group(_strip(width, number + self.columns), transform=below))
        if column + 1 < self.columns:
            beside = f"translate({self.step[0]} {height:g}) rotate(-90)"
            marks.append(group(_strip(height, number + 1), transform=beside))
        yield placed((LEFT, TOP), *marks)


def _cut(length: float) -> Shape:
    return group(shape("path", "cut-line", d=f"M0,0H{length:g}"), _join_marks(length))


def _strip(length: float, neighbour: int) -> Shape:
    return group(
        shape("rect", "strip", width=length, height=OVERLAP),
        shape("path", "join-line", d=f"M0,0H{length:g}"),
        shape("text", "strip-text", f"Glue map {neighbour} here", x=length / 2, y=5.5),
        _join_marks(length),
    )


def _join_marks(length: float) -> Shape:
    """Diamonds that a join halves. Both pages have them whole."""
    diamonds = (f"M{length * part:g},-2.5l2.5,2.5l-2.5,2.5l-2.5,-2.5zv5" for part in (0.15, 0.85))
    return shape("path", "join-mark", d="".join(diamonds))
