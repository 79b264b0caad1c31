"""Lines of sight, from the centre of one hex to the centre of another."""

from functools import lru_cache

from bm_widget.kit import (
    DIRECTIONS,
    IllegalActionError,
    Piece,
    Position,
    coordinates,
    distance,
    listing,
    neighbour,
)
from bm_widget.modules.siege.castle import RAMPARTS, on_rampart

# With rows counted in threes, every corner of every hex has whole coordinates, so this is exact.
_CORNERS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


def sight_refusal(view: Position, shooter: Piece, target: Piece) -> IllegalActionError | None:
    """Why the shooter cannot see the target. A line between two hexes is blocked only by both."""
    over_heads = shooter.figures.traits.artillery or on_rampart(view, shooter)

    def blocker(hex: str) -> str:
        if hex not in view.scenario.map:
            return ""
        if (terrain := view.terrain_at(hex)) in (*RAMPARTS, "gate"):
            return f"the {terrain} on {hex}"
        unit = None if over_heads else view.unit_at(hex)
        return f"the {unit}" if unit else ""

    for hexes in crossings(shooter.hex, target.hex):
        if all(map(blocker, hexes)):
            blockers = listing(map(blocker, hexes))
            message = f"The line of sight to {target.hex} is blocked by {blockers}."
            return IllegalActionError("no_sight", message)
    return None


@lru_cache(maxsize=1 << 14)
def crossings(origin: str, target: str) -> tuple[tuple[str, ...], ...]:
    """Each hex that the line passes through, and each pair along whose common side it runs."""
    (x, y), (end_x, end_y) = _centre(origin), _centre(target)
    found: dict[object, list[str]] = {}
    for hex in _between(origin, target):
        corners = [(_centre(hex)[0] + across, _centre(hex)[1] + down) for across, down in _CORNERS]
        sides = [(end_x - x) * (cy - y) - (end_y - y) * (cx - x) for cx, cy in corners]
        if min(sides) < 0 < max(sides):
            found[hex] = [hex]
        elif sides.count(0) == 2:
            side = frozenset(c for c, offset in zip(corners, sides, strict=True) if not offset)
            found.setdefault(side, []).append(hex)
    # A side with only one hex is on the rim of the map, and nothing stands beyond it.
    return tuple(tuple(hexes) for key, hexes in found.items() if key in hexes or len(hexes) == 2)


def _centre(hex: str) -> tuple[int, int]:
    x, row = coordinates(hex)
    return x, 3 * row


def _between(origin: str, target: str) -> list[str]:
    """The hexes nearer to both ends than the ends are to each other, nearest the origin first."""
    span, hexes = distance(origin, target), {origin: None}
    queue = [origin]
    for hex in queue:
        for other in (neighbour(hex, way) for way in DIRECTIONS):
            if (
                other
                and other not in hexes
                and max(distance(other, origin), distance(other, target)) < span
            ):
                hexes[other] = None
                queue.append(other)
    return queue[1:]
