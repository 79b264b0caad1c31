"""A decision about which unit moves or strikes, and where."""

from collections.abc import Mapping

from bm_widget.core.actions import Action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.units import Piece
from bm_widget.core.words import listing
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.hook_types import Option
from bm_widget.rules.module_actions import extra_options
from bm_widget.rules.position import Position
from bm_widget.rules.refusals import for_enemy

ByTarget = Mapping[str, Action]
Scope = tuple[Piece, ByTarget, ByTarget]
"""A unit, with its moves and its blows."""

NOTHING: ByTarget = {}
NOT_YET: ByTarget = {}
"""For the blows of a unit that is only to move for now, whatever is in its reach."""


class UnitDecision(Decision):
    """Its actions are worked out unit by unit, and made into one list only for those who ask."""

    context: RuleContext
    endings: tuple[Action, ...]
    """The ways to do nothing, the mildest first."""
    _scopes: list[Scope] | None = None
    _options: Mapping[Action, Option] | None = None

    def survey(self) -> list[Scope]:
        raise NotImplementedError

    def armed(self) -> list[Piece]:
        """The units that have an attack to give up for what a module offers."""
        raise NotImplementedError

    def why_unarmed(self, unit: Piece) -> IllegalActionError:
        """Why one of the side's units is not among those."""
        return self.why_inactive(unit)

    def refusal(self, action: Action) -> IllegalActionError:
        """For what is not a move, an attack or a shot."""
        unit = self.context.state.occupants.get(action.origin or action.target)
        if unit and action in extra_options(self.context, [unit]):
            return self.why_unarmed(unit) if unit.side == self.side else for_enemy(unit, self.side)
        for module in self.context.hooks.action_refusal:
            if refusal := module.action_refusal(Position(self.context), action):
                return refusal
        if alike := [repr(str(other)) for other in self.options() if other.verb == action.verb]:
            return IllegalActionError(
                "not_on_offer", f"{str(action)!r} is not on offer. Try {listing(alike, 'or')}."
            )
        return super().refusal(action)

    def scopes(self) -> list[Scope]:
        """For each unit that can move or strike."""
        if self._scopes is None:
            self._scopes = self.survey()
        return self._scopes

    def options(self) -> Mapping[Action, Option]:
        if self._options is None:
            guests = self.context.hooks.extra_actions
            self._options = extra_options(self.context, self.armed()) if guests else {}
        return self._options

    def offer(self) -> list[Action]:
        return self.listed()

    def listed(self) -> list[Action]:
        offered: list[Action] = []
        for _, moves, blows in self.scopes():
            if moves:
                offered += moves.values()
            if blows:
                offered += blows.values()
        if self.context.hooks.extra_actions:
            offered += self.options()
        offered += self.endings
        return offered

    def find(self, choice: object) -> Action | None:
        for ending in self.endings:
            if choice is ending:
                return ending
        if type(choice) is Action:
            for unit, moves, blows in self._scopes or self.scopes():
                if unit.hex == choice.origin:
                    if (moves if choice.verb == "move" else blows).get(choice.target) is choice:
                        return choice
                    break
        return super().find(choice)
