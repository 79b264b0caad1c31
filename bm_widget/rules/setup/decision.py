"""What the decisions of setting up share."""

from dataclasses import dataclass
from typing import ClassVar

from bm_widget.core.actions import Action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.side_names import SideName
from bm_widget.core.words import listing
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision


@dataclass(eq=False, repr=False)
class SetupDecision(Decision):
    side: str
    context: RuleContext
    rule: ClassVar[str] = "setting_up"

    @property
    def side_name(self) -> SideName:
        return self.context.ruleset.sides[self.side]

    def ready(self) -> list[str]:
        return []

    def taken(self) -> tuple[Action, ...]:
        """The choices made so far in this step that a player may take back, in any order."""
        return ()

    def refusal(self, action: Action) -> IllegalActionError:
        few = self.actions if len(self.actions) < 5 else [self.actions[0], self.actions[-1]]
        examples = listing((repr(str(each)) for each in few), "or")
        return IllegalActionError(
            self.rule,
            f"{str(action)!r} is not an action here. {self.side_name.does('be')} to play. "
            f"{self.prompt()} Try {examples}.",
        )
