"""What every rule works on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from bm_widget.core.events import Event
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.scenario import ScenarioData, added_terrain
from bm_widget.core.state import State
from bm_widget.core.terrain import TerrainKind
from bm_widget.rules.hooks import Hooks, Module

if TYPE_CHECKING:
    from bm_widget.rules.referee import Referee

# For each objective: the side that must take it, its hex, and whether it starts with a tower.
Objectives = tuple[tuple[str, str, bool], ...]
Notes = Mapping[str, Any]  # Each module's own state, by its name.


class Factories(NamedTuple):
    """Makes the public objects for code that hands them to users but is below api/.

    A module's `view.scenario` is a `bm.Scenario`, for example, and a bot's sample is a `bm.Game`.
    """

    scenario: Callable[[ScenarioData], Any]
    rules: Callable[[Ruleset], Any]
    new_game: Callable[..., Any]  # Takes the arguments of `bm.Game`.
    game_from_engine: Callable[..., Any]  # Takes an `Engine`, and optionally the seats.
    hint: Callable[..., Any]  # Takes a `View` and a bot or its name, and gives a `Hint`.


class GameConfig(NamedTuple):
    """The parts of a battle that never change."""

    scenario: ScenarioData
    ruleset: Ruleset
    modules: tuple[Module, ...]
    hooks: Hooks
    factories: Factories
    openings: Mapping[str, Any]  # By module: what the scenario says for it.
    objectives: Objectives = ()

    @property
    def added_terrain(self) -> dict[str, TerrainKind]:
        return added_terrain(self.ruleset, self.modules)


@dataclass
class Lookahead:
    """Tells the rules that a search is trying every outcome, up to the end of `last_turn`."""

    last_turn: int
    dropped_cards: bool = False  # It has taken the cards of destroyed units out of the deck.


class RuleContext:
    """A battle in play: its configuration, the state that the rules change, and this turn's events.

    It is what the base rules work on. Modules and bots see it through a `Position`.
    """

    # A referee calls the rules, which call hooks with a referee. `play_turns` sets this, so that
    # those files need not import each other.
    make_referee: "type[Referee]"
    lookahead: Lookahead | None = None

    def __init__(self, config: GameConfig, state: State) -> None:
        self.config = config
        self.scenario = config.scenario
        self.ruleset = config.ruleset
        self.hooks = config.hooks
        self.state = state
        self.events: list[Event] = []
        self._concealed: dict[str | None, tuple[Notes, Notes]] = {}

    def tell(self, event: Event) -> None:
        """Add an event to the log."""
        self.events.append(event)

    def notes_seen_by(self, viewer: str | None) -> Notes:
        """The modules' notes as that side may know them, or with None as anyone may."""
        notes = self.state.notes
        # Most decisions leave the notes as they are, so the last result is kept.
        original, concealed = self._concealed.get(viewer, (None, notes))
        if original is not notes:
            concealed = dict(notes)
            for module in self.hooks.conceal_notes:
                concealed[module.name] = module.conceal_notes(notes.get(module.name), viewer)
            self._concealed[viewer] = notes, concealed
        return concealed
