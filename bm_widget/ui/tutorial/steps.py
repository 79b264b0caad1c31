"""A tutorial's steps and tasks. docs/learning.md explains each part."""

from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from hashlib import sha256
from typing import Any

from bm_widget.core.actions import Action
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.units import enemy_of
from bm_widget.core.words import fold
from bm_widget.io.toml_files import scenario_data
from bm_widget.rules.context import Factories
from bm_widget.session.match import Match


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]


def matches(action: str, pattern: str) -> bool:
    """In a pattern, `*` stands for anything, as in "move c3 *"."""
    return fnmatchcase(fold(action), fold(pattern))


def legal_actions(match: Match) -> list[Action]:
    return [*decision.actions] if (decision := match.engine.decision) else []


@dataclass(frozen=True)
class Task:
    """One action that the learner is asked for."""

    text: str
    ask: str
    accept: tuple[str, ...]
    wrong: Mapping[str, str]  # What to say to a wrong try, by its pattern.
    hexes: tuple[str, ...]

    def answers(self, match: Match) -> list[Action]:
        """The legal actions that would complete it."""
        return [a for a in legal_actions(match) if any(matches(a, p) for p in self.accept)]


@dataclass(frozen=True)
class Step:
    """A position and its tasks. With no tasks, it is a battle that is played to its end."""

    title: str
    text: str
    done: str
    scenario: ScenarioData
    side: str
    opponent: str
    force: Mapping[str, Any]
    tasks: tuple[Task, ...]

    @cached_property
    def key(self) -> str:
        """Names it in the progress file. It changes with what is played, but not with the texts."""
        modules = [module.name for module in self.scenario.modules]
        position = scenario_data(self.scenario) | {"modules": modules}
        accepted = [task.accept for task in self.tasks]
        return digest(self.title, position, self.side, self.opponent, self.force, accepted)

    def start(self, factories: Factories) -> Match:
        """Tasks go the same way every time, so they can be checked. A battle has fresh dice."""
        game = factories.new_game(
            factories.scenario(self.scenario),
            seed=0 if self.tasks else None,
            force=self.force,
            **{enemy_of(self.side): self.opponent},
        )
        match: Match = game._match
        return match
