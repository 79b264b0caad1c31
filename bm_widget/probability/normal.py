"""A distribution beside the normal curve that has its mean and variance."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import erf, exp, pi, sqrt
from typing import TYPE_CHECKING

from bm_widget.core.words import counted
from bm_widget.probability import summaries
from bm_widget.probability.arguments import as_typed
from bm_widget.probability.exact import percent
from bm_widget.probability.formatting import (
    MOST_ROWS,
    NEGLIGIBLE,
    chance,
    series_of,
    short_decimals,
)
from bm_widget.probability.several import Weights, spacing
from bm_widget.reports.blocks import Bars, Block, Rows, Table, Text

if TYPE_CHECKING:
    from bm_widget.probability.distribution import Distribution

MOST_THIN_BARS = 120
CURVE_STEPS = 80


def beside_normal_curve(distribution: "Distribution", weights: Weights) -> Iterator[Block]:
    exact = {as_typed(outcome): weight for outcome, weight in weights.items()}
    mean, variance, total = distribution.mean(), distribution.var(), sum(weights.values())
    yield _chart(distribution.name, exact, mean, sqrt(variance))
    if len(weights) <= MOST_ROWS:
        yield from summaries.chances(distribution, weights)
    squares = [((k - mean) ** 2, weight) for k, weight in exact.items()]
    rows: Rows = []
    for reach in (1, 2, 3):
        bound = reach**2 * variance
        near = sum(weight for square, weight in squares if square <= bound)
        normal = percent(Fraction(erf(reach / sqrt(2))), 1)
        rows.append([counted(reach, "standard deviation"), chance(Fraction(near, total)), normal])
    yield Table(["no further from the mean than", "exact chance", "normal curve"], rows)
    yield Text(
        summaries.mean_and_variance(mean, variance), f", standard deviation {sqrt(variance):.4g}"
    )


def _chart(axis: str, weights: Weights, mean: Fraction, spread: float) -> Bars:
    """The bars are evenly spaced, even over outcomes that cannot happen, so that the curve fits."""
    gap, total = spacing(weights), sum(weights.values())
    seen, least = list(weights), NEGLIGIBLE * (max(weights.values()) / total)
    if len(seen) > MOST_ROWS:
        seen = [outcome for outcome, weight in weights.items() if weight / total >= least]
    low, high = seen[0], seen[-1]
    if (low, high) != (min(weights), max(weights)):
        axis += " (the thinnest tails are not drawn)"
    # An odd number of outcomes to a bar, so that one of them is at its centre.
    size = ((high - low) // gap // MOST_THIN_BARS + 1) | 1
    width = size * gap
    if size > 1:
        axis += f", in bars {float(width):.3g} wide"
    ways: Counter[int] = Counter()
    for outcome, weight in weights.items():
        ways[((outcome - low) // gap + size // 2) // size] += weight
    places = range(((high - low) // gap + size // 2) // size + 1)
    centres = [low + place * width for place in places]

    def height(place: float) -> float:
        distance = (float(low - mean) + place * float(width)) / spread
        return float(width) * exp(-(distance**2) / 2) / (spread * sqrt(2 * pi))

    across = (len(places) * step / CURVE_STEPS - 0.5 for step in range(CURVE_STEPS + 1))
    curve = [(place, height(place)) for place in across]
    series = series_of("exact", [Fraction(ways[place], total) for place in places])
    title = "The exact chances, and the normal curve"
    return Bars(title, axis, short_decimals(centres), [series], normal_curve=curve)
