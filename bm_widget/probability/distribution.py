"""An exact distribution over whole numbers."""

from collections.abc import Callable, Mapping
from typing import Any

from bm_widget.model.listings import data_frame
from bm_widget.probability.exact import Exact, percent


class Distribution:
    """Whole-number outcomes, each with a whole-number weight."""

    def __init__(self, weights: Mapping[int, int]) -> None:
        self._weights = {
            outcome: weights[outcome] for outcome in sorted(weights) if weights[outcome]
        }
        self._total = sum(self._weights.values())

    @property
    def outcomes(self) -> tuple[int, ...]:
        """The outcomes that can happen, lowest first."""
        return tuple(self._weights)

    def pmf(self, outcome: int) -> Exact:
        """The chance of exactly `outcome`."""
        return self._chance(lambda value: value == outcome)

    def cdf(self, outcome: int) -> Exact:
        """The chance of at most `outcome`."""
        return self._chance(lambda value: value <= outcome)

    def sf(self, outcome: int) -> Exact:
        """The chance of more than `outcome`."""
        return self._chance(lambda value: value > outcome)

    def at_least(self, outcome: int) -> Exact:
        return self._chance(lambda value: value >= outcome)

    def mean(self) -> Exact:
        return Exact(sum(value * weight for value, weight in self._weights.items()), self._total)

    def map(self, function: Callable[[int], int]) -> "Distribution":
        """The distribution of `function(outcome)`."""
        weights: dict[int, int] = {}
        for value, weight in self._weights.items():
            result = function(value)
            weights[result] = weights.get(result, 0) + weight
        return Distribution(weights)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each outcome."""
        return data_frame(
            [
                {"outcome": value, "exact": self.pmf(value), "probability": float(self.pmf(value))}
                for value in self._weights
            ]
        )

    def _chance(self, event: Callable[[int], bool]) -> Exact:
        return Exact(
            sum(weight for value, weight in self._weights.items() if event(value)), self._total
        )

    def __repr__(self) -> str:
        return "\n".join(
            f"{value:>3}  {percent(self.pmf(value), 1):>6}  {self.pmf(value)}"
            for value in self._weights
        )
