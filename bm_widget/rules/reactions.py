"""Letting the modules react."""

from collections.abc import Iterable
from typing import Any

from bm_widget.core.units import Piece
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Consequences, Procedure
from bm_widget.rules.hook_calls import call_hook
from bm_widget.rules.hooks import Module
from bm_widget.rules.victory import check_victory


def react(context: RuleContext, hook: str, *arguments: Any) -> Consequences:
    """Most often no module has anything to ask or draw, and then no generator is made."""
    modules = iter(getattr(context.hooks, hook))
    for module in modules:
        if reaction := call_hook(context, module, hook, *arguments):
            return _go_on(reaction, context, modules, hook, arguments)
    return ()


def _go_on(
    reaction: Consequences,
    context: RuleContext,
    others: Iterable[Module],
    hook: str,
    arguments: tuple[Any, ...],
) -> Procedure[None]:
    yield from reaction
    for module in others:
        yield from call_hook(context, module, hook, *arguments) or ()


def settle(context: RuleContext) -> Consequences:
    """After anything that may have moved or destroyed a unit."""
    check_victory(context)
    return react(context, "after_action") if context.hooks.after_action else ()


def arrive(context: RuleContext, unit: Piece, cause: str) -> Procedure[None]:
    for module in context.hooks.on_arrival:
        if standing := context.state.units.get(unit.id):
            yield from call_hook(context, module, "on_arrival", standing, cause) or ()
