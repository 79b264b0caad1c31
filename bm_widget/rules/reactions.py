"""The points at which modules may react to what has happened."""

from typing import Any

from bm_widget.core.units import Piece
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.hook_calls import call_hook
from bm_widget.rules.victory import check_victory


def react(context: RuleContext, hook: str, *arguments: Any) -> Procedure[None]:
    """Call the hook of each module that has it."""
    for module in getattr(context.hooks, hook):
        yield from call_hook(context, module, hook, *arguments)


def settle(context: RuleContext) -> Procedure[None]:
    """Call this after anything that may have moved or destroyed a unit. It may end the battle."""
    check_victory(context)
    for module in context.hooks.after_action:
        yield from call_hook(context, module, "after_action")


def arrive(context: RuleContext, unit: Piece, cause: str) -> Procedure[None]:
    """Tell each module that a unit has arrived, for as long as it is still on the board."""
    for module in context.hooks.on_arrival:
        if current := context.state.units.get(unit.id):
            yield from call_hook(context, module, "on_arrival", current, cause)
