"""Making a `Sample` of real rolls: from a list, counts, typed text, or a class's file."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from bm_widget.core import checks
from bm_widget.probability.arguments import MAX_ROLLS, count_of, from_pandas
from bm_widget.probability.outcome_reader import OutcomeReader
from bm_widget.probability.roll_files import read_source
from bm_widget.probability.roll_text import RollTextReader
from bm_widget.probability.sample import Sample, sample_of

if TYPE_CHECKING:
    from bm_widget.probability.distribution import Distribution


def observe(exact: "Distribution", given: Any) -> Sample:
    reader = OutcomeReader(exact.outcomes, exact.name)
    given = from_pandas(given, reader.is_outcome)
    if isinstance(given, str):
        sample = sample_of(exact, RollTextReader(reader).read(given), "real")
    elif isinstance(given, Mapping):
        sample = Sample(exact, _tally(reader, given.items()), "real")
    else:
        sample = Sample(exact, _rolls(reader, given), "real")
    if not sample:
        raise ValueError("There are no rolls here. Give at least one, as in observe([1, 0, 2]).")
    return sample


def read_csv(exact: "Distribution", source: Any, layout: str | None, columns: Any) -> Sample:
    reader = OutcomeReader(exact.outcomes, exact.name)
    return sample_of(exact, read_source(reader, source, layout, columns), "real")


def _rolls(reader: OutcomeReader, given: Any) -> list[Any]:
    if hasattr(given, "__len__"):
        count_of(len(given), "rolls", 0, MAX_ROLLS)
    return [
        reader.read(roll, f"Roll {index:,}")
        for index, roll in enumerate(checks.sequence(given, "the rolls"), 1)
    ]


def _tally(reader: OutcomeReader, counts: Iterable[tuple[Any, Any]]) -> Counter[Any]:
    tally: Counter[Any] = Counter()
    for outcome, count in counts:
        if rolls := count_of(count, "rolls", 0, MAX_ROLLS):
            tally[reader.read(outcome, "An outcome in the tally")] += rolls
    count_of(tally.total(), "rolls", 0, MAX_ROLLS)
    return tally
