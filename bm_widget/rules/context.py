"""What every rule works on."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from bm_widget.core.events import Event
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.scenario import Scenario
from bm_widget.core.state import State
from bm_widget.rules.hooks import Hooks, Module

if TYPE_CHECKING:
    from bm_widget.rules.referee import Referee

# Each one's side and hex, and whether the scenario has a tower there.
Objectives = tuple[tuple[str, str, bool], ...]


class GameConfig(NamedTuple):
    """The parts of a battle that never change."""

    scenario: Scenario
    ruleset: Ruleset
    modules: tuple[Module, ...]
    hooks: Hooks
    openings: Mapping[str, Any]  # By module: what the scenario says for it.
    objectives: Objectives = ()


class RuleContext:
    """A battle in play: the setup, the state that it changes and the events of this turn."""

    __slots__ = (
        "concealed",
        "config",
        "events",
        "hooks",
        "make_referee",
        "ruleset",
        "scenario",
        "state",
        "tell",
    )

    # Set by `play_turns`, since only a battle in play has reactions.
    make_referee: "type[Referee]"

    def __init__(self, config: GameConfig, state: State) -> None:
        self.config = config
        self.scenario = config.scenario
        self.ruleset = config.ruleset
        self.hooks = config.hooks
        self.state = state
        self.events: list[Event] = []
        self.tell = self.events.append
        self.concealed: tuple[object, str | None, dict[str, Any]] = (
            None,
            None,
            {},
        )  # Kept by `secrets`.
