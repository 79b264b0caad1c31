"""The terrain in the box, and what is left of it once some has been laid."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bm_widget.core.hexes import DIRECTIONS
from bm_widget.core.matching import can_match
from bm_widget.core.package_data import read_packaged
from bm_widget.core.terrain import TERRAIN, Tile


class Box(NamedTuple):
    hedges: int
    tiles: tuple[tuple[str, ...], ...]  # For each tile, the terrain on each of its faces.
    ditches: tuple[int, ...]  # For each ditch, the number of its fortified sides.

    def pieces(self) -> list[list[Tile]]:
        """Each different piece that a tile can show, as a list of the ways it can be rotated."""
        names = dict.fromkeys(face for faces in self.tiles for face in faces)
        plain = [[Tile(name)] for name in names if not TERRAIN[name].has_sides]
        fortified = [name for name in names if TERRAIN[name].has_sides]
        sizes = dict.fromkeys(self.ditches)
        return plain + [_rotations(name, size) for name in fortified for size in sizes]

    def left(self, tile: Tile, laid: Sequence[Tile]) -> int:
        """How many more like `tile` could be laid, if the best tiles were used for those `laid`."""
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


def _rotations(name: str, sides: int) -> list[Tile]:
    round_twice = [*DIRECTIONS] * 2
    runs = (round_twice[first : first + sides] for first in range(len(DIRECTIONS)))
    return [Tile(name, tuple(way for way in DIRECTIONS if way in run)) for run in runs]
