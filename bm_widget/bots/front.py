"""Where the enemy stands. That seldom changes within a turn, so what follows from it is kept."""

from functools import lru_cache
from typing import NamedTuple

from bm_widget.model.ground import Ground
from bm_widget.model.maps import discs
from bm_widget.model.memo import Memo
from bm_widget.rules.terms import Goal


class Destination(NamedTuple):
    steps: int
    hex: str
    reach: int
    purpose: str
    errand: Goal | None = None


class Front:
    def __init__(self, ground: Ground, hexes: tuple[str, ...]) -> None:
        self._ground, self._order = ground, hexes
        self.hexes = frozenset(hexes)
        self.nearest = Memo(self._nearest)
        """By class of unit, hex and range: the enemy that it could attack soonest."""

    def is_within(self, reach: int, hex: str) -> bool:
        return not self.hexes.isdisjoint(discs(self._ground.map, reach)[hex])

    def _nearest(self, unit: tuple[str, str, int]) -> Destination | None:
        unit_class, hex, reach = unit
        horizons = _horizons(self._ground, unit_class, hex, reach)
        steps = 0
        while (in_range := horizons[steps]).isdisjoint(self.hexes):
            if not in_range:
                return None
            steps += 1
        return Destination(steps, next(filter(in_range.__contains__, self._order)), reach, "fight")


front_of = lru_cache(maxsize=8)(Front)


@lru_cache(maxsize=4096)
def _horizons(ground: Ground, unit_class: str, hex: str, reach: int) -> Memo[int, frozenset[str]]:
    """The hexes that are in range after each number of steps."""
    walks, around = ground.walks_to(unit_class, hex, 0), discs(ground.map, reach)
    return Memo(lambda steps: frozenset().union(*map(around.__getitem__, walks.ring(steps))))
