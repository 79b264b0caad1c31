"""Where the points and the start zones lie."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from bm_widget.kit import SIDES, Hex, Hexes, Position, Side, coordinates
from bm_widget.modules.places import Point, bounds, by_nearness, gap, middle, open_hexes
from bm_widget.modules.siege.castle import GATES, Castle, castle_of

ZONE_SIZE = 8


class Opening(NamedTuple):
    points: tuple[Hex, ...] = ()
    owners: Mapping[Hex, Side] = MappingProxyType({})
    start_zones: Mapping[Side, Hexes] = MappingProxyType({})


def lay_out(view: Position, opening: Opening) -> tuple[tuple[str, ...], dict[str, list[str]]]:
    """The points, and the start zones, which never hold one."""
    castle, ground = (
        castle_of(view),
        [h for h in open_hexes(view) if view.terrain_at(h) not in GATES],
    )
    # A named point moves only if the players have laid terrain on it.
    points = _nearest_each([coordinates(hex) for hex in opening.points], ground)
    zones = {side: _start_zone(view, side, opening, castle, points) for side in SIDES}
    if not opening.points:
        points = _default_points(view, castle, ground, zones)
    return tuple(points), {
        side: [hex for hex in zone if hex not in points] or zone for side, zone in zones.items()
    }


def _nearest_each(wanted: list[Point], legal: list[str]) -> list[str]:
    found: list[str] = []
    for point in wanted:
        found += by_nearness(point, (hex for hex in legal if hex not in found))[:1]
    return found


def _default_points(
    view: Position, castle: Castle | None, ground: list[str], zones: Mapping[str, list[str]]
) -> list[str]:
    legal = [hex for hex in ground if not any(hex in zone for zone in zones.values())]
    (left, top), (right, bottom) = bounds(view.scenario.map)
    centre = _nearest_each([middle(view.scenario.map)], legal)
    x, row = coordinates(centre[0]) if centre else (left, top)
    across, down = (right - left) / 4, (bottom - top) / 6
    pairs = [(x + i * across, row + j * down) for i, j in ((-1, -1), (1, 1), (1, -1), (-1, 1))]
    if castle is None:
        return _nearest_each([(x, row), *pairs], legal)
    court = [hex for hex in castle.courtyard if hex in ground]
    outside = [hex for hex in legal if not castle.holds(hex)]
    return _nearest_each([middle(castle.courtyard)], court) + _nearest_each(pairs, outside)


def _start_zone(
    view: Position, side: str, opening: Opening, castle: Castle | None, points: list[str]
) -> list[str]:
    area = view.zones.get(side, ())
    if side in opening.start_zones:
        return [*opening.start_zones[side]]
    if all(unit.hex for unit in view.living(side)):
        return [unit.hex for unit in view.living(side)]
    if view.scenario.deployment == "entering":
        return [*area]
    if castle and castle.defender == side:
        return [hex for hex in castle.courtyard if view.admits(hex)] or [*area]
    usable = [
        hex
        for hex in area
        if hex not in points and any(view.admits(hex, unit) for unit in view.living(side))
    ]
    (left, top), (right, bottom) = bounds(view.scenario.map)
    x, row = middle(view.scenario.map)
    edges = [(x, top), (x, bottom), (left, row), (right, row)]
    edge = min(edges, key=lambda point: gap(point, middle(area)))
    nearest = by_nearness(edge, usable)[:ZONE_SIZE]
    return [hex for hex in area if hex in nearest] or [*area]
