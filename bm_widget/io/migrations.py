"""Upgrading a save of an older format. Any damage is left as it is, for loading to report."""

from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import Attacked, Event
from bm_widget.core.ruleset import standard_ruleset
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot
from bm_widget.io.json_text import Json
from bm_widget.modules.registry import options_of
from bm_widget.rules.hooks import Module

# Up to format 3, a battle line against the Ruin Guards had six cards, and a defeat gave no wound.
# Both are now rolled, so a record of those days is one in which the rolls fell that way.
_UNROLLED = {"rally": 6, "blow": 0}


def upgrade(data: dict[str, Json]) -> None:
    if data.get("version") == 1:
        _from_1_to_2(data)
    if data.get("version") == 2:
        _from_2_to_3(data)
    if data.get("version") == 3:  # Its answers need the rules to read them: see `replay_old`.
        data["version"] = 4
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


def replay(engine: Engine, answer: object) -> None:
    """Give one recorded answer. An attack on the defender's own gate, once legal, stands."""
    try:
        engine.replay(answer)
    except IllegalActionError as error:
        if error.rule != "own_gate":
            raise
        snapshot = engine.snapshot()
        engine.restore(snapshot._replace(answers=(*snapshot.answers, answer)))


def replay_old(engine: Engine, answer: object) -> None:
    """The same for a record in format 3 or earlier, followed by any rolls that it lacks."""
    replay(engine, answer)
    if any(module.name == "ruin_guards" for module in engine.config.modules):
        while (chance := engine.chance) and chance.source in _UNROLLED:
            engine.replay(_UNROLLED[chance.source])


def with_all_rolls(
    start: Snapshot, answers: tuple[object, ...], events: Iterable[Event]
) -> tuple[object, ...]:
    """The answers of a finished turn in format 3 or earlier, with any rolls that they lack."""
    if any(event.kind == "battle line" for event in events):
        with suppress(Exception):  # A module may have changed since, and the game must still open.
            engine = Engine(start)
            for answer in answers:
                replay_old(engine, answer)
            return engine.snapshot().answers
    return answers


def is_saved_as(module: Any, saved: Container[Module]) -> bool:
    """Whether a game has that module. The Guards once stopped every unit, unless told otherwise."""
    if module.name == "ruin_guards" and options_of(module) and module.heroes == "costliest":
        return module in saved or replace(module, heroes="all") in saved
    return module in saved


def with_die_sides(
    start: Snapshot, answers: Iterable[object], events: Iterable[Event]
) -> tuple[Event, ...]:
    """Format 2 left out how many faces a module's die had, so replay the turn to find out."""
    engine = Engine(start)
    sides = {}
    with suppress(Exception):  # The module may have changed since, and the game must still open.
        for answer in answers:
            replay(engine, answer)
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
