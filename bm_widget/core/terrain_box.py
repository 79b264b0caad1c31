"""The terrain in the box, and what is left of it once some has been laid."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bm_widget.core.hexes import DIRECTIONS
from bm_widget.core.matching import can_match
from bm_widget.core.package_data import read_packaged
from bm_widget.core.terrain import Tile


class Box(NamedTuple):
    hedges: int
    tiles: tuple[tuple[str, ...], ...]  # The faces of each.
    ditches: tuple[int, ...]

    def pieces(self) -> list[list[Tile]]:
        """Each different piece that a tile can show, in each of the ways it can be turned."""
        kinds = dict.fromkeys(face for faces in self.tiles for face in faces if face != "ditch")
        return [*([Tile(kind)] for kind in kinds), *map(_turnings, dict.fromkeys(self.ditches))]

    def left(self, tile: Tile, laid: Sequence[Tile]) -> int:
        """How many more like `tile` could be laid. Which tile shows which face can be left open."""
        faces, count = [other.kind for other in laid], 0
        while can_match([*faces, *[tile.kind] * (count + 1)], self.tiles):
            count += 1
        if not tile.sides:
            return count
        alike = sum(len(other.sides) == len(tile.sides) for other in laid)
        return min(count, self.ditches.count(len(tile.sides)) - alike)


@cache
def box() -> Box:
    data = read_packaged("terrain")
    return Box(data["hedges"], tuple(map(tuple, data["tiles"])), tuple(data["ditches"]))


def _turnings(sides: int) -> list[Tile]:
    round_twice = [*DIRECTIONS] * 2
    runs = (round_twice[first : first + sides] for first in range(len(DIRECTIONS)))
    return [Tile("ditch", tuple(way for way in DIRECTIONS if way in run)) for run in runs]
