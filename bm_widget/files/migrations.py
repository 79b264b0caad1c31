"""Bringing a save of an older format up to date. What is damaged is left for the reader to name."""

from typing import Any

Json = Any


def upgrade(data: dict[str, Json]) -> None:
    if data.get("version") == 1:
        _from_1_to_2(data)
    if data.get("version") == 2:
        _from_2_to_3(data)


def _from_1_to_2(data: dict[str, Json]) -> None:
    """Format 1 knew neither setting up nor modules with options."""
    data.update(version=2, called_seats=data.get("seats"))
    if isinstance(names := data.get("modules"), list):
        data["modules"] = dict.fromkeys(map(str, names))
    for scenario in _objects([data.get("scenario")]):
        scenario.update(armies=[], zones={}, modules={}, opening={}, reserves=[])
        scenario.update(deployment=None, max_points=None, lays_terrain=None)
    for turn in [*_objects([data.get("current")]), *_objects(data.get("turns"))]:
        for state in _objects([turn.get("opening")]):
            state.update(off_board=[], zones={}, step="")
        for event in _objects(turn.get("events")):
            if event.get("kind") == "attack":
                event["hitting"] = []


def _from_2_to_3(data: dict[str, Json]) -> None:
    """In format 2 a scenario had no rules or cards of its own."""
    data["version"] = 3
    for scenario in _objects([data.get("scenario")]):
        scenario.update(rules={}, cards=[])


def _objects(items: Json) -> list[dict[str, Json]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
