"""The actions that modules offer a unit in place of its attack."""

from collections.abc import Sequence

from bm_widget.core.actions import Action
from bm_widget.core.units import Piece
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.hook_calls import call_hook
from bm_widget.rules.hook_types import Option
from bm_widget.rules.position import Position


def extra_options(context: RuleContext, units: Sequence[Piece]) -> dict[Action, Option]:
    """The options for those units. An action's origin, or else its target, is its unit's hex."""
    view, options = Position(context), {}
    for module in context.hooks.extra_actions:
        for unit in units:
            for option in module.extra_actions(view, unit):
                options[option.action] = option
    return options


def do_extra(context: RuleContext, unit: Piece, action: Action) -> Procedure[None]:
    for module in context.hooks.extra_actions:
        for option in module.extra_actions(Position(context), unit):
            if option.action == action:
                yield from call_hook(context, module, "on_extra_action", unit, option)
                return
