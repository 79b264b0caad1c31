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
from bm_widget.core.words import find_name
from bm_widget.probability.exact import percent
from bm_widget.reports.blocks import Bars, Rows, Series, Table, Text
from bm_widget.reports.page import Displayable, Page

STATS = ("fielded", "lost", "attacks", "wounds", "kills", "points_destroyed", "friendly_wounds")
NO_UNIT = ""  # Stands for the kind when a module, and no unit, dealt the damage.


@dataclass
class Tally:
    """Totals over games. They are whole numbers, so the order of adding cannot change them."""

    stats: Counter[tuple[str, str]] = field(default_factory=Counter)  # By label and stat.
    falls: Counter[tuple[str, str]] = field(default_factory=Counter)  # By side and hex.

    def add(self, other: "Tally") -> None:
        self.stats.update(other.stats)
        self.falls.update(other.falls)

    def count(self, events: Iterable[Event], survivors: Iterable[Piece]) -> None:
        self.stats.update((unit.figures.label, "fielded") for unit in survivors)
        for event in events:
            if type(event) is Attacked or type(event) is Fired:
                self.stats[event.attacker.figures.label, "attacks"] += 1
            elif type(event) is Wounded:
                self._credit_damage(event, event.wounds)
            elif type(event) is Destroyed:
                unit = event.unit
                self.stats[unit.figures.label, "fielded"] += 1
                self.stats[unit.figures.label, "lost"] += 1
                self.falls[unit.side, unit.hex] += 1
                self._credit_damage(event, unit.lives)

    def _credit_damage(self, damage: Wounded | Destroyed, wounds: int) -> None:
        kind = damage.by.figures.label if damage.by else NO_UNIT
        if damage.by and damage.by.side == damage.unit.side:
            self.stats[kind, "friendly_wounds"] += wounds
            return
        self.stats[kind, "wounds"] += wounds
        if isinstance(damage, Destroyed):
            self.stats[kind, "kills"] += 1
            self.stats[kind, "points_destroyed"] += damage.unit.figures.points


class UnitStats(NamedTuple):
    """`fielded` is the mean number of units per game. Later fields are means per unit per game."""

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
    """`by_kind["cannon"].kills`, and so on for each kind that took part.

    A kind that the other side fields has a row of its own, such as "orcs for imperial".
    """

    def __init__(self, tally: Tally, games: int, ruleset: Ruleset) -> None:
        self.uncredited_wounds = tally.stats[NO_UNIT, "wounds"] / games
        """The mean number of wounds per game that a module dealt, and no unit."""
        self._stats = {
            kind.label: UnitStats(
                kind.side,
                kind.points,
                fielded / games,
                *(tally.stats[kind.label, stat] / fielded for stat in STATS[1:]),
            )
            for kind in ruleset.fielded
            if (fielded := tally.stats[kind.label, "fielded"])
        }
        self._sides = ruleset.sides
        # A kind's name alone means its own side's row, or else the only row that it has.
        fielded_kinds = [kind for kind in reversed(ruleset.fielded) if kind.label in self._stats]
        self._labels = {
            name: kind.label
            for kind in fielded_kinds
            for name in (kind.name, f"{kind.name} for {kind.side}")
        }

    def __getitem__(self, kind: str) -> UnitStats:
        try:
            label = self._labels.get(find_name(str(kind), self._labels) or "")
            return self._stats[label or checks.one_of(kind, self._stats, "kind in this study")]
        except ValueError as error:
            raise KeyError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._stats)

    def __len__(self) -> int:
        return len(self._stats)

    def to_pandas(self) -> Any:
        return data_frame([*self.values()], index=[*self]).rename_axis("kind")

    def _page(self) -> Page:
        rows: Rows = [
            [
                self._sides.card(name),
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
            [f"{self._sides.card(name)} ({each.points} points)" for name, each in self.items()],
            [Series("mean", destroyed, [_rounded(mean, 1) for mean in destroyed], estimate=True)],
            horizontal=True,
        )
        note = "Each number after “fielded” is the mean for one unit in one game."
        if self.uncredited_wounds:
            wounds = _rounded(self.uncredited_wounds, 2)
            note += (
                f" The modules dealt {wounds} more wounds in a game, which were no unit's doing."
            )
        return Page("", [Table(header, rows), Text(note), chart])


def _rounded(mean: float, places: int) -> str:
    """A mean above zero is shown as "<0.01" if it would round to 0."""
    text = f"{mean:.{places}f}"
    return f"<{10**-places:.{places}f}" if mean and not float(text) else text
