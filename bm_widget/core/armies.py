"""`Army`: the units that a side brings to a battle, to be deployed there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from bm_widget.core import checks
from bm_widget.core.errors import ScenarioError
from bm_widget.core.faults import Faults
from bm_widget.core.ruleset import RulesData, Ruleset, kind_name, read_rules, standard_ruleset
from bm_widget.core.units import MAX_STAT, SIDES, UnitKind
from bm_widget.core.words import counted

MAX_POINTS = 10_000
MAX_UNITS = 1000
PARTS = ("side", "units", "max_points", "elites")
_NONE: Mapping[str, int] = MappingProxyType({})


@dataclass(frozen=True, init=False, repr=False)
class Army:
    """A side's `units`, as a count for each kind; with none given, those in the box.

    The kinds may be either side's. `elites` says how many of them are elite.
    Pass `rules` for house rules' kinds and prices.
    """

    side: str
    units: Mapping[str, int]
    max_points: int | None
    elites: Mapping[str, int]
    _ruleset: Ruleset = field(compare=False)

    def __init__(
        self,
        side: str,
        units: Mapping[str, int] | None = None,
        max_points: int | None = None,
        *,
        elites: Mapping[str, int] = _NONE,
        rules: RulesData | None = None,
    ) -> None:
        _fill(self, read_rules(rules), side, units, max_points, elites)
        _check(self)

    @property
    def points(self) -> int:
        return sum(kind.points for kind, _ in troops_of(self))

    def __hash__(self) -> int:
        return hash((self.side, *self.units.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return read_army, (parts_of(self), self._ruleset)

    def __repr__(self) -> str:
        units = ", ".join(
            f"{count} {name}" + (f" ({self.elites[name]} elite)" if name in self.elites else "")
            for name, count in self.units.items()
        )
        priced = self.units.keys() <= self._ruleset.kinds.keys()
        cost = f", {counted(self.points, 'point')}" if priced else ""
        return f"<{self._ruleset.sides[self.side].army}{cost}: {units}>"


def read_army(value: object, ruleset: Ruleset | None = None) -> Army:
    """Takes an army or a dict of its arguments. `priced_by` checks it once the rules are known."""
    if isinstance(value, Army):
        return value
    if not isinstance(value, Mapping):
        raise ValueError(f"Expected a bm.Army, but got {value!r}.")
    army = Army.__new__(Army)
    _fill(army, ruleset or standard_ruleset(), **checks.named(value, PARTS, "part of an army"))
    return army


def priced_by(army: Army, ruleset: Ruleset) -> Army:
    """The same army under this ruleset. Raises a ScenarioError if it is not legal there."""
    repriced = read_army(parts_of(army), ruleset)
    _check(repriced)
    return repriced


def parts_of(army: Army) -> dict[str, Any]:
    values = (army.side, dict(army.units), army.max_points, dict(army.elites))
    return dict(zip(PARTS, values, strict=True))


def troops_of(army: Army) -> Iterator[tuple[UnitKind, bool]]:
    """The kind of each unit, and whether it is elite."""
    for name, count in army.units.items():
        for number in range(count):
            yield army._ruleset.kind(name, army.side), number < army.elites.get(name, 0)


def read_max_points(value: object) -> int | None:
    return None if value is None else checks.whole_number(value, "the maximum", 1, MAX_POINTS)


def _fill(
    army: Army,
    ruleset: Ruleset,
    side: object = None,
    units: object = None,
    max_points: object = None,
    elites: object = _NONE,
) -> None:
    faults = Faults()
    with faults.at("side"):
        side = checks.one_of(side, SIDES, "side")
    with faults.at("max_points"):
        max_points = read_max_points(max_points)
    if units is None:
        units = {kind.name: kind.in_box for kind in ruleset.kinds.values() if kind.side == side}
    vars(army).update(
        side=side,
        units=_read_counts(units, "units", faults),
        max_points=max_points,
        elites=_read_counts(elites, "elites", faults),
        _ruleset=ruleset,
    )
    faults.raise_any()


def _read_counts(given: object, part: str, faults: Faults) -> Mapping[str, int]:
    counts: dict[str, int] = {}
    for spelling, count in faults.entries(given, part):
        with faults.at(f"{part}, {spelling}"):
            if (name := kind_name(spelling)) in counts:
                raise ValueError(f"The kind {name!r} is given twice.")
            counts[name] = checks.whole_number(count, "the number of units", 0, MAX_STAT)
    with faults.at(part):
        checks.whole_number(sum(counts.values()), "the size of an army", 0, MAX_UNITS)
    # In the order of the point list, so that the order of a dict cannot change a game.
    order = dict.fromkeys([*standard_ruleset().kinds, *sorted(counts)])
    return MappingProxyType({name: counts[name] for name in order if counts.get(name)})


def _check(army: Army) -> None:
    faults = Faults()
    for name in army.units:
        with faults.at(f"units, {name}"):
            army._ruleset.kind(name)
    for name, count in army.elites.items():
        if count > (most := army.units.get(name, 0)):
            faults.append(f"elites, {name}: The army has {most} of them, not {count}.")
    faults.raise_any()
    if not army.units:
        raise ScenarioError(["units: An army needs at least one."])
    if army.max_points is not None and army.points > army.max_points:
        raise ScenarioError([f"max_points: {over_the_maximum(army, army.max_points)}"])


def over_the_maximum(army: Army, maximum: int) -> str:
    terms = " + ".join(
        f"{count} × {army._ruleset.kind(name).points} for {name}"
        for name, count in army.units.items()
    )
    return f"The army costs {army.points} points ({terms}), and the maximum is {maximum}."
