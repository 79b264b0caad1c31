"""What each kind of unit did in a study."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from bm_widget.core import checks
from bm_widget.core.events import Attacked, Destroyed, Event, Fired, Wounded
from bm_widget.core.optional import data_frame
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece
from bm_widget.probability.exact import percent
from bm_widget.reports.blocks import Bars, Rows, Series, Table, Text
from bm_widget.reports.page import Displayable, Page

DEEDS = ("fielded", "lost", "attacks", "wounds", "kills", "points_destroyed", "friendly_wounds")
NO_UNIT = ""  # In place of a kind, for harm such as a drain.


@dataclass
class Tally:
    """Whole numbers, so that the order of adding cannot change a total."""

    deeds: Counter[tuple[str, str]] = field(default_factory=Counter)  # By kind and deed.
    falls: Counter[tuple[str, str]] = field(default_factory=Counter)  # By side and hex.

    def add(self, other: "Tally") -> None:
        self.deeds.update(other.deeds)
        self.falls.update(other.falls)

    def count(self, events: Iterable[Event], survivors: Iterable[Piece]) -> None:
        self.deeds.update((unit.kind, "fielded") for unit in survivors)
        for event in events:
            if type(event) is Attacked or type(event) is Fired:
                self.deeds[event.attacker.kind, "attacks"] += 1
            elif type(event) is Wounded:
                self._credit(event, event.wounds)
            elif type(event) is Destroyed:
                unit = event.unit
                self.deeds[unit.kind, "fielded"] += 1
                self.deeds[unit.kind, "lost"] += 1
                self.falls[unit.side, unit.hex] += 1
                self._credit(event, unit.lives)

    def _credit(self, harm: Wounded | Destroyed, wounds: int) -> None:
        kind = harm.by.kind if harm.by else NO_UNIT
        if harm.by and harm.by.side == harm.unit.side:
            self.deeds[kind, "friendly_wounds"] += wounds
            return
        self.deeds[kind, "wounds"] += wounds
        if isinstance(harm, Destroyed):
            self.deeds[kind, "kills"] += 1
            self.deeds[kind, "points_destroyed"] += harm.unit.figures.points


class UnitStats(NamedTuple):
    """`fielded` is units in a game. What follows it is the mean for one unit in one game."""

    side: str
    points: int
    fielded: float
    lost: float
    attacks: float
    wounds: float
    kills: float
    points_destroyed: float
    friendly_wounds: float


class ByKind(Displayable, Mapping[str, UnitStats]):
    """`by_kind["cannon"].kills`, and so on for each kind that took part."""

    def __init__(self, tally: Tally, games: int, ruleset: Ruleset) -> None:
        self.uncredited_wounds = tally.deeds[NO_UNIT, "wounds"] / games
        """The mean in a game of the wounds that no unit dealt, such as a drain's."""
        self._deeds = {
            name: UnitStats(
                kind.side,
                kind.points,
                fielded / games,
                *(tally.deeds[name, deed] / fielded for deed in DEEDS[1:]),
            )
            for name, kind in ruleset.kinds.items()
            if (fielded := tally.deeds[name, "fielded"])
        }

    def __getitem__(self, kind: str) -> UnitStats:
        try:
            return self._deeds[checks.one_of(kind, self._deeds, "kind in this study")]
        except ValueError as error:
            raise KeyError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._deeds)

    def __len__(self) -> int:
        return len(self._deeds)

    def to_pandas(self) -> Any:
        return data_frame([*self.values()], index=[*self]).rename_axis("kind")

    def _page(self) -> Page:
        rows: Rows = [
            [
                name,
                *(str(each.points), f"{each.fielded:.3g}", percent(Fraction(each.lost))),
                *(_rounded(mean, 2) for mean in each[4:]),
            ]
            for name, each in self.items()
        ]
        header = ["kind", *(field.replace("_", " ") for field in UnitStats._fields[1:])]
        destroyed = [each.points_destroyed for each in self.values()]
        chart = Bars(
            "Enemy points destroyed by one unit in a game",
            "",
            [f"{name} ({each.points} points)" for name, each in self.items()],
            [Series("mean", destroyed, [_rounded(mean, 1) for mean in destroyed], estimate=True)],
            horizontal=True,
        )
        note = "Each figure after “fielded” is the mean for one unit in one game."
        if self.uncredited_wounds:
            wounds = _rounded(self.uncredited_wounds, 2)
            note += (
                f" The modules dealt {wounds} more wounds in a game, which were no unit's doing."
            )
        return Page("", [Table(header, rows), Text(note), chart])


def _rounded(mean: float, places: int) -> str:
    """What happened at all is not shown as 0."""
    text = f"{mean:.{places}f}"
    return f"<{10**-places:.{places}f}" if mean and not float(text) else text
