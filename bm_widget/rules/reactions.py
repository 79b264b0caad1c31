"""Letting the modules react."""

from typing import Any

from bm_widget.model.units import Piece
from bm_widget.rules.flow import Consequences, Procedure
from bm_widget.rules.table import Table
from bm_widget.rules.victory import check_victory


def react(table: Table, hook: str, *arguments: Any) -> Consequences:
    return _reactions(table, hook, arguments) if table.hooks[hook] else ()


def _reactions(table: Table, hook: str, arguments: tuple[Any, ...]) -> Procedure[None]:
    for module in table.hooks[hook]:
        yield from getattr(module, hook)(table.referee, *arguments) or ()


def settle(table: Table) -> Consequences:
    """After anything that may have moved or destroyed a unit."""
    check_victory(table)
    return _reactions(table, "after_action", ()) if table.hooks["after_action"] else ()


def arrive(table: Table, unit: Piece, cause: str) -> Procedure[None]:
    for module in table.hooks["on_arrival"]:
        if standing := table.state.units.get(unit.id):
            yield from module.on_arrival(table.referee, standing, cause) or ()
