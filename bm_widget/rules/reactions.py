"""Letting the modules react."""

from typing import Any

from bm_widget.model.units import Piece
from bm_widget.rules.flow import Procedure
from bm_widget.rules.table import Table
from bm_widget.rules.victory import check_victory


def react(table: Table, hook: str, *arguments: Any) -> Procedure[None]:
    for module in table.hooks[hook]:
        yield from getattr(module, hook)(table.referee, *arguments) or ()


def settle(table: Table) -> Procedure[None]:
    """After anything that may have moved or destroyed a unit."""
    check_victory(table)
    if table.hooks["after_action"]:
        yield from react(table, "after_action")


def arrive(table: Table, unit: Piece, cause: str) -> Procedure[None]:
    for module in table.hooks["on_arrival"]:
        if standing := table.state.units.get(unit.id):
            yield from module.on_arrival(table.referee, standing, cause) or ()
