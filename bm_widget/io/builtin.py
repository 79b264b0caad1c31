"""The scenarios that ship in the package."""

import os
from collections.abc import Iterable, Mapping
from functools import cache

from bm_widget.core import checks
from bm_widget.core.errors import ScenarioError
from bm_widget.core.package_data import DATA, read_packaged
from bm_widget.core.scenario import Scenario, read_scenario
from bm_widget.core.words import find_name
from bm_widget.modules.registry import instances
from bm_widget.rules.hooks import Module


def scenarios() -> list[str]:
    """The keys of the built-in scenarios, the campaign's first."""
    return list(_keys())


def scenario(key: str) -> Scenario:
    """A built-in scenario, by its key or its name."""
    try:
        known = checks.one_of(key, _keys(), "scenario")
    except ValueError as error:
        names = {_read(other).name: other for other in _keys()}
        if isinstance(key, str) and (name := find_name(key, names)):
            return _read(names[name])
        raise ScenarioError([str(error)]) from None
    return _read(known)


def find_scenario(given: object, modules: Iterable[Module | str] = ()) -> Scenario:
    """A scenario, the key of a built-in one, or the path of a TOML file."""
    if isinstance(given, os.PathLike) or (
        isinstance(given, str) and given.lower().endswith(".toml")
    ):
        return Scenario.load(given, modules=instances(modules))
    if not isinstance(given, str | Scenario):
        raise TypeError(f"A scenario is a bm.Scenario or one of bm.scenarios(), not {given!r}.")
    return scenario(given) if isinstance(given, str) else given


@cache
def campaign_points() -> Mapping[str, int]:
    """The key of each battle of the campaign, in order, and the points for winning it."""
    points: dict[str, int] = read_packaged("campaign")["points"]
    return points


@cache
def _keys() -> tuple[str, ...]:
    stems = sorted(path.stem for path in (DATA / "scenarios").glob("*.toml"))
    return tuple(dict.fromkeys([*campaign_points(), "pitched", *stems]))


@cache
def _read(key: str) -> Scenario:
    return read_scenario(read_packaged(f"scenarios/{key}"))
