"""Letting the modules react."""

from collections.abc import Iterable
from typing import Any

from bm_widget.core.units import Piece
from bm_widget.rules.context import Table
from bm_widget.rules.decisions import Consequences, Procedure
from bm_widget.rules.hook_calls import call_hook
from bm_widget.rules.hooks import Module
from bm_widget.rules.victory import check_victory


def react(table: Table, hook: str, *arguments: Any) -> Consequences:
    """Most often no module has anything to ask or draw, and then no generator is made."""
    modules = iter(getattr(table.hooks, hook))
    for module in modules:
        if reaction := call_hook(table, module, hook, *arguments):
            return _go_on(reaction, table, modules, hook, arguments)
    return ()


def _go_on(
    reaction: Consequences,
    table: Table,
    others: Iterable[Module],
    hook: str,
    arguments: tuple[Any, ...],
) -> Procedure[None]:
    yield from reaction
    for module in others:
        yield from call_hook(table, module, hook, *arguments) or ()


def settle(table: Table) -> Consequences:
    """After anything that may have moved or destroyed a unit."""
    check_victory(table)
    return react(table, "after_action") if table.hooks.after_action else ()


def arrive(table: Table, unit: Piece, cause: str) -> Procedure[None]:
    for module in table.hooks.on_arrival:
        if standing := table.state.units.get(unit.id):
            yield from call_hook(table, module, "on_arrival", standing, cause) or ()
