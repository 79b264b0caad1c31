"""From what a teacher wrote to a tutorial that is known to be playable. Every fault is listed."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from bm_widget.authoring.edits import replace_parts
from bm_widget.authoring.reading import read_scenario
from bm_widget.core import checks
from bm_widget.core.errors import FaultsError, FaultyFileError
from bm_widget.core.faults import Faults
from bm_widget.core.maps import read_hex
from bm_widget.core.package_data import DATA
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.units import SIDES
from bm_widget.core.words import listing, nearest
from bm_widget.io import builtin
from bm_widget.io.toml_files import TUTORIAL_FORMAT, read_body, read_bytes
from bm_widget.rules.context import Factories
from bm_widget.session.match import Match
from bm_widget.session.seats import SEAT_NAMES
from bm_widget.storage.writer import PathLike
from bm_widget.ui.tutorial.steps import Step, Task, legal_actions, matches

SHIPPED = DATA / "tutorial.toml"
MAX_STEPS = MAX_TASKS = 50
MAX_WAYS = 20  # The most ways of reaching one task that are tried.


class TutorialError(FaultsError):
    _subject = "The tutorial"


def load_tutorial(path: PathLike, factories: Factories) -> list[Step]:
    source = os.fspath(path)
    try:
        return read_tutorial(read_body(read_bytes(path), source, TUTORIAL_FORMAT), factories)
    except TutorialError as error:
        raise FaultyFileError(error.faults, source) from None


def read_tutorial(data: object, factories: Factories) -> list[Step]:
    faults, steps = Faults(), list[Step]()
    given = faults.known_entries(data, ["steps"], "part of a tutorial", "the tutorial")
    with faults.at("steps"):
        listed = checks.sequence(given.get("steps", ()), "")
        checks.whole_number(len(listed), "the number of steps", 1, MAX_STEPS)
        for number, each in enumerate(listed, 1):
            if step := _read_step(each, f"step {number}", factories, faults):
                steps.append(step)
    if faults:
        raise TutorialError(faults)
    return steps


def _parts(data: object, record: type, place: str, faults: Faults) -> dict[str, Any]:
    names = [field.name for field in fields(record)]
    return faults.known_entries(data, names, f"part of a {record.__name__.lower()}", place)


def _required(given: Mapping[str, Any], part: str) -> Any:
    if not given.get(part):
        raise ValueError(f"It needs {part!r}.")
    return given[part]


def _read_step(data: object, place: str, factories: Factories, faults: Faults) -> Step | None:
    earlier_faults = len(faults)
    given = _parts(data, Step, place, faults)
    with faults.at(place):
        title = checks.text(_required(given, "title"), "the title")
        scenario = _read_scenario(_required(given, "scenario"))
        listed = checks.sequence(given.get("tasks", ()), "the tasks")
        checks.whole_number(len(listed), "the number of tasks", 0, MAX_TASKS)
        tasks = []
        for number, each in enumerate(listed, 1):
            with faults.at(at_task := f"{place}, task {number}"):
                tasks.append(_read_task(_parts(each, Task, at_task, faults), scenario))
        step = Step(
            title=title,
            text=checks.text(given.get("text", ""), "the text"),
            done=checks.text(given.get("done", ""), "'done'"),
            scenario=scenario if scenario.name else replace_parts(scenario, name=title),
            side=checks.one_of(given.get("side", SIDES[0]), SIDES, "side"),
            opponent=checks.one_of(given.get("opponent", "greedy"), SEAT_NAMES, "opponent"),
            force=checks.mapping(given.get("force", {}), "'force'"),
            tasks=tuple(tasks),
        )
        if len(faults) == earlier_faults:
            _play_through(step, factories)
            return step
    return None


def _read_scenario(given: object) -> ScenarioData:
    if isinstance(given, ScenarioData):
        return given
    return builtin.scenario(given) if isinstance(given, str) else read_scenario(given)


def _read_task(given: Mapping[str, Any], scenario: ScenarioData) -> Task:
    accepted = checks.one_or_more(_required(given, "accept"))
    wrong = checks.mapping(given.get("wrong", {}), "'wrong'")
    return Task(
        text=checks.text(given.get("text", ""), "the text"),
        ask=checks.text(_required(given, "ask"), "'ask'"),
        accept=tuple(checks.text(pattern, "an action") for pattern in accepted),
        wrong={checks.text(k, "an action"): checks.text(v, "a reply") for k, v in wrong.items()},
        hexes=tuple(read_hex(h, scenario.map) for h in checks.one_or_more(given.get("hexes", ()))),
    )


def _play_through(step: Step, factories: Factories) -> None:
    """Refuse a task that cannot be done after some accepted answer, or a pattern with no use."""
    ways: list[tuple[list[str], Match]] = [([], step.start(factories))]
    has_tried_all = True
    for number, task in enumerate(step.tasks, 1):
        for path, match in ways:
            if not task.answers(match):
                after = f" after {listing(map(repr, path))}" if path else ""
                problem = _unmatched(task.accept[0], legal_actions(match))
                raise ValueError(f"Task {number} cannot be done{after}. {problem}")
        legal = [action for _, match in ways for action in legal_actions(match)]
        for pattern in (*task.accept, *task.wrong) if has_tried_all else ():
            if not any(matches(action, pattern) for action in legal):
                raise ValueError(f"Task {number} has an error. {_unmatched(pattern, legal)}")
        onward = [(path, match, action) for path, match in ways for action in task.answers(match)]
        has_tried_all &= len(onward) <= MAX_WAYS
        ways = [([*path, a], _after(match, a)) for path, match, a in onward[:MAX_WAYS]]


def _after(match: Match, action: str) -> Match:
    copy = match.copy()
    copy.transaction(copy.engine.decide, action)
    return copy


def _unmatched(pattern: str, legal: Sequence[str]) -> str:
    if not legal:
        return "The battle is over by then."
    closest = nearest(pattern, legal, closeness=0)
    return f"No legal action is {pattern!r:.60}. The closest is {closest!r}."
