"""Whether terrain leaves the armies a way to each other."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from bm_widget.core.distance_field import DistanceField
from bm_widget.core.hexes import neighbour, reading_order
from bm_widget.core.terrain import Hedge, Tile
from bm_widget.core.terrain_grid import TerrainGrid, build_grid
from bm_widget.core.units import CLASSES, SIDES, Mobility, SpecialMove, UnitKind
from bm_widget.core.words import listing
from bm_widget.core.zones import EDGES, runs_of
from bm_widget.rules.context import RuleContext
from bm_widget.rules.setup.space import Zones, buyers, for_sale, zones_from


def cut_off_faults(context: RuleContext) -> Iterator[str]:
    """The rules' terrain may not keep the armies apart. A module's moves might cross it."""
    if context.scenario.cards or context.scenario.played:
        return  # It is a battle under way, in which the last flier may have been destroyed.
    grid, kinds = context.state.grid, context.ruleset.terrain
    closed = {
        hex
        for hex, tile in grid.tiles.items()
        if tile.terrain_kind == kinds.get(tile.kind) and tile.terrain_kind.admits != CLASSES
    }
    if not closed or context.hooks.destinations:
        return
    others = {hex: tile for hex, tile in grid.tiles.items() if hex not in closed}
    without = build_grid(grid.map, others, grid.hedges)
    given = context.state.zones
    for zones in [given] if given else [zones_from(context, edge) for edge in EDGES]:
        if not _can_meet(context, grid, zones) and _can_meet(context, without, zones):
            hexes = runs_of(tuple(sorted(closed, key=reading_order)), grid.map)
            place = listing(hexes) if len(hexes) < 6 else f"{hexes[0]} and {len(hexes) - 1} more"
            names = listing(sorted({grid.terrain(hex) for hex in closed}))
            yield (
                f"terrain, {place}: The {names} cuts the armies off from each other. "
                "No unit can walk or fly to a hex beside an enemy."
            )
            return


def _can_meet(context: RuleContext, grid: TerrainGrid, zones: Zones) -> bool:
    ours, theirs = (_reachable(context, grid, side, zones) for side in SIDES)
    return any(not theirs.isdisjoint(grid.discs[1][hex]) for hex in ours)


def _reachable(context: RuleContext, grid: TerrainGrid, side: str, zones: Zones) -> set[str]:
    """Every hex that some unit of the side could come to stand on."""
    units = [(unit.figures, unit.hex) for unit in context.state.living() if unit.side == side]
    if side in buyers(context):
        units += ((kind, "") for kind in for_sale(context, side))
    starts: dict[Mobility, set[str]] = {}
    for kind, hex in units:
        hexes = [hex] if hex else zones.get(side, ())
        free = (each for each in hexes if grid.admits(kind.unit_class, each))
        starts.setdefault(_longest_move(context, kind), set()).update(free)
    fields = (DistanceField(grid.exits[mobility], hexes) for mobility, hexes in starts.items())
    return {hex for field in fields for _, ring in field.outwards() for hex in ring}


def _longest_move(context: RuleContext, kind: UnitKind) -> Mobility:
    """A longer move takes a flier over a wider gap, but takes a walker nowhere new."""
    if not kind.flying:
        return kind.unit_class
    cards = map(context.ruleset.card, context.ruleset.deck)
    moves = max((card.moves for card in cards if card.applies_to(kind)), default=1)
    return SpecialMove(kind.unit_class, moves * kind.move, flying=True)


def tile_divides(grid: TerrainGrid, tile: Tile, hex: str) -> bool:
    """Whether the tile would leave some class of unit no way between hexes that now have one."""
    fortified = [neighbour(hex, side) or "" for side in tile.sides]
    return _divides(grid, hex, fortified, tile.terrain_kind.admits)


def hedge_divides(grid: TerrainGrid, hedge: Hedge) -> bool:
    return _divides(grid, hedge[0], hedge[1:], CLASSES)


def _divides(grid: TerrainGrid, hex: str, fenced: Collection[str], admits: Collection[str]) -> bool:
    for unit_class, exits, is_bottleneck in _ways_out(grid, hex):
        if unit_class not in admits:
            if is_bottleneck:
                return True
        elif is_bottleneck or all(other in fenced for other in exits):
            parted = [other for other in exits if other in fenced]
            if not _still_joined(grid.exits[unit_class], [hex, *parted], hex, parted):
                return True
    return False


@lru_cache(maxsize=1 << 14)  # Every piece in the box is tried on every hex.
def _ways_out(grid: TerrainGrid, hex: str) -> list[tuple[str, list[str], bool]]:
    """For each class that can leave the hex: its exits, and whether only this hex joins them."""
    return [
        (name, ends, not _still_joined(grid.exits[name], ends, hex, ends))
        for name in grid.admitted[hex]
        if (ends := [*grid.exits[name][hex]])
    ]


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
