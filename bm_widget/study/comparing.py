"""Studies side by side: `compare` and `sweep`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, overload

from bm_widget.match.match import read_seed
from bm_widget.model import checks
from bm_widget.model.optional import data_frame
from bm_widget.model.units import SIDES
from bm_widget.pages.blocks import Block, Estimated, Rows, Table, Text
from bm_widget.pages.page import Page, Shown
from bm_widget.probability import comparison
from bm_widget.probability.rates import Difference, difference_of
from bm_widget.study.study import Study, simulate, spans_of, won_by

MOST_VALUES = 1000


class Studies(Shown, Mapping[Any, Study]):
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
        """The side's win rate in the last study, or the one named, less its rate in the first."""
        first, second = self[next(iter(self))], self[[*self][-1] if name is None else name]
        paired = (first.seed, first.n) == (second.seed, second.n)
        return difference_of(won_by(first, side), won_by(second, side), paired, level)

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
        header = [self._axis or "study", "games", "Imperial wins", "Chaos wins", "neither"]
        chart = spans_of(self, self._axis)
        return Page("", [chart, Table(header, rows), *self._verdicts()])

    def _verdicts(self) -> Iterator[Block]:
        first, *others = self
        for name in others:
            gap = self.difference("imperial", name)
            doubt = "could be chance" if gap.low <= 0 <= gap.high else "is beyond chance"
            lead = f"From {first} to {name}, Imperial's share changes by "
            yield Text((lead, Estimated(str(gap)), f" of all games, which {doubt}."))


class Sweep(Studies):
    """The study at each value."""

    _axis = "value"

    @property
    def fairest(self) -> Any:
        """The value at which the two sides' wins came closest."""
        leads = {v: (s.wins["imperial"] - s.wins["chaos"]) / s.n for v, s in self.items()}
        return min(leads, key=lambda value: abs(leads[value]))

    def _verdicts(self) -> Iterator[Block]:
        if len({tuple(study.wins.values()) for study in self.values()}) > 1:
            yield Text(f"The sides came closest at {self.fairest}.")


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


def sweep(
    settings: Callable[[Any], Mapping[str, Any]],
    values: Iterable[Any],
    n: int = 200,
    *,
    seed: int | None = None,
    **shared: Any,
) -> Sweep:
    """A study of `n` games at each value, where `settings(value)` gives arguments of `simulate`.

    Every study has the same seed, and any other arguments given here.
    """
    common = {"n": n, "seed": read_seed(seed), **shared}
    arguments = {
        value: {**common, **checks.mapping(settings(value), f"the settings at {value!r}")}
        for value in _read_values(values)
    }
    studies: dict[Any, Study] = {}
    for value, given in arguments.items():
        try:
            studies[value] = simulate(**given)
        except KeyboardInterrupt:
            if not studies:
                raise
            print(f"Interrupted. The sweep stops before {value!r}.")
            break
        except Exception as error:
            error.add_note(f"It was in the sweep's study at {value!r}.")
            raise
        if studies[value].interrupted:
            break
    return Sweep(studies)


def _read_values(values: Iterable[Any]) -> list[Any]:
    listed = [tuple(v) if isinstance(v, list) else v for v in checks.sequence(values, "the values")]
    checks.whole_number(len(listed), "the number of values", 1, MOST_VALUES)
    return listed
