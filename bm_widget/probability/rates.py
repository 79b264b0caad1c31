"""A share of games, and the gap between two, each with its interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10, sqrt

from bm_widget.probability.exact import percent
from bm_widget.probability.inference import interval


@dataclass(frozen=True, repr=False)
class Rate:
    """An estimated `value`. The true one lies from `low` to `high`, with confidence `level`."""

    value: float
    low: float
    high: float
    level: float

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def _label(self, share: float) -> str:
        return percent(Fraction(share), 1)

    def __str__(self) -> str:
        return f"{self._label(self.value)} ({self._label(self.low)} to {self._label(self.high)})"

    def __repr__(self) -> str:
        return f"{str(self)[:-1]}, a {100 * self.level:g}% interval)"


@dataclass(frozen=True, repr=False)
class Difference(Rate):
    def _label(self, share: float) -> str:
        if 0 < abs(share) < 0.0005:  # Rounded, it would read as no change.
            return f"{share:+.{-floor(log10(abs(100 * share)))}%}"
        return f"{share:+.1%}"


def rate_of(wins: Sequence[bool], level: float) -> Rate:
    return Rate(sum(wins) / len(wins), *interval(sum(wins), len(wins), level), float(level))


def difference_of(
    first: Sequence[bool], second: Sequence[bool], paired: bool, level: float
) -> Difference:
    """Newcombe's interval, from the two Wilson intervals. It allows for correlated pairs."""
    before, after = rate_of(first, level), rate_of(second, level)
    correlation = _correlation(first, second) if paired else 0.0

    def margin(one: float, other: float) -> float:
        return sqrt(max(0.0, one * one - 2 * correlation * one * other + other * other))

    gap = after.value - before.value
    low = gap - margin(after.value - after.low, before.high - before.value)
    high = gap + margin(after.high - after.value, before.value - before.low)
    return Difference(gap, low, high, float(level))


def _correlation(first: Sequence[bool], second: Sequence[bool]) -> float:
    """Phi, with Newcombe's correction for continuity where it is positive."""
    games, ones, others = len(first), sum(first), sum(second)
    both = sum(one and other for one, other in zip(first, second, strict=True))
    variances = ones * (games - ones) * others * (games - others)
    covariance: float = games * both - ones * others
    if covariance > 0:
        covariance = max(0, covariance - games / 2)
    return covariance / sqrt(variances) if variances else 0.0
