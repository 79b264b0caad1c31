"""Deployment zones: the edges of a map, and zones as a scenario writes them."""

from functools import lru_cache
from itertools import groupby

from bm_widget.core import checks
from bm_widget.core.hexes import HEX_NAME, coordinates
from bm_widget.core.maps import MAX_SIDE, Map, read_hex, rows_of
from bm_widget.core.words import find_name, squash

OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
EDGES = tuple(OPPOSITE)
DEPTH = 2  # How many hexes a zone along an edge reaches into the map.

Zone = tuple[str, ...]


@lru_cache(maxsize=32)
def edge_zone(map: Map, edge: str) -> Zone:
    rows = rows_of(map)
    if edge in ("north", "south"):
        strips = rows[:DEPTH] if edge == "north" else rows[-DEPTH:]
    else:
        # A longer row ends in half hexes, which are in the zone but do not count to its depth.
        depths = [DEPTH + (len(row) > len(rows[0])) for row in rows]
        strips = [
            row[:depth] if edge == "west" else row[-depth:]
            for row, depth in zip(rows, depths, strict=True)
        ]
    return tuple(hex for strip in strips for hex in strip)


def read_zone(given: object, map: Map) -> Zone:
    """The hexes of one or more parts: a hex, an edge, or a block such as "a1:e12"."""
    parts = checks.one_or_more(given)
    checks.whole_number(len(parts), "the number of parts in a zone", 0, MAX_SIDE**2)
    hexes: set[str] = set()
    for part in dict.fromkeys(checks.text(part, "a part of a zone") for part in parts):
        hexes.update(_read_part(part, map))
    return tuple(hex for hex in map if hex in hexes)


def runs_of(zone: Zone, map: Map) -> list[str]:
    """A zone as a run of hexes in each row: "a1:l1"."""
    hexes = set(zone)
    runs = (
        list(run)
        for row in rows_of(map)
        for inside, run in groupby(row, hexes.__contains__)
        if inside
    )
    return [":".join(dict.fromkeys((run[0], run[-1]))) for run in runs]


def _read_part(text: str, map: Map) -> Zone:
    if edge := find_name(text, EDGES):
        return edge_zone(map, edge)
    rows = rows_of(map)
    corners = [squash(corner) for corner in text.split(":")]
    if len(corners) > 2 or not all(_is_corner(rows, corner) for corner in corners):
        raise ValueError(
            f"{text!r} is not on this map, which runs from {rows[0][0]} to {rows[-1][-1]}. "
            "A zone lists hexes, blocks such as 'a1:e12' and edges such as 'north'."
        )
    if len(corners) == 1:
        return (read_hex(text, map),)
    (x1, row1), (x2, row2) = (coordinates(corner) for corner in corners)
    (left, right), (top, bottom) = sorted((x1 // 2, x2 // 2)), sorted((row1, row2))
    return tuple(hex for row in rows[top - 1 : bottom] for hex in row[left : right + 1])


def _is_corner(rows: list[list[str]], name: str) -> bool:
    """A block's corner may be in a column that only the longer rows have."""
    if not HEX_NAME.fullmatch(name):
        return False
    x, row = coordinates(name)
    return 1 <= row <= len(rows) and x // 2 < max(len(hexes) for hexes in rows)
