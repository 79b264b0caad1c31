"""The scenarios that ship in the package."""

from collections.abc import Mapping
from functools import cache

from bm_widget.errors import ScenarioError
from bm_widget.model import checks
from bm_widget.model.packaged import DATA, read_packaged
from bm_widget.model.scenario import Scenario, read_scenario


def scenarios() -> list[str]:
    """The keys of the built-in scenarios, the campaign's first."""
    return list(_keys())


def scenario(key: str) -> Scenario:
    """A built-in scenario."""
    try:
        known = checks.one_of(key, _keys(), "scenario")
    except ValueError as error:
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
    return tuple(dict.fromkeys([*campaign_points(), *stems]))


@cache
def _read(key: str) -> Scenario:
    return read_scenario(read_packaged(f"scenarios/{key}"))
