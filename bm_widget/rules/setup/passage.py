"""Whether terrain leaves the armies a way to each other."""

from collections import deque
from collections.abc import Collection, Mapping

from bm_widget.core.hexes import neighbour
from bm_widget.core.terrain import Hedge, Tile
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import CLASSES


def tile_divides(grid: TerrainGrid, tile: Tile, hex: str) -> bool:
    """Whether the tile would leave some class of unit no way between hexes that now have one."""
    fortified = [neighbour(hex, side) or "" for side in tile.sides]
    return _divides(grid, hex, fortified, tile.terrain_kind.admits)


def hedge_divides(grid: TerrainGrid, hedge: Hedge) -> bool:
    return _divides(grid, hedge[0], hedge[1:], CLASSES)


def _divides(grid: TerrainGrid, hex: str, fenced: Collection[str], admits: Collection[str]) -> bool:
    for unit_class in filter(lambda each: grid.admits(each, hex), CLASSES):
        exits = grid.exits[unit_class]
        if unit_class in admits:
            parted = [other for other in exits[hex] if other in fenced]
            ends = [hex, *parted]
        else:
            ends = parted = [*exits[hex]]
        if len(ends) > 1 and not _still_joined(exits, ends, hex, parted):
            return True
    return False


def _still_joined(
    exits: Mapping[str, tuple[str, ...]], ends: list[str], hex: str, parted: list[str]
) -> bool:
    """Whether the `ends` are joined with no step between `hex` and any of the `parted` hexes."""
    seen, queue, missing = {ends[0]}, deque(ends[:1]), set(ends[1:])
    while queue and missing:
        here = queue.popleft()
        barred = parted if here == hex else [hex] if here in parted else []
        onward = [other for other in exits[here] if other not in seen and other not in barred]
        seen.update(onward)
        queue.extend(onward)
        missing.difference_update(onward)
    return not missing
