"""Distributions side by side."""

from collections.abc import Iterator
from typing import Any

from bm_widget.core.optional import data_frame
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.distribution import Distribution, in_order, is_numeric, weights_of
from bm_widget.probability.formatting import Shares, bars, chance, number
from bm_widget.probability.summaries import likeliest
from bm_widget.reports.blocks import Block, Rows, Table
from bm_widget.reports.page import Displayable, Page

Comparable = Distribution | AttackOdds | CannonOdds


class Comparison(Displayable):
    """`comparison["plain"]` gives back what was passed under that name."""

    def __init__(self, entries: dict[str, Comparable]) -> None:
        self._entries = entries
        self._distributions = {name: _distribution_of(entry) for name, entry in entries.items()}
        outcomes = (outcome for d in self._distributions.values() for outcome in d.outcomes)
        self._outcomes = in_order(dict.fromkeys(outcomes))

    def __getitem__(self, name: str) -> Comparable:
        return self._entries[name]

    def to_pandas(self) -> Any:
        """A DataFrame of chances, with a row for each outcome and a column for each name."""
        columns = {
            name: [float(d.pmf(o)) for o in self._outcomes]
            for name, d in self._distributions.items()
        }
        return data_frame(columns, index=self._outcomes).rename_axis("outcome")

    def _page(self) -> Page:
        return Page("", self._blocks())

    def _blocks(self) -> Iterator[Block]:
        distributions = self._distributions.values()
        numeric = all(map(is_numeric, distributions))
        axis = names.pop() if len(names := {d.name for d in distributions}) == 1 else "outcome"
        series = [Shares(name, weights_of(d)) for name, d in self._distributions.items()]
        yield bars("The exact chance of each outcome", axis, self._outcomes, series)

        shown, note = likeliest({o: max(d.pmf(o) for d in distributions) for o in self._outcomes})
        rows: Rows = [
            [
                f"exactly {o}" if numeric else str(o),
                *(chance(d.pmf(o)) for d in distributions),
            ]
            for o in shown
        ]
        summary: Rows = []
        if numeric:
            summary.append(["mean", *(number(d.mean()) for d in distributions)])
            summary.append(["variance", *(number(d.var()) for d in distributions)])
        kills = [
            entry.kill for entry in self._entries.values() if not isinstance(entry, Distribution)
        ]
        if len(kills) == len(distributions):
            summary.append(["destroys the defender", *map(chance, kills)])
        yield Table([axis, *self._distributions], summary + rows)
        yield from note


def compare(*unnamed: object, **entries: Comparable) -> Comparison:
    """Odds or distributions on one chart: `compare(plain=odds(3, 3), charge=odds(4, 3))`."""
    if unnamed or not entries:
        raise TypeError("Give each a name for the chart, as in compare(plain=a, charge=b).")
    for name, entry in entries.items():
        if not isinstance(entry, Comparable):
            raise TypeError(
                f"compare() takes odds and distributions, and {name} is a {type(entry).__name__}."
            )
    if len({is_numeric(_distribution_of(entry)) for entry in entries.values()}) > 1:
        raise TypeError("Some of these count things and some do not, so they share no axis.")
    return Comparison(entries)


def _distribution_of(entry: Comparable) -> Distribution:
    if isinstance(entry, Distribution):
        return entry
    return entry.hits if isinstance(entry, AttackOdds) else entry.ending
