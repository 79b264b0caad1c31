"""How the Guards walk. The game and the odds both use `leg`, so they cannot disagree."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from bm_widget.kit import Chance, Distribution, Position, coordinates

D4, D6 = Chance("d4", (1, 2, 3, 4)), Chance("d6", (1, 2, 3, 4, 5, 6))
BEARINGS = {1: "north", 2: "east", 3: "south", 4: "west"}
LEGS = 2  # The straight moves in one walk.
_ROLLS = [(d4, d6) for d4 in D4.outcomes for d6 in D6.outcomes]


def leg(map: Any, start: str, d4: int, steps: int, heroes: Collection[str]) -> list[str]:
    """The hexes entered in one straight move, which stops at a hero and wraps round the map."""
    line = _line(map, start, d4 % 2 == 1)
    onward, index = (-1 if BEARINGS[d4] in ("north", "west") else 1), line.index(start)
    path = []
    for step in range(1, steps + 1):
        path.append(line[(index + onward * step) % len(line)])
        if path[-1] in heroes:
            break
    return path


def ends_of_walk(view: Position, start: str, heroes: Collection[str]) -> Distribution:
    map, ends = view.scenario.map, Counter[str]()
    for first in _ROLLS:
        corner = leg(map, start, *first, heroes)[-1]
        ends.update(
            corner if corner in heroes else leg(map, corner, *second, heroes)[-1]
            for second in _ROLLS
        )
    return Distribution(ends, "where the Guards stop")


@lru_cache(maxsize=256)
def crossing_chances(map: Iterable[str], start: str) -> Mapping[str, float]:
    """By hex, the chance that a walk which nobody stops enters it."""
    paths = (
        [*first, *leg(map, first[-1], *roll, ())]
        for first in (leg(map, start, *roll, ()) for roll in _ROLLS)
        for roll in _ROLLS
    )
    entered = Counter(hex for path in paths for hex in set(path))
    return {hex: count / len(_ROLLS) ** LEGS for hex, count in entered.items()}


@lru_cache(maxsize=1024)
def _line(map: Iterable[str], hex: str, vertical: bool) -> tuple[str, ...]:
    """The hex's column, by its letter, or else its row."""

    def key(name: str) -> int:
        x, row = coordinates(name)
        return x // 2 if vertical else row

    return tuple(other for other in map if key(other) == key(hex))
