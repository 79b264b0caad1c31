"""Studies side by side: the results of `compare` and `sweep`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, overload

from bm_widget.analysis.study import Study, side_names, stats_of_kinds, win_rate_chart, won_by
from bm_widget.core.optional import data_frame
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted, listing
from bm_widget.probability import comparison
from bm_widget.probability.intervals import Difference, difference_of, interval
from bm_widget.reports.blocks import Block, Estimated, Rows, Table, Text
from bm_widget.reports.page import Displayable, Page


class Studies(Displayable, Mapping[Any, Study]):
    """Studies by name."""

    _axis = ""

    def __init__(self, studies: Mapping[Any, Study]) -> None:
        self._studies = studies

    def __getitem__(self, name: Any) -> Study:
        return self._studies[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._studies)

    def __len__(self) -> int:
        return len(self._studies)

    def difference(self, side: str, name: Any = None, level: float = 0.95) -> Difference:
        """The side's win rate in the last study, or the one named, minus its rate in the first."""
        first, second = self[next(iter(self))], self[[*self][-1] if name is None else name]
        paired = (first.seed, first.n) == (second.seed, second.n)
        return difference_of(won_by(first, side), won_by(second, side), paired, level)

    @property
    def fairest(self) -> Any:
        """The first of `all_fairest`, or None if that is empty."""
        return next(iter(self.all_fairest), None)

    @property
    def all_fairest(self) -> list[Any]:
        """The name of the best balanced study, or of each that ties for that.

        A study that never fielded the kinds being varied says nothing of them, and is left out.
        """
        return _fairest(self._telling())

    def _varied_kinds(self) -> list[str]:
        """The kinds whose price differs between the studies."""
        return [kind for kind, stats in _varied_stats(self).items() if "points" in stats]

    def _telling(self) -> dict[Any, Study]:
        kinds = self._varied_kinds()
        return {name: each for name, each in self.items() if not kinds or _fielded(each, kinds)}

    def to_pandas(self) -> Any:
        """A row for each study: its counts, and each side's win rate and 95% interval."""
        rows = []
        for study in self.values():
            rows.append(row := dict[str, float](games=study.n, **study.wins))
            for side in SIDES:
                rate = study.win_rate(side)
                row |= {
                    f"{side}_rate": rate.value,
                    f"{side}_low": rate.low,
                    f"{side}_high": rate.high,
                }
        return data_frame(rows, index=[*self]).rename_axis(self._axis or "study")

    def _page(self) -> Page:
        rows: Rows = [
            [
                str(name),
                f"{study.n:,}",
                *(Estimated(str(study.win_rate(side))) for side in SIDES),
                f"{study.wins['draw'] + study.wins['unfinished']:,}",
            ]
            for name, study in self.items()
        ]
        wins = [name.does("win") for name in side_names(self.values()).values()]
        header = [self._axis or "study", "games", *wins, "neither"]
        if kinds := self._varied_kinds():
            header.append(f"{listing(kinds)} in a game")
            for row, study in zip(rows, self.values(), strict=True):
                row.append(f"{_fielded(study, kinds):.3g}")
        chart = win_rate_chart(self, self._axis)
        return Page("", [chart, Table(header, rows), *self._verdicts(), *self._differences()])

    def _verdicts(self) -> Iterator[Block]:
        noun, telling = self._axis or "version", self._telling()
        if others := [name for name in self if name not in telling]:
            yield Text(
                f"With {_names(others, 'or')}, no army had any "
                f"{listing(self._varied_kinds(), 'or')}, so those games say nothing about them, "
                f"and no such {noun} is called fair. To find what a kind is worth, use bm.price."
            )
        if telling:
            yield Text(_verdict(telling, noun))

    def _differences(self) -> Iterator[Block]:
        first, *others = self
        whose = side_names(self.values())["imperial"].possessive
        for name in others:
            gap = self.difference("imperial", name)
            doubt = "could be chance" if gap.low <= 0 <= gap.high else "is beyond chance"
            lead = f"From {first} to {name}, {whose} share changes by "
            yield Text((lead, Estimated(str(gap)), f" of all games, which {doubt}."))


class Sweep(Studies):
    """The study at each value."""

    _axis = "value"

    def _varied_kinds(self) -> list[str]:
        """The kinds of which any stat differs between the studies."""
        return [*_varied_stats(self)]

    def _differences(self) -> Iterator[Block]:
        yield from ()  # A sentence for each value would only repeat the chart.


@overload
def compare(**entries: Study) -> Studies: ...
@overload
def compare(**entries: comparison.Comparable) -> comparison.Comparison: ...
def compare(*unnamed: object, **entries: Any) -> Studies | comparison.Comparison:
    """Studies, odds or distributions on one chart: `compare(base=a, house=b)`."""
    if unnamed or not any(isinstance(entry, Study) for entry in entries.values()):
        return comparison.compare(*unnamed, **entries)
    for name, entry in entries.items():
        if not isinstance(entry, Study):
            raise TypeError(f"A study is compared with studies, and {name} is not one.")
    return Studies(entries)


def _varied_stats(studies: Mapping[Any, Study]) -> dict[str, set[str]]:
    """By kind, the stats that differ between the studies whose rules have that kind."""
    first: dict[str, Mapping[str, Any]] = {}
    varied: dict[str, set[str]] = {}
    for study in studies.values():
        for kind, stats in stats_of_kinds(study).items():
            for stat, _ in stats.items() - first.setdefault(kind, stats).items():
                varied.setdefault(kind, set()).add(stat)
    return varied


def _fielded(study: Study, kinds: Iterable[str]) -> float:
    """The mean number of units of those kinds in a game."""
    labels = {label for kind in kinds for label in (kind, *(f"{kind} for {s}" for s in SIDES))}
    return sum(stats.fielded for label, stats in study.by_kind.items() if label in labels)


def _fairest(studies: Mapping[Any, Study]) -> list[Any]:
    """The studies with the lowest upper bound on the leading side's share of the wins.

    By this measure a few even games do not beat many nearly even ones, and draws do not count.
    """
    tops = {name: top for name, (_, top) in _leaders_shares(studies).items()}
    least = min(tops.values(), default=None)
    return [name for name, top in tops.items() if top == least]


def _verdict(studies: Mapping[Any, Study], noun: str) -> str:
    """`noun` is what a study's name stands for, such as "value"."""
    shares, best = _leaders_shares(studies), _fairest(studies)
    if not best:
        return f"No game had a winner, so no {noun} can be called fair."
    fair = [name for name, (low, _) in shares.items() if low <= 0.5]
    scores = listing(f"{name} ({_score(studies[name])})" for name in best)
    subject = f"{noun} is" if len(best) == 1 else f"{noun}s, equally, are"
    sentences = [f"The best balanced {subject} {scores}."]
    if not fair:
        sentences.insert(0, f"No {noun} was fair: one side's lead is beyond chance.")
    else:
        if unfair := [name for name in best if name not in fair]:
            sentences.append(f"Even so, the lead at {_names(unfair)} is beyond chance.")
        sentences.append(f"These games cannot tell {_names(fair, 'or')} from an even fight.")
    if undecided := [name for name in studies if name not in shares]:
        sentences.append(f"With {_names(undecided, 'or')}, no game had a winner.")
    return " ".join(sentences)


def _leaders_shares(studies: Mapping[Any, Study]) -> dict[Any, tuple[float, float]]:
    """The 95% interval of the leading side's share of the games with a winner, if any had one."""
    wins = {name: [study.wins[side] for side in SIDES] for name, study in studies.items()}
    return {name: interval(max(won), sum(won), 0.95) for name, won in wins.items() if any(won)}


def _score(study: Study) -> str:
    imperial, chaos = (study.wins[side] for side in SIDES)
    names = side_names([study])
    score = f"{names['imperial']} won {imperial:,} and {names['chaos']} {chaos:,}"
    undecided = study.n - imperial - chaos
    return f"{score}; {counted(undecided, 'game')} had no winner" if undecided else score


def _names(names: Iterable[Any], conjunction: str = "and") -> str:
    return listing(map(str, names), conjunction)
