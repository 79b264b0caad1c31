"""`Sample`: rolls that happened, compared with their exact chances."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import sqrt
from typing import TYPE_CHECKING, Any

from bm_widget.core import checks
from bm_widget.core.optional import data_frame
from bm_widget.probability.arguments import MAX_ROLLS, as_typed, count_of, of_outcome
from bm_widget.probability.chi_square import ChiSquare, chi_square
from bm_widget.probability.exact import Exact, percent
from bm_widget.probability.formatting import Shares, bars, chance, number
from bm_widget.probability.intervals import Estimate, estimate
from bm_widget.probability.roll_files import write_rolls
from bm_widget.probability.roll_table import NamedRolls
from bm_widget.probability.summaries import all_numbers, likeliest
from bm_widget.reports.blocks import Block, Curve, Estimated, Heading, Inline, Table, Text
from bm_widget.reports.page import Displayable, Page
from bm_widget.storage.writer import PathLike

if TYPE_CHECKING:
    from bm_widget.probability.distribution import Distribution

CURVE_POINTS = 300
MOST_PUPILS = 200  # In a table.
MOST_COLUMNS = 12


class Sample(Displayable):
    """Get one from a distribution's `simulate`, `observe` or `read_csv`."""

    def __init__(
        self, exact: "Distribution", rolls: Sequence[Any] | Counter[Any], source: str
    ) -> None:
        self._exact = exact
        self._source = source
        self._rolls = None if isinstance(rolls, Counter) else rolls
        tally = Counter(rolls)
        self._counts = {outcome: tally[outcome] for outcome in exact.outcomes}
        self._size = tally.total()
        self._named: NamedRolls | None = None  # Only if some roll has a pupil.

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

    @property
    def groups(self) -> dict[str, "Sample"]:
        """Each pupil's rolls, by name. Rolls with no name are in no group."""
        return {pupil: sample for pupil, sample in self._by_pupil().items() if pupil}

    def __len__(self) -> int:
        return self._size

    def __add__(self, other: "Sample") -> "Sample":
        """The rolls of both together."""
        if not isinstance(other, Sample):
            raise TypeError(
                f"A sample can be added to another sample, not to {other!r:.60}. "
                "To make one from rolls, use observe()."
            )
        if other._exact != self._exact:
            raise ValueError(
                "These are samples of different distributions, so their rolls cannot be pooled."
            )
        count_of(len(self) + len(other), "rolls", 1, MAX_ROLLS)
        mine, theirs = named_rolls(self), named_rolls(other)
        source = self._source if self._source == other._source else "real and simulated"
        if isinstance(mine, list) and isinstance(theirs, list):
            return sample_of(self._exact, mine + theirs, source)
        return sample_of(self._exact, Counter(mine) + Counter(theirs), source)

    def __radd__(self, other: Any) -> "Sample":
        return self if isinstance(other, int) and other == 0 else self + other  # sum() starts at 0.

    def mean(self) -> float:
        self._exact.mean()  # Refuses outcomes that are not numbers.
        return float(sum(outcome * count for outcome, count in self._counts.items()) / self._size)

    def std(self, ddof: int = 1) -> float:
        """The standard deviation. It divides by n - ddof, so by default as a spreadsheet does."""
        self._exact.mean()  # Refuses outcomes that are not numbers.
        if self._size <= checks.whole_number(ddof, "ddof"):
            raise ValueError(f"A standard deviation needs at least {ddof + 1} rolls.")
        counts = [(as_typed(outcome), count) for outcome, count in self._counts.items()]
        mean = Fraction(sum(outcome * count for outcome, count in counts), self._size)
        squares = sum((outcome - mean) ** 2 * count for outcome, count in counts)
        return sqrt(squares / (self._size - ddof))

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

    def to_csv(self, path: PathLike) -> None:
        """Write each roll and its pupil, for a spreadsheet or for `read_csv`."""
        write_rolls(path, named_rolls(self))

    def _by_pupil(self) -> dict[str, "Sample"]:
        groups: defaultdict[str, Any] = defaultdict(type(self._named or []))
        if isinstance(self._named, Counter):
            for roll, count in self._named.items():
                groups[roll[0]][roll] = count
        else:
            for roll in self._named or ():
                groups[roll[0]].append(roll)
        return {name: sample_of(self._exact, rolls, self._source) for name, rolls in groups.items()}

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
        if self._named:
            yield Heading("Each pupil beside the class")
            yield from pupil_table(self)


def _means(label: str, found: float, exact: Fraction) -> Text:
    return Text(f"{label} ", Estimated(f"{found:.3f}"), ", exact mean ", number(exact))


def sample_of(exact: "Distribution", rolls: NamedRolls, source: str) -> Sample:
    """Names that differ only in capitals or spaces are one pupil's, spelt as they first were."""
    spellings: dict[str, str] = {}

    @cache
    def spelt(name: str) -> str:
        name = unicodedata.normalize("NFC", " ".join(name.split()))
        return spellings.setdefault(name.casefold(), name)

    named: NamedRolls
    if isinstance(rolls, Counter):
        named, counts = Counter(), Counter[Any]()
        for (pupil, outcome), count in rolls.items():
            named[spelt(pupil), outcome] += count
            counts[outcome] += count
        sample = Sample(exact, counts, source)
    else:
        named = [(spelt(pupil), outcome) for pupil, outcome in rolls]
        sample = Sample(exact, [outcome for _, outcome in rolls], source)
    sample._named = named if any(spellings) else None
    return sample


def named_rolls(sample: Sample) -> NamedRolls:
    if sample._named:
        return sample._named
    if sample._rolls is None:
        return Counter({("", outcome): n for outcome, n in sample._counts.items() if n})
    return [("", outcome) for outcome in sample._rolls]


def pupil_table(sample: Sample) -> Iterator[Block]:
    """Each pupil's count of each outcome, and their mean. Nothing in it is an exact figure."""
    outcomes, pupils = sample._exact.outcomes, [*sample._by_pupil().items()]
    shown = outcomes if len(outcomes) <= MOST_COLUMNS else ()
    means = ["mean"] if all_numbers(outcomes) else []

    def row(name: str, rolls: Sample) -> list[Inline]:
        counts = (f"{count:,}" for count in (len(rolls), *map(rolls._counts.get, shown)))
        return [name, *counts, *(Estimated(f"{rolls.mean():.2f}") for _ in means)]

    rows = [row(name or "(no name)", rolls) for name, rolls in pupils[:MOST_PUPILS]]
    yield Table(["pupil", "rolls", *map(str, shown), *means], [row("Whole class", sample), *rows])
    if len(pupils) > MOST_PUPILS:
        yield Text(f"The table has the first {MOST_PUPILS} of {len(pupils):,} pupils.")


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
