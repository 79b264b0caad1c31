"""Hex names and the geometry behind them.

A hex is named by its place in its row and the row's number. Hexes are pointy-topped, and odd rows
sit half a hex to the right. In `coordinates`, `x` counts half hexes, so that all rows share one
grid.
"""

import re
import sys
from functools import lru_cache

DIRECTIONS = {"e": (2, 0), "se": (1, 1), "sw": (-1, 1), "w": (-2, 0), "nw": (-1, -1), "ne": (1, -1)}
HEX_NAME = re.compile(r"([a-z]{1,2})([0-9]{1,3})")


def column_letters(column: int) -> str:
    """Columns run from a to z, then aa, ab and so on."""
    high, low = divmod(column, 26)
    return (chr(ord("a") + high - 1) if high else "") + chr(ord("a") + low)


def hex_name(column: int, row: int) -> str:
    """Interned, so that all the tables keyed by hex share one string for each."""
    return sys.intern(f"{column_letters(column)}{row}")


@lru_cache(maxsize=1 << 14)
def coordinates(name: str) -> tuple[int, int]:
    """The hex's `(x, row)`."""
    match = HEX_NAME.fullmatch(name)
    if match is None:
        raise ValueError(f"{name!r} is not the name of a hex, such as 'c7'.")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    row = int(match[2])
    return 2 * (column - 1) + row % 2, row


def reading_order(name: str) -> tuple[int, int]:
    x, row = coordinates(name)
    return row, x


def neighbour(name: str, direction: str) -> str | None:
    """The next hex that way, on a grid that has no eastern or southern edge."""
    x, row = coordinates(name)
    across, down = DIRECTIONS[direction]
    x, row = x + across, row + down
    return hex_name(x // 2, row) if x >= 0 and row >= 1 else None


def direction_to(origin: str, target: str) -> str | None:
    """The side of `origin` that `target` touches, if it does."""
    return next((way for way in DIRECTIONS if neighbour(origin, way) == target), None)


@lru_cache(maxsize=1 << 16)
def distance(origin: str, target: str) -> int:
    (x1, row1), (x2, row2) = coordinates(origin), coordinates(target)
    rows = abs(row1 - row2)
    return rows + max(0, (abs(x1 - x2) - rows) // 2)
