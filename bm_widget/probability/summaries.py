"""The blocks of a distribution's pages: its chart, its table and its worked solution."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any

from bm_widget.core.words import listing
from bm_widget.probability.arguments import as_typed
from bm_widget.probability.formatting import MOST_ROWS, chance, exact_bars, fraction, number
from bm_widget.reports.blocks import Answer, Block, Heading, Inline, Math, Rows, Table, Text

if TYPE_CHECKING:
    from bm_widget.probability.distribution import Distribution


def all_numbers(outcomes: Sequence[Any]) -> bool:
    return all(isinstance(outcome, Real) for outcome in outcomes)


def in_order(outcomes: Iterable[Any]) -> list[Any]:
    """Numbers and pairs go lowest first. Names keep the order that they were given in."""
    outcomes = list(outcomes)
    if not any(isinstance(outcome, str) for outcome in outcomes):
        with suppress(TypeError):
            return sorted(outcomes)
    return outcomes


def describe_outcomes(outcomes: Sequence[Any]) -> str:
    if len(outcomes) > 8:
        return f"from {outcomes[0]!r} to {outcomes[-1]!r}"
    return listing(map(repr, outcomes))


def likeliest(weights: Mapping[Any, Any]) -> tuple[list[Any], list[Block]]:
    """The outcomes that a table has room for, in their order, and a note if it omits any."""
    if len(weights) <= MOST_ROWS:
        return list(weights), []
    kept = set(sorted(weights, key=weights.__getitem__, reverse=True)[: MOST_ROWS // 2])
    note = Text(f"The table has the {len(kept)} likeliest of {len(weights):,} outcomes.")
    return [outcome for outcome in weights if outcome in kept], [note]


def overview(distribution: "Distribution", weights: Mapping[Any, int]) -> Iterator[Block]:
    yield exact_bars("The exact chance of each outcome", distribution.name, weights)
    yield from chances(distribution, weights)
    if all_numbers(distribution.outcomes):
        yield Text(mean_and_variance(distribution.mean(), distribution.var()))


def chances(distribution: "Distribution", weights: Mapping[Any, int]) -> Iterator[Block]:
    shown, note = likeliest(weights)
    if all_numbers(distribution.outcomes):
        rows: Rows = [
            [str(k), chance(distribution.pmf(k)), chance(distribution.at_least(k))] for k in shown
        ]
        yield Table([distribution.name, "exactly this", "at least this"], rows)
    else:
        rows = [[str(k), chance(distribution.pmf(k))] for k in shown]
        yield Table([distribution.name, "chance"], rows)
    yield from note


def mean_and_variance(mean: Fraction, variance: Fraction) -> Inline:
    return "Mean ", number(mean), ", variance ", number(variance)


def moments(distribution: "Distribution", with_variance: bool = True) -> Iterator[Block]:
    outcomes = distribution.outcomes
    if not all_numbers(outcomes):
        yield Text("Each chance is the outcome's weight over the sum of the weights.")
        rows: Rows = [[str(k), Answer(chance(distribution.pmf(k)))] for k in outcomes[:MOST_ROWS]]
        yield Table([distribution.name, "chance"], rows)
        if len(outcomes) > MOST_ROWS:
            yield Text(f"The table has the first {MOST_ROWS} of {len(outcomes):,} outcomes.")
        return

    yield Heading("Mean and variance" if with_variance else "The mean")
    columns = ["P(k)", "k × P(k)", "k² × P(k)"][: 3 if with_variance else 2]
    if len(outcomes) <= MOST_ROWS:
        terms: Rows = []
        for k in outcomes:
            products = (as_typed(k) ** power * distribution.pmf(k) for power in range(len(columns)))
            terms.append([str(k), *(Answer(fraction(product)) for product in products)])
        yield Table(["k", *columns], terms)
    else:
        yield Text(f"The sums run over {len(outcomes):,} outcomes, too many to list.")
    mean, variance = distribution.mean(), distribution.var()
    yield Text("Mean = ", Math("Σ k × P(k)"), " = ", Answer(number(mean)))
    if not with_variance:
        return
    minus = Math(" − ")
    formula = (Math("Σ k^{2} × P(k)"), minus, "mean²")
    values = (Answer(fraction(variance + mean**2)), minus, "(", Answer(fraction(mean)), ")²")
    yield Text("Variance = ", formula, " = ", values, " = ", Answer(number(variance)))
