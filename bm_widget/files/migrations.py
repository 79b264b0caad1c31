"""Bringing a save of an older format up to date. What is damaged is left for the reader to name."""

from collections.abc import Iterator
from typing import Any

Json = Any


def upgrade(data: dict[str, Json]) -> None:
    if data.get("version") == 1:
        _add_setting_up(data)


def _add_setting_up(data: dict[str, Json]) -> None:
    data["version"] = 2
    if isinstance(scenario := data.get("scenario"), dict):
        scenario.update(armies=[], zones={}, deployment=None, max_points=None, lays_terrain=None)
    for state in _states(data):
        state.update(off_board=[], zones={}, step="")


def _states(data: dict[str, Json]) -> Iterator[dict[str, Json]]:
    past = data.get("turns")
    for turn in [data.get("current"), *(past if isinstance(past, list) else ())]:
        if isinstance(turn, dict) and isinstance(turn.get("opening"), dict):
            yield turn["opening"]
