"""A map with its tiles and hedges, and what they mean for walking."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from bm_widget.model.hexes import distance, neighbour
from bm_widget.model.maps import Map
from bm_widget.model.terrain import TERRAIN, Hedge, TerrainKind, Tile


class Ground:
    """Immutable, so that its tables of steps hold for good. Get one from `lay_ground`."""

    def __init__(self, map: Map, tiles: Mapping[str, Tile], hedges: tuple[Hedge, ...]) -> None:
        self.map = map
        self.tiles = tiles
        self.hedges = hedges
        self._hedged = _both_ways(hedges)
        self._fortified = _both_ways(
            (hex, beyond)
            for hex, tile in tiles.items()
            for side in tile.sides
            if (beyond := neighbour(hex, side))
        )
        self._steps: dict[tuple[str, str], tuple[str, ...]] = {}
        self._walks: dict[tuple[str, str, int], dict[str, int]] = {}

    def terrain(self, hex: str) -> str:
        tile = self.tiles.get(hex)
        return tile.kind if tile else self.map[hex]

    def rules(self, hex: str) -> TerrainKind:
        tile = self.tiles.get(hex)
        return tile.rules if tile else TERRAIN[self.map[hex]]

    def admits(self, unit_class: str, hex: str) -> bool:
        return unit_class in self.rules(hex).admits

    def hedged(self, origin: str, target: str) -> bool:
        return (origin, target) in self._hedged

    def fortified(self, origin: str, target: str) -> bool:
        """Whether a ditch's fortified side lies between the two hexes."""
        return (origin, target) in self._fortified

    def obstacle(self, unit_class: str, origin: str, target: str) -> str | None:
        """What stops a step between two neighbours: a kind of terrain, "hedge" or None."""
        if not self.admits(unit_class, target):
            return self.terrain(target)
        for hex, other in ((target, origin), (origin, target)):
            if (joins := self.rules(hex).joins) and self.terrain(other) not in joins:
                return self.terrain(hex)
        if self.hedged(origin, target):
            return "hedge"
        return "ditch" if self.fortified(origin, target) else None

    def steps(self, unit_class: str, origin: str) -> tuple[str, ...]:
        """The hexes that the terrain lets such a unit step to."""
        key = (unit_class, origin)
        if key not in self._steps:
            around = self.map.neighbours(origin)
            steps = [hex for hex in around if not self.obstacle(*key, hex)]
            steps += (
                far
                for bridge in around
                if self.terrain(origin) in (ends := self.rules(bridge).bridges)
                for far in self.map.neighbours(bridge)
                if far != origin and self.terrain(far) in ends and self.admits(unit_class, far)
            )
            self._steps[key] = tuple(dict.fromkeys(steps))
        return self._steps[key]

    def walks_to(self, unit_class: str, target: str, reach: int) -> Mapping[str, int]:
        """The steps from each hex to within `reach` of `target`, were no unit in the way."""
        key = (unit_class, target, reach)
        if key not in self._walks:
            queue = [
                hex
                for hex in self.map
                if distance(hex, target) <= reach and self.admits(unit_class, hex)
            ]
            walks = dict.fromkeys(queue, 0)
            for hex in queue:
                for step in self.steps(unit_class, hex):
                    if step not in walks:
                        walks[step] = walks[hex] + 1
                        queue.append(step)
            self._walks[key] = walks
        return self._walks[key]

    def with_tile(self, hex: str, tile: Tile) -> "Ground":
        return lay_ground(self.map, {**self.tiles, hex: tile}, self.hedges)

    def with_hedge(self, hedge: Hedge) -> "Ground":
        return lay_ground(self.map, self.tiles, sorted((*self.hedges, hedge)))

    def cleared(self, hex: str) -> "Ground":
        """The same ground without the tile on `hex`."""
        kept = {place: tile for place, tile in self.tiles.items() if place != hex}
        return lay_ground(self.map, kept, self.hedges)


def lay_ground(map: Map, tiles: Mapping[str, Tile], hedges: Iterable[Hedge]) -> Ground:
    """Equal grounds are one object, so that games on the same terrain share its tables."""
    return _shared_ground(map, tuple(sorted(tiles.items())), tuple(hedges))


@lru_cache(maxsize=32)
def _shared_ground(
    map: Map, tiles: tuple[tuple[str, Tile], ...], hedges: tuple[Hedge, ...]
) -> Ground:
    return Ground(map, dict(tiles), hedges)


def _both_ways(pairs: Iterable[Hedge]) -> frozenset[Hedge]:
    return frozenset(way for one, other in pairs for way in ((one, other), (other, one)))
