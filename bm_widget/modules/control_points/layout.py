"""Where the points and the start zones lie."""

from bm_widget.kit import SIDES, Position, coordinates
from bm_widget.modules.control_points.state import Opening
from bm_widget.modules.places import (
    Point,
    bounds,
    by_nearness,
    middle,
    open_hexes,
    squared_distance,
)
from bm_widget.modules.siege.castle import GATES, Castle, castle_of

ZONE_SIZE = 8


def lay_out(view: Position, opening: Opening) -> tuple[tuple[str, ...], dict[str, list[str]]]:
    """The points, and the start zones, which never hold one."""
    castle = castle_of(view)
    passable = [hex for hex in open_hexes(view) if view.terrain_at(hex) not in GATES]
    zones = {side: _start_zone(view, side, opening, castle) for side in SIDES}
    taken = {*opening.points, *(hex for zone in zones.values() for hex in zone)}
    free = [hex for hex in passable if hex not in taken]
    if opening.points:
        # A named point moves only if the players have laid terrain on it.
        covered = [hex for hex in opening.points if hex not in passable]
        moved = dict(zip(covered, _nearest_each([*map(coordinates, covered)], free), strict=False))
        points = [moved.get(hex, hex) for hex in opening.points]
    else:
        points = _default_points(view, castle, passable, free)
    for side, zone in zones.items():
        # Units that wait must have somewhere to enter.
        if (clear := [hex for hex in zone if hex not in points]) or _is_deployed(view, side):
            zones[side] = clear
    return tuple(points), {side: zone for side, zone in zones.items() if zone}


def _is_deployed(view: Position, side: str) -> bool:
    return all(unit.hex for unit in view.living(side))


def _nearest_each(wanted: list[Point], legal: list[str]) -> list[str]:
    """The nearest legal hex to each wanted point, with no hex used twice."""
    found: list[str] = []
    for point in wanted:
        found += by_nearness(point, (hex for hex in legal if hex not in found))[:1]
    return found


def _default_points(
    view: Position, castle: Castle | None, passable: list[str], legal: list[str]
) -> list[str]:
    """One in the middle of the map or of the castle, and two pairs placed symmetrically."""
    (left, top), (right, bottom) = bounds(view.scenario.map)
    x, row = middle(view.scenario.map)
    pairs: list[Point] = []
    for way in (-1, 1):
        corner = x + way * (right - left) / 4, row - (bottom - top) / 8
        near_x, near_row = coordinates(by_nearness(corner, view.scenario.map)[0])
        pairs += (near_x, near_row), (2 * x - near_x, 2 * row - near_row)
    if castle is None:
        return _nearest_each([(x, row), *pairs], legal)
    courtyard = [hex for hex in castle.courtyard if hex in passable]
    outside = [hex for hex in legal if not castle.contains(hex)]
    return _nearest_each([middle(castle.courtyard)], courtyard) + _nearest_each(pairs, outside)


def _start_zone(view: Position, side: str, opening: Opening, castle: Castle | None) -> list[str]:
    area = view.zones.get(side, ())
    if side in opening.start_zones:
        return [*opening.start_zones[side]]
    if _is_deployed(view, side) or not area:
        return [unit.hex for unit in view.living(side) if unit.hex]
    if view.scenario.deployment == "entering":
        return [*area]
    if castle and castle.defender == side:
        return [hex for hex in castle.courtyard if view.admits(hex)] or [*area]
    usable = [
        hex
        for hex in area
        if hex not in opening.points and any(view.admits(hex, unit) for unit in view.living(side))
    ]
    (left, top), (right, bottom) = bounds(view.scenario.map)
    x, row = middle(view.scenario.map)
    edges = [(x, top), (x, bottom), (left, row), (right, row)]
    edge = min(edges, key=lambda point: squared_distance(point, middle(area)))
    nearest = by_nearness(edge, usable)[:ZONE_SIZE]
    return [hex for hex in area if hex in nearest] or [*area]
