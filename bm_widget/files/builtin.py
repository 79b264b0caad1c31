"""The scenarios that ship in the package."""

from functools import cache

from bm_widget.errors import ScenarioError
from bm_widget.model import checks
from bm_widget.model.packaged import DATA, read_packaged
from bm_widget.model.scenario import Scenario, read_scenario


def scenarios() -> list[str]:
    """The keys of the built-in scenarios."""
    return list(_keys())


def scenario(key: str) -> Scenario:
    """A built-in scenario."""
    try:
        known = checks.one_of(key, _keys(), "scenario")
    except ValueError as error:
        raise ScenarioError([str(error)]) from None
    return _read(known)


@cache
def _keys() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (DATA / "scenarios").glob("*.toml")))


@cache
def _read(key: str) -> Scenario:
    return read_scenario(read_packaged(f"scenarios/{key}"))
