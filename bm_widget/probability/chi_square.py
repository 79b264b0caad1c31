"""Pearson's chi-square test of whether rolls follow a distribution, and its p-value."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import erfc, exp, inf, lgamma, log, sqrt
from random import Random
from typing import Any, NamedTuple

from bm_widget.core.optional import data_frame
from bm_widget.core.words import counted, listing
from bm_widget.probability.exact import percent
from bm_widget.probability.formatting import series_of
from bm_widget.reports.blocks import Bars, Estimated, Table, Text
from bm_widget.reports.page import Displayable, Page

MIN_EXPECTED = 5
# A cell that expects fewer than MIN_EXPECTED rolls is called thin. Thin cells are pooled only if
# together they expect no more than this share of the rolls.
MAX_POOLED = Fraction(1, 5)
# Pooling hides a difference if it takes the p-value from below the first to above the second.
STRONG_EVIDENCE, WEAK_EVIDENCE = 0.01, 0.05
# A simulation's work grows with the cells that get a roll.
MAX_CELLS_SIMULATED, FEW_CELLS = 2_000, 50
MAX_EXACT_STEPS = 300_000
# Equal statistics can differ in a float's last digits, and must still count as "at least".
_TIE = 1 - 1e-7


class Cell(NamedTuple):
    outcomes: tuple[Any, ...]
    observed: int
    expected: Fraction

    @property
    def term(self) -> Fraction:
        return (self.observed - self.expected) ** 2 / self.expected

    @property
    def float_term(self) -> float:
        """A roll of an all but impossible outcome can make the term too large for a float."""
        return float(self.term) if self.term < 1e300 else inf

    def joined(self, other: "Cell") -> "Cell":
        return Cell(
            self.outcomes + other.outcomes,
            self.observed + other.observed,
            self.expected + other.expected,
        )


@dataclass(frozen=True, repr=False)
class ChiSquare(Displayable):
    """Pearson's test. `cells` are what it compared, and `pooled` the outcomes that shared one.

    `method` says how the p-value was found: "approximate" (from the chi-square curve), "exact"
    or "simulated".
    """

    statistic: float
    df: int
    p_value: float
    cells: tuple[Cell, ...]
    _ordered: bool
    method: str = "approximate"
    _simulations: int = 0

    @property
    def pooled(self) -> list[tuple[Any, ...]]:
        return [cell.outcomes for cell in self.cells if len(cell.outcomes) > 1]

    def to_pandas(self) -> Any:
        rows = [
            (cell.outcomes, cell.observed, float(cell.expected), cell.float_term)
            for cell in self.cells
        ]
        return data_frame(rows, columns=["outcomes", "observed", "expected", "term"])

    def _name(self, outcomes: tuple[Any, ...]) -> str:
        if self._ordered and len(outcomes) > 2:
            return f"{outcomes[0]} to {outcomes[-1]}"
        return listing(map(str, outcomes), "or")

    def _notes(self) -> Iterator[str]:
        if self.pooled:
            pooled = listing(f"[{self._name(outcomes)}]" for outcomes in self.pooled)
            yield (
                f"Thin cells were pooled, so that each expects at least {MIN_EXPECTED} "
                f"rolls: {pooled}."
            )
        if self.method != "approximate":
            source = (
                "exact: it counts every way that the rolls could have fallen"
                if self.method == "exact"
                else f"simulated, from {self._simulations:,} fair samples of this size"
            )
            yield (
                f"Some cells expect fewer than {MIN_EXPECTED} rolls, and pooling them could hide "
                f"a difference. So no cells were pooled, and the p-value is {source}."
            )

    def _page(self) -> Page:
        names = [self._name(cell.outcomes) for cell in self.cells]
        size = sum(cell.observed for cell in self.cells)
        both = [
            series_of("exact", [cell.expected / size for cell in self.cells]),
            series_of("observed", [Fraction(cell.observed, size) for cell in self.cells], True),
        ]
        rows = [
            [name, f"{cell.observed:,}", _expected_label(cell), f"{cell.float_term:.3f}"]
            for name, cell in zip(names, self.cells, strict=True)
        ]
        # The tail can round to 0 or 1 as a float, though it is never certain.
        p_value = percent(Fraction(min(max(self.p_value, 1e-9), 1 - 1e-9)), 1)
        verdict = (
            f"Chi-square is {self.statistic:.2f} on {counted(self.df, 'degree')} of freedom. "
            "If the exact chances are right, the chance of a gap at least this large (the "
            "p-value) is ",
            p_value if self.method == "exact" else Estimated(p_value),
            ".",
        )
        return Page(
            "",
            [
                Bars("Each cell: its exact chance, and its share of the rolls", "", names, both),
                Table(["cell", "observed (O)", "expected (E)", "(O - E)² / E"], rows),
                *map(Text, self._notes()),
                Text(verdict),
            ],
        )


def _expected_label(cell: Cell) -> str:
    return format(float(cell.expected), ",.1f" if cell.expected >= 1 else ".2g")


def chi_square(
    counts: Mapping[Any, int], expected: Mapping[Any, Fraction], ordered: bool
) -> ChiSquare:
    cells = [Cell((outcome,), counts[outcome], expected[outcome]) for outcome in counts]
    if len(cells) < 2:
        raise ValueError("Only one outcome can happen here, so there is nothing to test.")
    rolls = sum(counts.values())
    thin = sum(cell.expected for cell in cells if cell.expected < MIN_EXPECTED)
    if not thin:
        return _approximate_test(cells, ordered)

    can_simulate = min(len(cells), rolls) <= MAX_CELLS_SIMULATED
    if thin > MAX_POOLED * rolls and can_simulate:
        return _unpooled_test(cells, ordered)
    # If the outcomes have no order, sorting makes the thin cells neighbours.
    groups = _pooled([*cells] if ordered else sorted(cells, key=lambda cell: -cell.expected))
    if len(groups) < 2:
        return _unpooled_test(cells, ordered)
    pooled = _approximate_test(groups, ordered)
    may_hide = approximate_p_value(_statistic(cells), pooled.df) < WEAK_EVIDENCE <= pooled.p_value
    if may_hide and can_simulate:
        unpooled = _unpooled_test(cells, ordered)
        if unpooled.p_value < STRONG_EVIDENCE:
            return unpooled
    return pooled


def _statistic(cells: list[Cell]) -> float:
    return sum(cell.float_term for cell in cells)


def _approximate_test(cells: list[Cell], ordered: bool) -> ChiSquare:
    statistic, df = _statistic(cells), len(cells) - 1
    return ChiSquare(statistic, df, approximate_p_value(statistic, df), tuple(cells), ordered)


def _unpooled_test(cells: list[Cell], ordered: bool) -> ChiSquare:
    test, rolls = _approximate_test(cells, ordered), sum(cell.observed for cell in cells)
    expected = [max(float(cell.expected), 1e-250) for cell in cells]  # Never 0, as a float can be.
    if (p_value := exact_p_value(test.statistic, expected, rolls)) is not None:
        return replace(test, p_value=p_value, method="exact")
    samples = 10_000 if len(cells) <= FEW_CELLS else 1_000
    p_value = simulated_p_value(test.statistic, expected, rolls, samples)
    return replace(test, p_value=p_value, method="simulated", _simulations=samples)


def _pooled(cells: list[Cell]) -> list[Cell]:
    """Join each thin cell to its thinner neighbour, the thinnest first."""
    sizes = [float(cell.expected) for cell in cells]
    while len(cells) > 1 and cells[thin := sizes.index(min(sizes))].expected < MIN_EXPECTED:
        neighbour = min(
            (at for at in (thin - 1, thin + 1) if 0 <= at < len(cells)), key=sizes.__getitem__
        )
        first = min(thin, neighbour)
        cells[first : first + 2] = [cells[first].joined(cells[first + 1])]
        sizes[first : first + 2] = [float(cells[first].expected)]
    return cells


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
