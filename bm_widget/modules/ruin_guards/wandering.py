"""How the Guards walk. The game and the odds both use `leg`, so they cannot disagree."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from bm_widget.kit import Chance, Distribution, Position, coordinates

D4, D6 = Chance("d4", (1, 2, 3, 4)), Chance("d6", (1, 2, 3, 4, 5, 6))
BEARINGS = {1: "north", 2: "east", 3: "south", 4: "west"}
LEGS = 2  # The straight moves in one walk.


def leg(view: Position, start: str, d4: int, steps: int, heroes: Collection[str]) -> list[str]:
    """The hexes entered in one straight move, which stops at a hero and wraps round the map."""
    line = _line(view.scenario.map, start, d4 % 2 == 1)
    onward, index = (-1 if BEARINGS[d4] in ("north", "west") else 1), line.index(start)
    path = []
    for step in range(1, steps + 1):
        path.append(line[(index + onward * step) % len(line)])
        if path[-1] in heroes:
            break
    return path


def ends_of_walk(view: Position, start: str, heroes: Collection[str]) -> Distribution:
    rolls = [(d4, d6) for d4 in D4.outcomes for d6 in D6.outcomes]
    ends: Counter[str] = Counter()
    for first in rolls:
        corner = leg(view, start, *first, heroes)[-1]
        ends.update(
            corner if corner in heroes else leg(view, corner, *second, heroes)[-1]
            for second in rolls
        )
    return Distribution(ends, "where the Guards stop")


@lru_cache(maxsize=1024)
def _line(map: Iterable[str], hex: str, vertical: bool) -> tuple[str, ...]:
    """The hex's column, by its letter, or else its row."""

    def key(name: str) -> int:
        x, row = coordinates(name)
        return x // 2 if vertical else row

    return tuple(other for other in map if key(other) == key(hex))
