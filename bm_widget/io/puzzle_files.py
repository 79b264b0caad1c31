"""A puzzle as TOML: a scenario file with a few more keys. docs/files.md describes it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bm_widget.core import checks
from bm_widget.core.errors import FaultyFileError
from bm_widget.core.faults import Faults
from bm_widget.core.scenario import SCENARIO_PARTS, ScenarioData
from bm_widget.io.records import read_answer, write_answer
from bm_widget.io.toml_files import PUZZLE_FORMAT, read_body, read_scenario_body, scenario_text
from bm_widget.rules.hooks import Module
from bm_widget.storage.kinds import PUZZLE_PARTS

GOALS = ("win", "points", "survive")


@dataclass(frozen=True)
class PuzzleData:
    """`so_far` holds the actions and draws of the first turn that come before the choice."""

    scenario: ScenarioData
    goal: str = "points"
    turns: int = 1
    title: str = ""
    brief: str = ""
    explanation: str = ""
    so_far: tuple[Any, ...] = ()


def read_part(name: str, value: object) -> Any:
    """One of `PUZZLE_PARTS`, as a user gives it."""
    if name == "goal":
        return checks.one_of(value, GOALS, "goal")
    if name == "turns":
        return checks.whole_number(value, "turns", 1)
    if name == "so_far":
        return tuple(map(read_answer, checks.sequence(value, name)))
    return checks.text(value, f"the {name}")


def puzzle_text(puzzle: PuzzleData) -> str:
    parts = {name: getattr(puzzle, name) for name in PUZZLE_PARTS}
    parts["so_far"] = [*map(write_answer, puzzle.so_far)]
    given = {name: value for name, value in parts.items() if value}
    return scenario_text(puzzle.scenario, PUZZLE_FORMAT, **given)


def read_puzzle_text(content: str | bytes, modules: Iterable[Module], source: str) -> PuzzleData:
    body = read_body(content, source, PUZZLE_FORMAT)
    faults, parts = Faults(), {}
    given = faults.known_entries(body, [*PUZZLE_PARTS, *SCENARIO_PARTS], "part of a puzzle", "")
    for name in PUZZLE_PARTS:
        if name in given:
            with faults.at(name):
                parts[name] = read_part(name, given.pop(name))
    try:
        scenario = read_scenario_body(given, modules, source)
    except FaultyFileError as error:
        faults.extend(error.faults)
    if faults:
        raise FaultyFileError(faults, source)
    return PuzzleData(scenario, **parts)
