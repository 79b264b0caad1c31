"""Lines of sight, from the centre of one hex to the centre of another."""

from collections.abc import Callable
from functools import lru_cache

from bm_widget.core.errors import IllegalActionError
from bm_widget.core.hexes import DIRECTIONS, coordinates, distance, neighbour
from bm_widget.core.words import listing

# With rows counted in threes, every corner of every hex has whole coordinates, so this is exact.
_CORNERS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


def blocked_sight(
    origin: str, target: str, blocker: Callable[[str], str]
) -> IllegalActionError | None:
    """Why the target cannot be seen. `blocker` names what blocks sight on a hex, or gives "".

    A line that runs between two hexes is blocked only by both.
    """
    for hexes in crossings(origin, target):
        if all(map(blocker, hexes)):
            message = f"The line of sight to {target} is blocked by {listing(map(blocker, hexes))}."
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
