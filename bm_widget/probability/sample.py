"""`Sample`: rolls that happened, compared with their exact chances."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from bm_widget.core import checks
from bm_widget.core.optional import data_frame
from bm_widget.core.words import find_name, squash
from bm_widget.probability.arguments import (
    MAX_ROLLS,
    count_of,
    from_pandas,
    is_several,
    of_outcome,
    plain_outcome,
)
from bm_widget.probability.chi_square import ChiSquare, chi_square
from bm_widget.probability.exact import Exact, percent
from bm_widget.probability.formatting import Shares, bars, chance, number
from bm_widget.probability.intervals import Estimate, estimate
from bm_widget.probability.roll_text import RollTextReader
from bm_widget.probability.summaries import all_numbers, describe_outcomes, likeliest
from bm_widget.reports.blocks import Block, Curve, Estimated, Table, Text
from bm_widget.reports.page import Displayable, Page

if TYPE_CHECKING:
    from bm_widget.probability.distribution import Distribution

CURVE_POINTS = 300


class Sample(Displayable):
    """Get one from a distribution's `simulate` or `observe`."""

    def __init__(
        self, exact: "Distribution", rolls: Sequence[Any] | Counter[Any], source: str
    ) -> None:
        self._exact = exact
        self._source = source
        self._rolls = None if isinstance(rolls, Counter) else rolls
        tally = Counter(rolls)
        self._counts = {outcome: tally[outcome] for outcome in exact.outcomes}
        self._size = tally.total()

    @property
    def counts(self) -> dict[Any, int]:
        """How often each possible outcome came up."""
        return dict(self._counts)

    @property
    def expected(self) -> dict[Any, Exact]:
        """How often each would come up on average, in this many rolls."""
        return {outcome: self._size * self._exact.pmf(outcome) for outcome in self._counts}

    @property
    def values(self) -> list[Any]:
        """The rolls, in order."""
        if self._rolls is None:
            raise ValueError(
                "These rolls were given as counts, so their order is not known. "
                "Give observe() a list."
            )
        return list(self._rolls)

    def __len__(self) -> int:
        return self._size

    def mean(self) -> float:
        self._exact.mean()  # Refuses outcomes that are not numbers.
        return float(sum(outcome * count for outcome, count in self._counts.items()) / self._size)

    def running_mean(self) -> "RunningMean":
        """The mean after each roll, as a list that draws itself."""
        exact = self._exact.mean()
        means = RunningMean(
            float(total / rolls) for rolls, total in enumerate(accumulate(self.values), 1)
        )
        means._exact = exact
        return means

    def chi_square(self) -> ChiSquare:
        """Pearson's test of whether the rolls follow the exact chances."""
        return chi_square(self._counts, self.expected, ordered=all_numbers(self._exact.outcomes))

    def proportion(
        self, event: Callable[..., object], level: float = 0.95, method: str = "wilson"
    ) -> Estimate:
        """The share of rolls for which `event(outcome)` is true, with its interval."""
        event = of_outcome(event, self._counts, "proportion")
        successes = sum(count for outcome, count in self._counts.items() if event(outcome))
        return estimate(successes, self._size, level, method, self._exact.probability(event))

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each outcome."""
        expected = [*map(float, self.expected.values())]
        return data_frame(
            {"outcome": [*self._counts], "observed": [*self._counts.values()], "expected": expected}
        )

    def _page(self) -> Page:
        return Page("", self._blocks())

    def _blocks(self) -> Iterator[Block]:
        exact, weights = self._exact, self._exact._weights
        title = "Each outcome: its exact chance, and its share of the rolls"
        yield bars(title, exact.name, exact.outcomes, [Shares("exact", weights), shares_of(self)])
        shown, note = likeliest(weights)
        rows = [
            [
                str(outcome),
                f"{self._counts[outcome]:,}",
                f"{float(self._size * exact.pmf(outcome)):,.1f}",
                Estimated(percent(Fraction(self._counts[outcome], self._size), 1)),
                chance(exact.pmf(outcome)),
            ]
            for outcome in shown
        ]
        yield Table(
            [exact.name, "observed", "expected", "share of the rolls", "exact chance"], rows
        )
        yield from note
        if all_numbers(exact.outcomes):
            yield _means("Mean of the rolls", self.mean(), exact.mean())


def _means(label: str, found: float, exact: Fraction) -> Text:
    return Text(f"{label} ", Estimated(f"{found:.3f}"), ", exact mean ", number(exact))


def rolls_of(sample: Sample) -> list[Any]:
    """Every roll: in order if that is known, and otherwise outcome by outcome."""
    return [*Counter(sample._counts).elements()] if sample._rolls is None else sample.values


def shares_of(sample: Sample) -> Shares:
    rolls = "roll" if len(sample) == 1 else "rolls"
    return Shares(f"{len(sample):,} {sample._source} {rolls}", sample._counts, estimate=True)


class RunningMean(Displayable, list[float]):
    """The mean of the first roll, the first two, and so on."""

    _exact: Fraction

    def to_pandas(self) -> Any:
        return data_frame({"rolls": range(1, len(self) + 1), "mean": list(self)})

    def _page(self) -> Page:
        rolls = {round(len(self) ** (step / CURVE_POINTS)) for step in range(CURVE_POINTS + 1)}
        points = [(n, self[n - 1]) for n in sorted(rolls)]
        curve = Curve("The mean so far, as the rolls mount up", points, float(self._exact))
        return Page("", [curve, _means(f"Mean after {len(self):,} rolls", self[-1], self._exact)])


def read_sample(exact: "Distribution", given: Any) -> Sample:
    reader = _OutcomeReader(exact)
    given = from_pandas(given, reader.is_outcome)
    rolls: Counter[Any] | list[Any]
    if isinstance(given, str):
        typed = RollTextReader(exact.outcomes, reader.is_outcome).read(given)
        rolls = reader.tally(typed.counts) if typed.counts else reader.rolls(typed.rolls)
    else:
        rolls = reader.tally(given.items()) if isinstance(given, Mapping) else reader.rolls(given)
    if not rolls:
        raise ValueError("There are no rolls here. Give at least one, as in observe([1, 0, 2]).")
    return Sample(exact, rolls, "real")


class _OutcomeReader:
    """Finds the outcomes that a user's rolls stand for, however they are written."""

    def __init__(self, exact: "Distribution") -> None:
        self._exact = exact
        self._known: dict[Any, Any] = {outcome: outcome for outcome in exact.outcomes}
        self._names = {str(outcome): outcome for outcome in exact.outcomes}

    def rolls(self, given: Any) -> list[Any]:
        if hasattr(given, "__len__"):
            count_of(len(given), "rolls", 0, MAX_ROLLS)
        return [
            self._read(roll, f"Roll {index:,}")
            for index, roll in enumerate(checks.sequence(given, "the rolls"), 1)
        ]

    def tally(self, counts: Iterable[tuple[Any, Any]]) -> Counter[Any]:
        tally: Counter[Any] = Counter()
        for outcome, count in counts:
            if rolls := count_of(count, "rolls", 0, MAX_ROLLS):
                tally[self._read(outcome, "An outcome in the tally")] += rolls
        count_of(tally.total(), "rolls", 0, MAX_ROLLS)
        return tally

    def is_outcome(self, roll: Any) -> bool:
        if isinstance(roll, str) and roll not in self._known:
            with suppress(KeyError):
                self._known[roll] = self._known[self._parse(roll)]
        return roll in self._known

    def _read(self, roll: Any, place: str) -> Any:
        roll = tuple(map(plain_outcome, roll)) if is_several(roll) else plain_outcome(roll)
        if not self.is_outcome(roll):
            raise ValueError(
                f"{place} is {roll!r}, which cannot happen here: the outcomes are "
                f"{describe_outcomes(self._exact.outcomes)}. "
                "Is it a typing mistake, or are these other dice?"
            )
        return self._known[roll]

    def _parse(self, text: str) -> Any:
        if text in self._names:
            return self._names[text]
        if not all_numbers(self._exact.outcomes):
            name = find_name(text, self._names) if squash(text) else None
            return text if name is None else self._names[name]
        try:
            return Fraction(text)
        except (ValueError, ZeroDivisionError):
            return text
