"""Confidence intervals: for a share, the gap between two shares, a mean and a ratio of means."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10, sqrt
from numbers import Real

from bm_widget.core import checks
from bm_widget.probability.arguments import percent_hint
from bm_widget.probability.exact import percent
from bm_widget.probability.formatting import chance
from bm_widget.reports.blocks import Estimated, Interval, Text
from bm_widget.reports.page import Displayable, Page


class PointEstimate:
    """Stands for its `value` in `float()`, and in a format such as `f"{rate:.0%}"`."""

    value: float

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)


@dataclass(frozen=True, repr=False)
class Estimate(PointEstimate, Displayable):
    """A share of `successes` in `trials`, with an interval from `low` to `high`."""

    value: float
    low: float
    high: float
    level: float
    method: str
    successes: int
    trials: int
    exact: Fraction

    def _page(self) -> Page:
        share, ends = labels_of(self)
        line = (
            f"{self.successes:,} of {self.trials:,} rolls: ",
            share,
            f", with a {100 * self.level:g}% {self.method.title()} interval from {ends}. ",
            "The exact chance is ",
            chance(self.exact),
            ".",
        )
        chart = Interval(
            "The event's share of the rolls", self.low, self.value, self.high, float(self.exact)
        )
        return Page("", [chart, Text(line)])


def labels_of(found: Estimate) -> tuple[Estimated, str]:
    """The share, and its interval as "low to high"."""
    low, high = (percent(Fraction(end), 1) for end in (found.low, found.high))
    return Estimated(percent(Fraction(found.successes, found.trials), 1)), f"{low} to {high}"


def estimate(successes: int, trials: int, level: float, method: str, exact: Fraction) -> Estimate:
    method = checks.one_of(method, ("wilson", "wald"), "method")
    low, high = interval(successes, trials, level, method)
    return Estimate(successes / trials, low, high, float(level), method, successes, trials, exact)


def normal_quantile(level: float) -> float:
    """How many standard errors an interval at this level reaches on each side."""
    from statistics import NormalDist  # Slow to import.

    if not isinstance(level, Real) or not 0 < level < 1:
        hint = percent_hint(level)
        raise ValueError(f"The level lies between 0 and 1, and {level!r} does not.{hint}")
    return NormalDist().inv_cdf((1 + float(level)) / 2)


def interval(
    successes: int, trials: int, level: float, method: str = "wilson"
) -> tuple[float, float]:
    z, share = normal_quantile(level), successes / trials
    correction = z * z / trials if method == "wilson" else 0.0
    middle = (share + correction / 2) / (1 + correction)
    half = z * sqrt(share * (1 - share) / trials + correction / (4 * trials)) / (1 + correction)
    low = max(0.0, middle - half) if successes else 0.0
    high = min(1.0, middle + half) if successes < trials else 1.0
    return low, high


@dataclass(frozen=True, repr=False)
class Rate(PointEstimate):
    """An estimated `value`. The true one lies from `low` to `high`, with confidence `level`."""

    value: float
    low: float
    high: float
    level: float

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


def mean_interval(values: Sequence[float], level: float) -> tuple[float, float]:
    """Student's interval, for 20 values or more."""
    mean, half = sum(values) / len(values), sqrt(_spread(values, values, level))
    return mean - half, mean + half


def ratio_interval(
    tops: Sequence[float], bottoms: Sequence[float], level: float
) -> tuple[float, float, float] | None:
    """The ratio of the means of 20 or more pairs, and the two ends of Fieller's interval for it.

    That holds each r for which the mean of top − r × bottom could be 0. The result is None unless
    the bottoms' mean is clearly above 0, since the interval would then have no end.
    """
    top, bottom = sum(tops) / len(tops), sum(bottoms) / len(bottoms)
    # The ends solve a·r² − 2b·r + c = 0.
    a = bottom * bottom - _spread(bottoms, bottoms, level)
    b = top * bottom - _spread(tops, bottoms, level)
    c = top * top - _spread(tops, tops, level)
    if bottom <= 0 or a <= 0:
        return None
    root = sqrt(max(0.0, b * b - a * c))
    return top / bottom, (b - root) / a, (b + root) / a


def _spread(first: Sequence[float], second: Sequence[float], level: float) -> float:
    """The covariance of the two means, times the square of Student's t."""
    from statistics import covariance

    z, freedom = normal_quantile(level), len(first) - 1
    # Fisher's series. From 19 degrees of freedom it is within 0.002 of t, up to the 99% level.
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return t * t * covariance(first, second) / len(first)
