"""A map with its tiles and hedges, and where they let a unit move."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import lru_cache, partial
from itertools import permutations

from bm_widget.core.actions import Action, action
from bm_widget.core.distance_field import DistanceField
from bm_widget.core.hexes import neighbour, reading_order
from bm_widget.core.maps import Map, around_of, discs_of
from bm_widget.core.memo import Memo
from bm_widget.core.terrain import TERRAIN, Hedge, TerrainKind, Tile
from bm_widget.core.units import CLASSES, Mobility, Piece

MAX_CACHED_DISTANCES = 4_000_000
# In `exits` a longer move counts as this long, or a large map's table would take minutes to fill.
LONGEST_PLANNED_MOVE = 8


class TerrainGrid:
    """It never changes, so its tables of steps and distances stay valid. Use `build_grid`."""

    def __init__(self, map: Map, tiles: Mapping[str, Tile], hedges: tuple[Hedge, ...]) -> None:
        self.map = map
        self.tiles = tiles
        self.hedges = hedges
        self._hedged = {way for hedge in hedges for way in permutations(hedge)}
        self._fortified = {
            way: tile
            for hex, tile in tiles.items()
            for side in tile.sides
            if (beyond := neighbour(hex, side))
            for way in permutations((hex, beyond))
        }
        self.discs = discs_of(map)
        self.around = around_of(map)
        self.admitted = Memo[str, tuple[str, ...]](lambda hex: self.terrain_kind(hex).admits)
        """By hex: the classes of unit that may stand there."""
        self.has_bridges = any(tile.terrain_kind.bridges for tile in tiles.values())
        self.stopping = {hex for hex, tile in tiles.items() if tile.terrain_kind.stops}
        self.opaque = {hex for hex, tile in tiles.items() if tile.terrain_kind.blocks_sight}
        self.added_cover = {h: t.added_kind.cover for h, t in tiles.items() if t.added_kind}
        self.exits = Memo[Mobility, Memo[str, tuple[str, ...]]](self._exits_table)
        """By mobility and hex: where one move may end, if no unit is in the way."""
        self.move_actions = {name: Memo(partial(self._move_actions, name)) for name in CLASSES}
        """The same by class of unit, each hex with the action that takes that step."""
        self._fields: dict[tuple[Mobility, str, int], DistanceField] = {}

    def terrain(self, hex: str) -> str:
        """The name of the hex's terrain."""
        tile = self.tiles.get(hex)
        return tile.kind if tile else self.map[hex]

    def terrain_kind(self, hex: str) -> TerrainKind:
        tile = self.tiles.get(hex)
        return tile.terrain_kind if tile else TERRAIN[self.map[hex]]

    def admits(self, unit_class: str, hex: str) -> bool:
        return unit_class in self.admitted[hex]

    def hedged(self, origin: str, target: str) -> bool:
        return (origin, target) in self._hedged

    def fortification(self, origin: str, target: str) -> Tile | None:
        """The tile whose fortified side lies between the two hexes, if there is one."""
        return self._fortified.get((origin, target))

    def obstacle(self, unit_class: str, origin: str, target: str) -> str | None:
        """What stops a step between two neighbours: the name of a terrain, "hedge" or None."""
        if not self.admits(unit_class, target):
            return self.terrain(target)
        for hex, other in ((target, origin), (origin, target)):
            if (joins := self.terrain_kind(hex).joins) and self.terrain(other) not in joins:
                return self.terrain(hex)
        if self.hedged(origin, target):
            return "hedge"
        tile = self.fortification(origin, target)
        return tile.kind if tile else None

    def sight_blocker(self, hex: str) -> str:
        return f"the {self.terrain(hex)} on {hex}" if hex in self.opaque else ""

    def _exits_table(self, mobility: Mobility) -> Memo[str, tuple[str, ...]]:
        if isinstance(mobility, str):
            return Memo(partial(self._exits, mobility))
        unit_class, move, flying = mobility
        steps = min(move, LONGEST_PLANNED_MOVE)
        return Memo(lambda hex: tuple(self._search(unit_class, flying, hex, steps, (hex,))))

    def _exits(self, unit_class: str, origin: str) -> tuple[str, ...]:
        around = self.map.neighbours(origin)
        steps = [hex for hex in around if not self.obstacle(unit_class, origin, hex)]
        steps += (
            far
            for bridge in around
            if self.terrain(origin) in (ends := self.terrain_kind(bridge).bridges)
            for far in self.map.neighbours(bridge)
            if far != origin and self.terrain(far) in ends and self.admits(unit_class, far)
        )
        return tuple(dict.fromkeys(steps))

    def _move_actions(self, unit_class: str, origin: str) -> dict[str, Action]:
        return {hex: action("move", origin, hex) for hex in self.exits[unit_class][origin]}

    def routes(
        self,
        unit: Piece,
        steps: int,
        occupied: Container[str],
        stops: Callable[[Piece, str], bool] | None = None,
    ) -> dict[str, tuple[str, ...]]:
        """Each hex where a move of up to `steps` may end, with the hexes on a shortest route.

        A unit on the ground goes no further than terrain that ends a move, or a hex that `stops`
        it. A flier passes over everything, so only its last hex must be free and admit it.
        """
        kind, stops_unit = unit.figures, stops and partial(stops, unit)
        return self._search(kind.unit_class, kind.flying, unit.hex, steps, occupied, stops_unit)

    def _search(
        self,
        unit_class: str,
        flying: bool,
        start: str,
        steps: int,
        occupied: Container[str],
        stops: Callable[[str], bool] | None = None,
    ) -> dict[str, tuple[str, ...]]:
        exits = self.exits[unit_class]
        found: dict[str, tuple[str, ...]] = {}
        frontier = [start]
        for step in range(steps):
            reached = []
            for origin in frontier:
                onward = exits[origin]
                if flying:
                    onward += self.map.neighbours(origin)
                elif step and (origin in self.stopping or (stops and stops(origin))):
                    continue
                route = found[origin] if step else ()
                for hex in onward:
                    if hex not in found and (hex not in occupied or flying):
                        found[hex] = (*route, hex)
                        reached.append(hex)
            frontier = reached
        if not flying:
            return found
        free = (hex for hex in found if hex not in occupied)
        return {hex: found[hex] for hex in free if self.admits(unit_class, hex)}

    def distances_to(self, mobility: Mobility, target: str, reach: int) -> DistanceField:
        """The moves from each hex to within `reach` of `target`, ignoring units."""
        field = self._fields.get((mobility, target, reach))
        if field is None:
            if len(self._fields) * len(self.map) > MAX_CACHED_DISTANCES:
                self._fields = {}
            near = sorted(self.discs[reach][target], key=reading_order)
            unit_class = mobility if isinstance(mobility, str) else mobility.unit_class
            field = DistanceField(
                self.exits[mobility], (h for h in near if self.admits(unit_class, h))
            )
            self._fields[mobility, target, reach] = field
        return field

    def with_tile(self, hex: str, tile: Tile) -> "TerrainGrid":
        return build_grid(self.map, {**self.tiles, hex: tile}, self.hedges)

    def with_hedge(self, hedge: Hedge) -> "TerrainGrid":
        return build_grid(self.map, self.tiles, sorted((*self.hedges, hedge)))

    def cleared(self, hex: str) -> "TerrainGrid":
        """The same grid without the tile on `hex`."""
        kept = {place: tile for place, tile in self.tiles.items() if place != hex}
        return build_grid(self.map, kept, self.hedges)


def build_grid(map: Map, tiles: Mapping[str, Tile], hedges: Iterable[Hedge]) -> TerrainGrid:
    """Equal grids are one object, so that games on the same terrain share its tables."""
    return _shared_grid(map, tuple(sorted(tiles.items())), tuple(hedges))


@lru_cache(maxsize=32)
def _shared_grid(
    map: Map, tiles: tuple[tuple[str, Tile], ...], hedges: tuple[Hedge, ...]
) -> TerrainGrid:
    return TerrainGrid(map, dict(tiles), hedges)
