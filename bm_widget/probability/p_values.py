"""The chance that fair rolls give a chi-square statistic at least as large as the one seen."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import erfc, exp, inf, lgamma, log, sqrt
from random import Random

MAX_EXACT_STEPS = 300_000
# Equal statistics can differ in a float's last digits, and must still count as "at least".
_TIE = 1 - 1e-7


def approximate_p_value(statistic: float, df: int) -> float:
    """The chi-square curve's tail, which for whole degrees of freedom is a finite sum."""
    half = statistic / 2
    if half in (0, inf):
        return 1.0 if half == 0 else 0.0
    powers = (step + df % 2 / 2 for step in range(df // 2))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (erfc(sqrt(half)) if df % 2 else 0.0))


def exact_p_value(statistic: float, expected: Sequence[float], rolls: int) -> float | None:
    """Shares the rolls among the cells in every possible way. None if there are too many ways."""
    cells = sorted(expected)
    still_expected = [*accumulate(reversed(cells))][-2::-1]
    # The chance of each (rolls left, statistic so far) that may yet end below `statistic`.
    undecided = {(rolls, 0.0): 1.0}
    p_value, steps = 0.0, 0
    for cell, rest in zip(cells[:-1], still_expected, strict=True):
        steps += sum(left + 1 for left, _ in undecided)
        if steps > MAX_EXACT_STEPS:
            return None
        following: defaultdict[tuple[int, float], float] = defaultdict(float)
        for (left, so_far), chance in undecided.items():
            for count in range(left + 1):
                reached = chance * _binomial_pmf(count, left, cell / (cell + rest))
                total = so_far + _term(count, cell)
                # The other cells add least when they share their rolls in proportion.
                if total + _term(left - count, rest) >= statistic * _TIE:
                    p_value += reached
                else:
                    following[left - count, round(total, 11)] += reached
        undecided = following
    return min(1.0, p_value)


def simulated_p_value(
    statistic: float, expected: Sequence[float], rolls: int, samples: int
) -> float:
    """From `samples` fair samples, and the one seen. The same rolls always get the same result."""
    random, cells = Random(0), sorted(expected)
    before = [0.0, *accumulate(cells)]

    def fair_statistic(start: int, stop: int, count: int) -> float:
        """Shares `count` rolls between the two halves of these cells, and so on down."""
        span = before[stop] - before[start]
        if count == 0 or stop - start == 1:
            return _term(count, span)
        middle = (start + stop) // 2
        first = _binomial_variate(random, count, (before[middle] - before[start]) / span)
        return fair_statistic(start, middle, first) + fair_statistic(middle, stop, count - first)

    as_large = sum(fair_statistic(0, len(cells), rolls) >= statistic * _TIE for _ in range(samples))
    return (as_large + 1) / (samples + 1)


def _term(count: int, expected: float) -> float:
    return (count - expected) ** 2 / expected


def _binomial_pmf(count: int, trials: int, chance: float) -> float:
    ways = lgamma(trials + 1) - lgamma(count + 1) - lgamma(trials - count + 1)
    return exp(ways + count * log(chance) + (trials - count) * log(1 - chance))


def _binomial_variate(random: Random, trials: int, chance: float) -> int:
    """How many of `trials` uniform numbers fall below `chance`, found by drawing their median.

    Python has `binomialvariate` only from 3.12.
    """
    if trials < 30:
        return sum(random.random() < chance for _ in range(trials))
    rank = (trials + 1) // 2
    median = random.betavariate(rank, trials + 1 - rank)
    if median >= chance:
        return _binomial_variate(random, rank - 1, chance / median)
    return rank + _binomial_variate(random, trials - rank, (chance - median) / (1 - median))
