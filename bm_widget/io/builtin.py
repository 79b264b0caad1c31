"""The scenarios that ship in the package."""

from collections.abc import Mapping
from functools import cache

from bm_widget.authoring.reading import read_scenario
from bm_widget.core import checks
from bm_widget.core.errors import ScenarioError
from bm_widget.core.package_data import DATA, read_packaged
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.words import find_name


def scenarios() -> list[str]:
    """The keys of the built-in scenarios, the campaign's first."""
    return list(_keys())


def scenario(key: str) -> ScenarioData:
    """A built-in scenario, by its key or its name."""
    try:
        known = checks.one_of(key, _keys(), "scenario")
    except ValueError as error:
        names = {_read(other).name: other for other in _keys()}
        if isinstance(key, str) and (name := find_name(key, names)):
            return _read(names[name])
        raise ScenarioError([str(error)]) from None
    return _read(known)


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
def _read(key: str) -> ScenarioData:
    return read_scenario(read_packaged(f"scenarios/{key}"))
