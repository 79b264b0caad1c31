"""Finding hexes by where they lie on the map, for a scenario that does not name them."""

from collections.abc import Iterable
from functools import lru_cache

from bm_widget.kit import Position, coordinates

Point = tuple[float, float]


def bounds(hexes: Iterable[str]) -> tuple[Point, Point]:
    xs, rows = zip(*map(coordinates, hexes), strict=True)
    return (min(xs), min(rows)), (max(xs), max(rows))


def middle(hexes: Iterable[str]) -> Point:
    (left, top), (right, bottom) = bounds(hexes)
    return (left + right) / 2, (top + bottom) / 2


def squared_distance(one: Point, other: Point) -> float:
    """A step of x is half a hex's width, and a row is √3 times that."""
    return (one[0] - other[0]) ** 2 + 3 * (one[1] - other[1]) ** 2


def by_nearness(point: Point, hexes: Iterable[str]) -> list[str]:
    """The hexes, nearest first. Ties go to the lowest row, and then to the first letter."""
    return [*_by_nearness(point, tuple(hexes))]


@lru_cache(maxsize=64)  # Every game of a study lays out the same places.
def _by_nearness(point: Point, hexes: tuple[str, ...]) -> list[str]:
    return sorted(
        hexes, key=lambda hex: (squared_distance(point, coordinates(hex)), coordinates(hex)[::-1])
    )


def open_hexes(view: Position) -> list[str]:
    """The hexes that every unit can enter."""
    return [hex for hex in view.scenario.map if view.admits(hex)]


def closed_hex_faults(view: Position, part: str, hexes: Iterable[str]) -> list[str]:
    """A message for each hex of that `part` of an opening which some unit cannot enter."""
    return [
        f"{part}, {hex}: Every unit must be able to enter it, and it is {view.terrain_at(hex)}."
        for hex in hexes
        if not view.admits(hex)
    ]
