"""The saved game or campaign. docs/files.md describes the format."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bm_widget.core.campaign import Progress, Result
from bm_widget.core.rule_changes import PARTS
from bm_widget.core.ruleset import read_whole_ruleset
from bm_widget.core.typed import at, plain
from bm_widget.core.units import SIDES
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import PastTurn, Snapshot, newest_first
from bm_widget.engine.rng import read_forced
from bm_widget.io import json_text
from bm_widget.io.builtin import campaign_points
from bm_widget.io.json_text import Json, each, read_count, read_keys, read_text, require_keys
from bm_widget.io.migrations import replay, replay_old, upgrade, with_all_rolls, with_die_sides
from bm_widget.io.records import (
    RecordReader,
    check_own_notes,
    find_modules,
    read_answer,
    read_outcome,
    read_whole_scenario,
    write_answer,
    write_event,
    write_modules,
    write_outcome,
    write_scenario,
    write_state,
)
from bm_widget.modules.registry import prepare
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.storage.kinds import Kind

VERSION = 4
_HEAD_KEYS = ("scenario", "rules", "modules", "seats", "called_seats", "seed")
_KEYS = ("format", "version", *_HEAD_KEYS, "forced", "current", "turns")

# A game is saved after every click, and its finished turns never change.
_TURN_TEXTS: WeakKeyDictionary[PastTurn, str] = WeakKeyDictionary()


class Saved(NamedTuple):
    engine: Engine
    seats: Mapping[str, str]
    called_seats: Mapping[str, str]
    progress: Progress | None = None  # Of the campaign, if the battle is in one.


def to_text(saved: Saved) -> str:
    config, snapshot = saved.engine.config, saved.engine.snapshot()
    records = saved.engine.records()  # Raises an error for a bot's sample, which has secrets.
    check_own_notes(config, (opening for opening, _ in records))
    head = {
        "format": (Kind.CAMPAIGN if saved.progress else Kind.GAME).format_name,
        "version": VERSION,
        **({"campaign": _write_progress(saved.progress)} if saved.progress else {}),
        "scenario": write_scenario(config.scenario),
        "rules": config.ruleset.parts,
        "modules": write_modules(config.modules),
        "seats": saved.seats,
        "called_seats": saved.called_seats,
        "seed": str(snapshot.seed),  # As text, since JavaScript's tools would round it.
        "forced": plain(snapshot.forced),
        "current": {
            "opening": write_state(snapshot.opening),
            "answers": [*map(write_answer, snapshot.answers)],
        },
    }
    turns = reversed([*map(_turn_text, newest_first(snapshot.past))])
    # A line for each key and each turn keeps the file small and still easy to compare.
    lines = "".join(f'"{key}": {json.dumps(value)},\n' for key, value in head.items())
    return "{\n" + lines + '"turns": [\n' + ",\n".join(turns) + "\n]}\n"


def _turn_text(turn: PastTurn) -> str:
    if turn not in _TURN_TEXTS:
        record = {
            "opening": write_state(turn.opening),
            "answers": [*map(write_answer, turn.answers)],
            "events": [*map(write_event, turn.events)],
        }
        _TURN_TEXTS[turn] = json.dumps(record)
    return _TURN_TEXTS[turn]


def from_text(
    content: str | bytes,
    modules: tuple[Module, ...],
    source: str,
    kinds: Sequence[Kind] = (Kind.GAME, Kind.CAMPAIGN),
    *,
    factories: Factories,
) -> Saved:
    data = json_text.parse(content, source, kinds, VERSION)
    written_in = data.get("version")
    upgrade(data)
    with json_text.naming_damage(source):
        return _read_game(data, {module.name: module for module in modules}, factories, written_in)


def _read_game(
    data: Json, modules: Mapping[str, Module], factories: Factories, written_in: Json
) -> Saved:
    with at("version"):
        if data.get("version") != VERSION:
            raise ValueError(f"There is no format {data.get('version')!r}.")
    in_campaign = data["format"] == Kind.CAMPAIGN.format_name
    with at("the top"):
        require_keys(data, (*_KEYS, "campaign") if in_campaign else _KEYS)
    with at("campaign"):
        progress = _read_progress(data["campaign"]) if in_campaign else None
    head = read_keys(
        {key: data[key] for key in _HEAD_KEYS},
        scenario=partial(read_whole_scenario, modules),
        rules=lambda value: read_whole_ruleset(require_keys(value, PARTS)),
        modules=partial(find_modules, modules),
        seats=_read_seats,
        called_seats=_read_seats,
        seed=_read_seed,
    )
    with at("scenario"):
        config = prepare(head["scenario"], head["rules"], head["modules"], factories)
    if progress:
        named = (
            r._replace(outcome=replace(r.outcome, names=config.ruleset.sides))
            for r in progress.results
        )
        progress = progress._replace(results=tuple(named))
    with at("forced"):
        forced = read_forced(data["forced"], config)
    reader = RecordReader(config)
    read_turn = partial(read_keys, opening=reader.state, answers=each(read_answer))

    past = None
    with at("turns"):
        for turn in each(partial(read_turn, events=each(reader.event)))(data["turns"]):
            start = Snapshot(config, head["seed"], past, turn["opening"], (), {})
            if written_in != VERSION:
                turn["answers"] = with_all_rolls(start, turn["answers"], turn["events"])
            if written_in == 2 and config.hooks.attack_faces:
                turn["events"] = with_die_sides(start, turn["answers"], turn["events"])
            past = PastTurn(past, **turn)
    with at("current"):
        current = read_turn(data["current"])
        engine = Engine(Snapshot(config, head["seed"], past, current["opening"], (), forced))
        with at("answers"):
            give = replay if written_in == VERSION else replay_old
            each(partial(give, engine))(current["answers"])
            if not (engine.decision or current["opening"].outcome):
                raise ValueError("The turn's record stops where no one has a decision.")
    return Saved(engine, head["seats"], head["called_seats"], progress)


def _write_progress(progress: Progress) -> Json:
    results = [{"outcome": write_outcome(r.outcome), "turns": r.turns} for r in progress.results]
    return {"seed": str(progress.seed), "results": results}


def _read_progress(data: Json) -> Progress:
    def read_result(value: Json) -> Result:
        return Result(**read_keys(value, outcome=read_outcome, turns=read_count))

    progress = Progress(**read_keys(data, seed=_read_seed, results=each(read_result)))
    if len(progress.results) >= len(campaign_points()):
        raise ValueError("There are more battles than a campaign has.")
    return progress


def _read_seats(seats: Json) -> dict[str, str]:
    return read_keys(seats, **dict.fromkeys(SIDES, read_text))


def _read_seed(seed: Json) -> int:
    if not read_text(seed).removeprefix("-").isdecimal():
        raise ValueError(f"The seed {seed!r} is not a whole number.")
    return int(seed)
