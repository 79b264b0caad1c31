"""A breadth-first search over the hexes, which goes only as far as it is asked."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from threading import Lock
from typing import Any

from bm_widget.core.memo import Memo


class DistanceField(dict[str, Any]):
    """By hex: the number of steps to the nearest of the `goals`, or None if none can be reached.

    `exits` gives the hexes that are one step from each hex. Games on several threads may share one
    field, so it grows under a lock.
    """

    def __init__(self, exits: Mapping[str, tuple[str, ...]], goals: Iterable[str]) -> None:
        super().__init__(dict.fromkeys(goals, 0))
        self._exits = exits
        self._rings = [tuple(self)]
        self._lock = Lock()
        self.nearer: Mapping[str, list[str]] = Memo(self._nearer)
        """By hex: its exits that are a step nearer to a goal, in alphabetical order."""

    def __missing__(self, hex: str) -> int | None:
        while hex not in self and self._rings[-1]:
            self._add_ring()
        return self.get(hex)

    def ring(self, steps: int) -> tuple[str, ...]:
        """The hexes that are exactly that many steps away."""
        while len(self._rings) <= steps and self._rings[-1]:
            self._add_ring()
        return self._rings[steps] if steps < len(self._rings) else ()

    def outwards(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        for steps in count():
            if not (ring := self.ring(steps)):
                return
            yield steps, ring

    def _add_ring(self) -> None:
        with self._lock:
            onward = (step for hex in self._rings[-1] for step in self._exits[hex])
            ring = dict.fromkeys((hex for hex in onward if hex not in self), len(self._rings))
            self.update(ring)
            self._rings.append(tuple(ring))

    def _nearer(self, hex: str) -> list[str]:
        return sorted(step for step in self._exits[hex] if self[step] < self[hex])
