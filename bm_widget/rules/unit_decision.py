"""A decision about which unit moves or attacks, and where."""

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
UnitActions = tuple[Piece, ByTarget, ByTarget]
"""A unit, with its moves and its attacks, each by the hex that it names."""

NO_ACTIONS: ByTarget = {}
ATTACKS_COME_LATER: ByTarget = {}
"""Stands for the attacks of a unit that may only move for now, though it may have a target."""


class UnitDecision(Decision):
    """Its actions are worked out unit by unit, and made into one list only for those who ask."""

    context: RuleContext
    endings: tuple[Action, ...]
    """The actions that use no unit, with "end moves" or "pass" before "end turn"."""
    _by_unit: list[UnitActions] | None = None
    _options: Mapping[Action, Option] | None = None

    def find_by_unit(self) -> list[UnitActions]:
        raise NotImplementedError

    def attackers(self) -> list[Piece]:
        """The units that may still attack, and so may take a module's action instead."""
        raise NotImplementedError

    def why_cannot_attack(self, unit: Piece) -> IllegalActionError:
        """Why one of the side's units is not among the `attackers`."""
        return self.why_inactive(unit)

    def refusal(self, action: Action) -> IllegalActionError:
        """Refuse an action that is not a move, an attack or a shot."""
        unit = self.context.state.occupants.get(action.origin or action.target)
        if unit and action in extra_options(self.context, [unit]):
            return (
                self.why_cannot_attack(unit)
                if unit.side == self.side
                else for_enemy(self.context, unit, self.side)
            )
        for module in self.context.hooks.action_refusal:
            if refusal := module.action_refusal(Position(self.context), action):
                return refusal
        if alike := [repr(str(other)) for other in self.options() if other.verb == action.verb]:
            return IllegalActionError(
                "not_on_offer", f"{str(action)!r} is not on offer. Try {listing(alike, 'or')}."
            )
        return super().refusal(action)

    def by_unit(self) -> list[UnitActions]:
        """The actions of each unit that can move or attack."""
        if self._by_unit is None:
            self._by_unit = self.find_by_unit()
        return self._by_unit

    def options(self) -> Mapping[Action, Option]:
        if self._options is None:
            any_offered = self.context.hooks.extra_actions
            self._options = extra_options(self.context, self.attackers()) if any_offered else {}
        return self._options

    def offer(self) -> list[Action]:
        return self.listed()

    def listed(self) -> list[Action]:
        offered: list[Action] = []
        for _, moves, attacks in self.by_unit():
            if moves:
                offered += moves.values()
            if attacks:
                offered += attacks.values()
        if self.context.hooks.extra_actions:
            offered += self.options()
        offered += self.endings
        return offered

    def find(self, choice: object) -> Action | None:
        """Finds an action that was taken from this decision without making the whole list."""
        for ending in self.endings:
            if choice is ending:
                return ending
        if type(choice) is Action:
            for unit, moves, attacks in self._by_unit or self.by_unit():
                if unit.hex == choice.origin:
                    if (moves if choice.verb == "move" else attacks).get(choice.target) is choice:
                        return choice
                    break
        return super().find(choice)
