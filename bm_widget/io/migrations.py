"""Upgrading a save of an older format. Any damage is left as it is, for loading to report."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bm_widget.core.events import Attacked, Event
from bm_widget.core.ruleset import standard_ruleset
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot
from bm_widget.io.json_text import Json


def upgrade(data: dict[str, Json]) -> None:
    if data.get("version") == 1:
        _from_1_to_2(data)
    if data.get("version") == 2:
        _from_2_to_3(data)
    for rules in _objects([data.get("rules")]):
        rules.setdefault("terrain", standard_ruleset().parts["terrain"])
    for rules in _objects([data.get("rules")]):
        rules.setdefault("sides", {})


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
    """In format 2 a scenario had no rules or cards of its own, and two events had a key fewer."""
    data["version"] = 3
    for scenario in _objects([data.get("scenario")]):
        scenario.update(rules={}, cards=[], played=[])
    for turn in _objects(data.get("turns")):
        for event in _objects(turn.get("events")):
            if event.get("kind") == "ogre card":
                event["passed"] = False
            elif event.get("kind") == "attack":  # `with_die_sides` corrects this number.
                event["sides"] = len(hits) if isinstance(hits := event.get("hitting"), list) else 0


def with_die_sides(
    start: Snapshot, answers: Iterable[object], events: Iterable[Event]
) -> tuple[Event, ...]:
    """Format 2 left out how many faces a module's die had, so replay the turn to find out."""
    engine = Engine(start)
    sides = {}
    with suppress(Exception):  # The module may have changed since, and the game must still open.
        for answer in answers:
            engine.replay(answer)
        for event in engine.context.events:
            if isinstance(event, Attacked):
                sides[event.attacker, event.defender, event.hitting] = event.sides

    def completed(attack: Attacked) -> Attacked:
        usual = max(start.config.ruleset.die.sides, attack.sides) if attack.hitting else 0
        key = attack.attacker, attack.defender, attack.hitting
        return replace(attack, sides=sides.get(key, usual))

    return tuple(completed(event) if isinstance(event, Attacked) else event for event in events)


def _objects(items: Json) -> list[dict[str, Json]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
