"""What a sample says: an interval for a chance, and a test of a whole distribution."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import erfc, exp, lgamma, log, sqrt
from numbers import Real
from typing import Any, NamedTuple

from bm_widget.model import checks
from bm_widget.model.optional import data_frame
from bm_widget.model.words import listing
from bm_widget.pages.blocks import Bars, Estimated, Interval, Series, Table, Text
from bm_widget.pages.page import Page, Shown
from bm_widget.probability.exact import percent
from bm_widget.probability.wording import chance

LEAST_EXPECTED = 5


@dataclass(frozen=True, repr=False)
class Estimate(Shown):
    """A share of `successes` in `trials`, with an interval from `low` to `high`."""

    value: float
    low: float
    high: float
    level: float
    method: str
    successes: int
    trials: int
    exact: Fraction

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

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


def interval(
    successes: int, trials: int, level: float, method: str = "wilson"
) -> tuple[float, float]:
    from statistics import NormalDist  # Slow to import.

    if not isinstance(level, Real) or not 0 < level < 1:
        guess = (
            f" Did you mean {level / 100:g}?" if isinstance(level, Real) and 1 < level < 100 else ""
        )
        raise ValueError(f"The level lies between 0 and 1, and {level!r} does not.{guess}")
    z, share = NormalDist().inv_cdf((1 + float(level)) / 2), successes / trials
    pull = z * z / trials if method == "wilson" else 0.0
    middle = (share + pull / 2) / (1 + pull)
    half = z * sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    low = max(0.0, middle - half) if successes else 0.0
    high = min(1.0, middle + half) if successes < trials else 1.0
    return low, high


class Cell(NamedTuple):
    outcomes: tuple[Any, ...]
    observed: int
    expected: Fraction

    @property
    def term(self) -> Fraction:
        return (self.observed - self.expected) ** 2 / self.expected

    def joined(self, other: "Cell") -> "Cell":
        return Cell(
            self.outcomes + other.outcomes,
            self.observed + other.observed,
            self.expected + other.expected,
        )


@dataclass(frozen=True, repr=False)
class ChiSquare(Shown):
    """Pearson's test. `cells` are what it compared, and `pooled` the outcomes that shared one."""

    statistic: float
    df: int
    p_value: float
    cells: tuple[Cell, ...]
    _ordered: bool

    @property
    def pooled(self) -> list[tuple[Any, ...]]:
        return [cell.outcomes for cell in self.cells if len(cell.outcomes) > 1]

    def to_pandas(self) -> Any:
        rows = [
            (cell.outcomes, cell.observed, float(cell.expected), float(cell.term))
            for cell in self.cells
        ]
        return data_frame(rows, columns=["outcomes", "observed", "expected", "term"])

    def _name(self, outcomes: tuple[Any, ...]) -> str:
        if self._ordered and len(outcomes) > 2:
            return f"{outcomes[0]} to {outcomes[-1]}"
        return listing(map(str, outcomes), "or")

    def _page(self) -> Page:
        names, size = (
            [self._name(cell.outcomes) for cell in self.cells],
            sum(cell.observed for cell in self.cells),
        )

        def series(name: str, counts: list[Fraction], estimate: bool) -> Series:
            return Series(
                name,
                [float(n / size) for n in counts],
                [percent(n / size) for n in counts],
                estimate,
            )

        both = [
            series("exact", [cell.expected for cell in self.cells], False),
            series("observed", [Fraction(cell.observed) for cell in self.cells], True),
        ]
        rows = [
            [name, f"{cell.observed:,}", f"{float(cell.expected):,.1f}", f"{float(cell.term):.3f}"]
            for name, cell in zip(names, self.cells, strict=True)
        ]
        pooled = listing(f"[{self._name(outcomes)}]" for outcomes in self.pooled)
        notes = [
            Text(
                f"Thin cells were pooled, so that each expects at least {LEAST_EXPECTED} "
                f"rolls: {pooled}."
            )
        ]
        # The tail can round to 0 or 1 as a float, though it is never certain.
        p_value = percent(Fraction(min(max(self.p_value, 1e-9), 1 - 1e-9)), 1)
        verdict = (
            f"Chi-square is {self.statistic:.2f} on {self.df} degree{'s' * (self.df != 1)} "
            "of freedom. "
            "If the exact chances are right, the chance of a gap at least this large (the "
            "p-value) is ",
            Estimated(p_value),
            ".",
        )
        return Page(
            "",
            [
                Bars("Each cell: its exact chance, and its share of the rolls", "", names, both),
                Table(["cell", "observed (O)", "expected (E)", "(O − E)² / E"], rows),
                *(notes if self.pooled else []),
                Text(verdict),
            ],
        )


def chi_square(
    counts: Mapping[Any, int], expected: Mapping[Any, Fraction], ordered: bool
) -> ChiSquare:
    cells = [Cell((outcome,), counts[outcome], expected[outcome]) for outcome in counts]
    if not ordered and any(cell.expected < LEAST_EXPECTED for cell in cells):
        cells.sort(key=lambda cell: -cell.expected)  # With no order to keep, thin joins thin.
    cells = _pooled(cells)
    if len(cells) < 2:
        raise ValueError(
            f"{sum(counts.values()):,} rolls are too few for a chi-square test, which needs two "
            f"groups of outcomes that each expect at least {LEAST_EXPECTED}. Roll some more."
        )
    statistic, df = sum(float(cell.term) for cell in cells), len(cells) - 1
    return ChiSquare(statistic, df, _chi_square_tail(statistic, df), tuple(cells), ordered)


def _pooled(cells: list[Cell]) -> list[Cell]:
    """Join each thin cell to its thinner neighbour, the thinnest first."""
    sizes = [float(cell.expected) for cell in cells]
    while len(cells) > 1 and cells[thin := sizes.index(min(sizes))].expected < LEAST_EXPECTED:
        neighbour = min(
            (at for at in (thin - 1, thin + 1) if 0 <= at < len(cells)), key=sizes.__getitem__
        )
        first = min(thin, neighbour)
        cells[first : first + 2] = [cells[first].joined(cells[first + 1])]
        sizes[first : first + 2] = [float(cells[first].expected)]
    return cells


def _chi_square_tail(statistic: float, df: int) -> float:
    """For whole degrees of freedom, the upper incomplete gamma function is a finite sum."""
    half = statistic / 2
    if half == 0:
        return 1.0
    powers = (step + df % 2 / 2 for step in range(df // 2))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (erfc(sqrt(half)) if df % 2 else 0.0))
