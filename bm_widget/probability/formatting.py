"""Chances and outcomes as they appear on a page."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import ceil
from typing import Any, NamedTuple

from bm_widget.probability.exact import Average, decimal, percent
from bm_widget.reports.blocks import Bars, Inline, Math, Series

LONGEST_FRACTION = 10**7
MOST_ROWS = 30
MOST_BARS = 60
NEGLIGIBLE = 1e-4


def fraction(value: Fraction) -> Inline:
    """The fraction, or its first digits if it is too long to read."""
    if value.denominator < LONGEST_FRACTION:
        return Math(str(value))
    return f"{float(value):.6g}…" if float(value) else "almost 0"


def chance(value: Fraction) -> Inline:
    if value.denominator == 1 or value.denominator >= LONGEST_FRACTION:
        return percent(value, 1)
    return fraction(value), f" ({percent(value, 1)})"


def number(value: Fraction) -> Inline:
    if value.denominator == 1 or value.denominator >= LONGEST_FRACTION:
        return fraction(value)
    return fraction(value), f" ({decimal(value, 3)})"


def short_decimals(values: Sequence[Fraction]) -> list[str]:
    """Labels for an axis, with the fewest decimal places, from two, that tell them apart."""
    for places in count(2):
        labels = [decimal(value, places).rstrip("0").removesuffix(".") for value in values]
        if len(set(labels)) == len(set(values)):
            break
    return labels


class Shares(NamedTuple):
    """The weight of each outcome in one series of bars."""

    name: str
    weights: Mapping[Any, int]
    estimate: bool = False


def series_of(name: str, shares: Sequence[Fraction], estimate: bool = False) -> Series:
    return Series(name, [*map(float, shares)], [*map(percent, shares)], estimate)


def bars(
    title: str,
    axis: str,
    outcomes: Sequence[Any],
    all_shares: Sequence[Shares],
    marked: Sequence[Any] = (),
    most: int = MOST_BARS,
) -> Bars:
    """A bar chart. With many outcomes, negligible tails are left out and neighbours share a bar."""
    totals = [sum(shares.weights.values()) for shares in all_shares]
    if len(outcomes) > MOST_ROWS and all_shares:
        heights = [
            max(s.weights.get(o, 0) / t for s, t in zip(all_shares, totals, strict=True))
            for o in outcomes
        ]
        least = NEGLIGIBLE * max(heights)
        seen = [index for index, height in enumerate(heights) if height >= least]
        if seen[-1] - seen[0] + 1 < len(outcomes):
            outcomes = outcomes[seen[0] : seen[-1] + 1]
            axis = f"{axis} (the thinnest tails are not drawn)"
    size = ceil(len(outcomes) / most)
    groups = [outcomes[start : start + size] for start in range(0, len(outcomes), size)]

    series = []
    for shares, total in zip(all_shares, totals, strict=True):
        parts = [
            Fraction(sum(shares.weights.get(outcome, 0) for outcome in group), total)
            for group in groups
        ]
        series.append(series_of(shares.name, parts, shares.estimate))
    has_averages = any(isinstance(outcome, Average) for outcome in outcomes)
    labels = short_decimals([*map(Fraction, outcomes)]) if has_averages else map(str, outcomes)
    label = dict(zip(outcomes, labels, strict=True))
    names = [label[g[0]] if len(g) == 1 else f"{label[g[0]]}-{label[g[-1]]}" for g in groups]
    wanted = set(marked)
    marked_groups = {index for index, group in enumerate(groups) if wanted.issuperset(group)}
    return Bars(title, axis, names, series, marked_groups)


def exact_bars(
    title: str, axis: str, weights: Mapping[Any, int], marked: Sequence[Any] = ()
) -> Bars:
    """The chart of one distribution."""
    return bars(title, axis, [*weights], [Shares("exact", weights)], marked)


def chance_bars(title: str, chances: Mapping[str, Fraction]) -> Bars:
    """The chart of some named events, whose chances need not add up to 1."""
    labels = [percent(value, 1) for value in chances.values()]
    return Bars(title, "", [*chances], [Series("exact", [*map(float, chances.values())], labels)])
