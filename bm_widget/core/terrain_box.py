"""The terrain in the box, and what is left of it once some has been laid."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import cycle, islice
from typing import NamedTuple

from bm_widget.core import checks
from bm_widget.core.hexes import DIRECTIONS
from bm_widget.core.matching import can_match
from bm_widget.core.package_data import read_packaged
from bm_widget.core.terrain import TerrainKind, Tile, tile_names, tile_of


class Box(NamedTuple):
    hedges: int
    tiles: tuple[tuple[str, ...], ...]  # For each tile, the terrain on each of its faces.
    ditches: tuple[int, ...]  # For each ditch, the number of its fortified sides.
    counted: Mapping[str, int]  # By kind of terrain: the tiles that show nothing else.
    added: Mapping[str, TerrainKind]

    def pieces(self) -> list[list[Tile]]:
        """Each different piece that a tile can show, as a list of the ways it can be rotated."""
        names = dict.fromkeys(face for faces in self.tiles for face in faces)
        tiles = [tile_of(name, self.added) for name in (*names, *self.counted)]
        plain = [[tile] for tile in tiles if not tile.terrain_kind.has_sides]
        fortified = [tile for tile in tiles if tile.terrain_kind.has_sides]
        sizes = dict.fromkeys(self.ditches)
        return plain + [_rotations(tile, size) for tile in fortified for size in sizes]

    def left(self, tile: Tile, laid: Sequence[Tile]) -> int:
        """How many more like `tile` could be laid, if the best tiles were used for those `laid`."""
        faces = [other.kind for other in laid if other.kind not in self.counted]
        if count := self.counted.get(tile.kind, 0):
            count -= sum(other.kind == tile.kind for other in laid)
        else:
            while can_match([*faces, *[tile.kind] * (count + 1)], self.tiles):
                count += 1
        if not tile.sides:
            return count
        alike = sum(len(other.sides) == len(tile.sides) for other in laid)
        return min(count, self.ditches.count(len(tile.sides)) - alike)


@cache
def _standard_box() -> Box:
    data = read_packaged("terrain")
    return Box(data["hedges"], tuple(map(tuple, data["tiles"])), tuple(data["ditches"]), {}, {})


def box_with(changes: Mapping[str, int], added: Mapping[str, TerrainKind]) -> Box:
    """The standard box and the `added` kinds that are in it, with some numbers changed."""
    hedges, tiles, ditches, *_ = _standard_box()
    counts = {name: kind.in_box for name, kind in added.items()} | dict(changes)
    return Box(
        counts.pop("hedge", hedges),
        tuple(tuple(face for face in faces if face not in counts) for faces in tiles),
        tuple(islice(cycle(ditches), counts.get("ditch") or len(ditches))),
        {name: count for name, count in counts.items() if count},
        added,
    )


def read_piece_name(value: object, added: Mapping[str, TerrainKind]) -> str:
    return checks.one_of(value, ["hedge", *tile_names(added)], "terrain")


def _rotations(tile: Tile, sides: int) -> list[Tile]:
    round_twice = [*DIRECTIONS] * 2
    runs = (round_twice[first : first + sides] for first in range(len(DIRECTIONS)))
    return [tile._replace(sides=tuple(way for way in DIRECTIONS if way in run)) for run in runs]
