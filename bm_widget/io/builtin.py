"""The scenarios that ship in the package."""

import re
from collections.abc import Mapping
from functools import cache

from bm_widget.authoring.reading import read_scenario
from bm_widget.core import checks
from bm_widget.core.errors import ScenarioError
from bm_widget.core.package_data import DATA, read_packaged
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.side_names import BOXED_NAMES, SideNames
from bm_widget.core.words import find_name

# The verbs that follow a side's name in the built-in briefings.
_PLURALS = {"has": "have", "marches": "march"} | {
    f"{verb}s": verb for verb in ("deploy", "gather", "lay", "pick")
}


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


def briefing_of(battle: ScenarioData, names: SideNames) -> str:
    """A built-in briefing follows the sides' names. A user's own is shown as it was written."""
    if names == BOXED_NAMES or all(battle.briefing != _read(key).briefing for key in _keys()):
        return battle.briefing

    def renamed(found: re.Match[str]) -> str:
        name, verb = names[found["side"].lower()], found["verb"]
        if found["the"]:
            return f"The {name.army}"
        return f"{name} {name.agree(_PLURALS[verb], verb)}" if verb else name

    side = r"(?P<the>The )?(?P<side>Imperial|Chaos)"
    return re.sub(rf"{side}( army| (?P<verb>{'|'.join(_PLURALS)}))?", renamed, battle.briefing)


@cache
def campaign_points() -> Mapping[str, int]:
    """The key of each battle of the campaign, in order, and the points for winning it."""
    points: dict[str, int] = read_packaged("campaign")["points"]
    return points


@cache
def _keys() -> tuple[str, ...]:
    stems = sorted(path.stem for path in (DATA / "scenarios").glob("*.toml"))
    return tuple(dict.fromkeys([*campaign_points(), "quick", "pitched", *stems]))


@cache
def _read(key: str) -> ScenarioData:
    return read_scenario(read_packaged(f"scenarios/{key}"))
