"""The blocks of a distribution's pages: its chart, its table and its worked solution."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any

from bm_widget.core.words import listing
from bm_widget.probability.arguments import as_typed
from bm_widget.probability.formatting import MOST_ROWS, chance, exact_bars, fraction, number
from bm_widget.reports.blocks import Answer, Block, Heading, Math, Rows, Table, Text

if TYPE_CHECKING:
    from bm_widget.probability.distribution import Distribution


def all_numbers(outcomes: Sequence[Any]) -> bool:
    return all(isinstance(outcome, Real) for outcome in outcomes)


def describe_outcomes(outcomes: Sequence[Any]) -> str:
    if len(outcomes) > 8:
        return f"from {outcomes[0]!r} to {outcomes[-1]!r}"
    return listing(map(repr, outcomes))


def likeliest(weights: Mapping[Any, int]) -> tuple[list[Any], list[Block]]:
    """The outcomes that a table has room for, in their order, and a note if it omits any."""
    if len(weights) <= MOST_ROWS:
        return list(weights), []
    kept = set(sorted(weights, key=weights.__getitem__, reverse=True)[: MOST_ROWS // 2])
    note = Text(f"The table has the {len(kept)} likeliest of {len(weights):,} outcomes.")
    return [outcome for outcome in weights if outcome in kept], [note]


def overview(distribution: "Distribution", weights: Mapping[Any, int]) -> Iterator[Block]:
    name, outcomes = distribution.name, distribution.outcomes
    yield exact_bars("The exact chance of each outcome", name, weights)
    shown, note = likeliest(weights)
    if all_numbers(outcomes):
        rows: Rows = [
            [str(k), chance(distribution.pmf(k)), chance(distribution.at_least(k))] for k in shown
        ]
        yield Table([name, "exactly this", "at least this"], rows)
        yield from note
        yield Text("Mean ", number(distribution.mean()), ", variance ", number(distribution.var()))
    else:
        yield Table([name, "chance"], [[str(k), chance(distribution.pmf(k))] for k in shown])
        yield from note


def moments(distribution: "Distribution") -> Iterator[Block]:
    outcomes = distribution.outcomes
    if not all_numbers(outcomes):
        yield Text("Each chance is the outcome's weight over the sum of the weights.")
        rows: Rows = [[str(k), Answer(chance(distribution.pmf(k)))] for k in outcomes[:MOST_ROWS]]
        yield Table([distribution.name, "chance"], rows)
        if len(outcomes) > MOST_ROWS:
            yield Text(f"The table has the first {MOST_ROWS} of {len(outcomes):,} outcomes.")
        return

    yield Heading("Mean and variance")
    if len(outcomes) <= MOST_ROWS:
        terms: Rows = []
        for k in outcomes:
            products = (as_typed(k) ** power * distribution.pmf(k) for power in range(3))
            terms.append([str(k), *(Answer(fraction(product)) for product in products)])
        yield Table(["k", "P(k)", "k × P(k)", "k² × P(k)"], terms)
    else:
        yield Text(f"The sums run over {len(outcomes):,} outcomes, too many to list.")
    mean, variance = distribution.mean(), distribution.var()
    yield Text("Mean = ", Math("Σ k × P(k)"), " = ", Answer(number(mean)))
    minus = Math(" − ")
    formula = (Math("Σ k^{2} × P(k)"), minus, "mean²")
    values = (Answer(fraction(variance + mean**2)), minus, "(", Answer(fraction(mean)), ")²")
    yield Text("Variance = ", formula, " = ", values, " = ", Answer(number(variance)))


def conditioning(before: Mapping[Any, int], kept: Mapping[Any, int], name: str) -> Iterator[Block]:
    total, part = sum(before.values()), sum(kept.values())
    yield Heading("Conditioning")
    allowed = listing(map(str, kept), "or") if len(kept) <= MOST_ROWS else f"one of {len(kept):,}"
    yield Text(f"The condition says that the outcome is {allowed}.")
    yield Text(
        "Keep the outcomes that meet the condition, and divide each chance by the condition's."
    )
    yield Text("P(condition) = ", Answer(chance(Fraction(part, total))))
    shown, note = likeliest(kept)
    rows: Rows = [
        [str(k), fraction(Fraction(kept[k], total)), Answer(chance(Fraction(kept[k], part)))]
        for k in shown
    ]
    yield Table([name, "before", "given the condition"], rows)
    yield from note
