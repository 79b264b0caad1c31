"""Where the units of a study were destroyed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from bm_widget.core import checks
from bm_widget.core.hexes import reading_order
from bm_widget.core.optional import data_frame
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted, listing
from bm_widget.modules.registry import prepare
from bm_widget.rules.context import GameConfig

# From a battle, an amount for each hex, a heading and a legend to SVG. The ui layer draws it.
DrawHeatMap = Callable[[GameConfig, Mapping[str, float], str, str], str]


class Falls(Mapping[str, int]):
    """The units destroyed on each hex, over all the games. It displays as a map."""

    def __init__(
        self, falls: Counter[tuple[str, str]], games: int, config: GameConfig, draw: DrawHeatMap
    ) -> None:
        self._falls, self._games, self._config = falls, games, config
        self._draw = draw
        hexes = sorted({hex for _, hex in falls if hex}, key=reading_order)
        self._totals = {hex: sum(falls[side, hex] for side in SIDES) for hex in hexes}

    def of(self, side: str) -> "Falls":
        """Only that side's losses."""
        side = checks.one_of(side, SIDES, "side")
        own = Counter({place: count for place, count in self._falls.items() if place[0] == side})
        return Falls(own, self._games, self._config, self._draw)

    def __getitem__(self, hex: str) -> int:
        return self._totals[hex]

    def __iter__(self) -> Iterator[str]:
        return iter(self._totals)

    def __len__(self) -> int:
        return len(self._totals)

    def to_pandas(self) -> Any:
        """A row for each hex, and a column for each side's losses."""
        columns = {side: [self._falls[side, hex] for hex in self] for side in SIDES}
        return data_frame(columns, index=[*self]).rename_axis("hex")

    def to_svg(self) -> str:
        names = self._config.ruleset.sides
        sides = listing(names[s] for s in SIDES if any(s == side for side, _ in self._falls))
        return self._draw(
            self._config,
            {hex: 100 * count / self._games for hex, count in self.items()},
            f"Where {sides} units fell" if self else "No unit fell",
            f"Units destroyed on each hex in 100 games, from {self._games:,} played.",
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        from bm_widget.reports.markup import image_html

        return image_html(self.to_svg(), "A map of where units fell")

    def __reduce__(self) -> tuple[Any, ...]:
        """A `GameConfig` cannot be pickled, so it is made again from its parts."""
        config = self._config
        return _unpickle, (
            self._falls,
            self._games,
            self._draw,
            config.scenario,
            config.ruleset,
            config.modules,
            config.factories,
        )

    def __repr__(self) -> str:
        worst = listing(f"{hex} ({n:,})" for hex, n in Counter(self._totals).most_common(5))
        return f"<Falls in {counted(self._games, 'game')}, most on {worst}>"


def _unpickle(
    falls: Counter[tuple[str, str]], games: int, draw: DrawHeatMap, *config: Any
) -> Falls:
    return Falls(falls, games, prepare(*config), draw)
