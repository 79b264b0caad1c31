"""What a rule may ask for: a decision from a player, or a chance."""

from collections.abc import Generator, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from bm_widget.core.actions import Action
from bm_widget.core.chance import Chance
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.side_names import SideName
from bm_widget.core.state import Outcome
from bm_widget.core.units import Piece
from bm_widget.core.words import listing
from bm_widget.rules.hook_types import Option


class Loop:
    """One call of a rule that asks a series of decisions, and keeps its variables on them.

    After each decision the rule reads back the attributes that `loop_variables` names. So a search
    can make it go on from any other decision of the same call, by setting those and the state.
    """

    origin: Any = None  # For the search: how it came to this call.


class Decision:
    """A choice for `side`. What it offers is exactly what is legal; `refusal` only says why not."""

    side: str
    optional = False  # Whether it is nearly always passed, so that a board need not stop for it.
    loop: Loop | None = None
    loop_variables: ClassVar[tuple[str, ...]] = ()
    _actions: list[Action] | None = None

    @property
    def actions(self) -> list[Action]:
        """The legal actions. They are listed only when asked for, which a replay never does."""
        if self._actions is None:
            self._actions = list(self.offer())
        return self._actions

    def listed(self) -> list[Action]:
        """The same in a new list, for a caller who may change it."""
        return self.actions.copy()

    def find(self, choice: object) -> Action | None:
        """The offered action that equals `choice`."""
        actions = self.actions
        try:
            return actions[actions.index(choice)]  # type: ignore[arg-type]
        except ValueError:
            return None

    def loop_key(self) -> Hashable:
        """Equal for two decisions of one `loop` if, in equal states, it would go on alike."""
        return tuple(getattr(self, name) for name in self.loop_variables)

    def ready(self) -> list[str]:
        """The hexes of the units that this decision is about."""
        return [*dict.fromkeys(action.origin for action in self.actions if action.origin)]

    def offer(self) -> Iterable[Action]:
        raise NotImplementedError

    def prompt(self) -> str:
        """What the player can do now, in a sentence or two."""
        raise NotImplementedError

    def options(self) -> Mapping[Action, Option]:
        """Those of the actions that a module offers."""
        return {}

    def understand(self, action: Action) -> Action:
        """The usual spelling of an action that can be written in more ways than one."""
        return action

    def refusal(self, action: Action) -> IllegalActionError:
        examples = {offered.verb: repr(str(offered)) for offered in reversed(self.actions)}
        return IllegalActionError(
            "unknown_action",
            f"{str(action)!r} is not an action here. "
            f"Try {listing(reversed(examples.values()), 'or')}; game.actions lists them all.",
        )

    def why_inactive(self, unit: Piece) -> IllegalActionError:
        """Why a unit is offered nothing."""
        raise NotImplementedError


@dataclass(eq=False, repr=False)
class Choice(Decision):
    """A decision that a module asks for. `Referee.ask` explains its fields."""

    side: str
    side_name: SideName
    question: str
    choices: Sequence[Option]
    rule: str
    only: str = ""
    optional: bool = False

    def __post_init__(self) -> None:
        self._options = {option.action: option for option in self.choices}

    def options(self) -> Mapping[Action, Option]:
        return self._options

    def offer(self) -> Iterable[Action]:
        return self._options

    def listed(self) -> list[Action]:
        return list(self._options)

    def find(self, choice: object) -> Action | None:
        option = self._options.get(choice) if isinstance(choice, Action) else None
        return option.action if option else super().find(choice)

    def prompt(self) -> str:
        return self.question

    def refusal(self, action: Action) -> IllegalActionError:
        shown = self.actions if len(self.actions) < 10 else [*self.actions[:8], self.actions[-1]]
        return IllegalActionError(
            self.rule,
            f"{str(action)!r} is not an action here. {self.side_name.does('be')} to decide. "
            f"{self.question} Try {listing((repr(str(each)) for each in shown), 'or')}.",
        )


class GameOver(Exception):
    """Raised by a rule to end the battle at once."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.outcome = outcome


Result = TypeVar("Result")
Procedure = Generator[Decision | Chance, Any, Result]
"""A rule as a generator. It yields each decision and chance, and is sent the answer."""
Reaction = Procedure[None] | None
Consequences = Iterable[Decision | Chance]
"""A procedure, or an empty tuple from a rule that has nothing to ask or draw."""
