"""What a side may know. Bots and boards read the table only as it is given here."""

from collections.abc import Mapping
from typing import Any

from bm_widget.core.state import State
from bm_widget.core.units import SIDES, Piece, UnitKind
from bm_widget.rules.context import Table
from bm_widget.rules.setup.space import fixed_units

HIDDEN = "hidden"
_FACE_DOWN = {
    side: UnitKind(HIDDEN, side, 0, HIDDEN, 0, 0, 0, 0, "", "", singular=True) for side in SIDES
}


def has_secrets(table: Table) -> bool:
    if table.state.step:
        return _is_deploying_face_down(table)
    return bool(table.hooks.conceal_notes)


def knows_decision(table: Table, decider: str, viewer: str | None) -> bool:
    """What is asked and offered can itself give a secret away."""
    return viewer == decider or not has_secrets(table)


def _is_deploying_face_down(table: Table) -> bool:
    return table.state.step == "deployment" and table.scenario.deployment == "hidden"


def is_face_down(unit: Piece) -> bool:
    return unit.figures is _FACE_DOWN[unit.side]


def seen_by(table: Table, viewer: str | None) -> Table:
    """The table without the secrets of the other side, or with no viewer those of both."""
    if not has_secrets(table):
        return table
    if table.state.step:  # A module has no secret before the last step of setting up is over.
        _turn_face_down(state := table.state.copy(), viewer, fixed_units(table))
    else:
        state = table.state.alias()
        state.notes = _concealed_notes(table, viewer)
    seen = Table(table.setup, state)
    seen.events = table.events
    return seen


def _concealed_notes(table: Table, viewer: str | None) -> Mapping[str, Any]:
    """Notes are immutable, and most decisions leave them alone, so the last answer is kept."""
    whole, (last_whole, last_viewer, notes) = table.state.notes, table.concealed
    if whole is not last_whole or viewer != last_viewer:
        notes = {**whole}
        for module in table.hooks.conceal_notes:
            notes[module.name] = module.conceal_notes(notes.get(module.name), viewer)
        table.concealed = whole, viewer, notes
    return notes


def _turn_face_down(state: State, viewer: str | None, fixed: int) -> None:
    def shown(index: int, unit: Piece) -> Piece:
        if unit.side == viewer or unit.id < fixed:
            return unit
        # Even the id would tell the kind, since ids follow the army's list.
        return Piece(-1 - index, _FACE_DOWN[unit.side], unit.side, unit.hex, 0, False)

    units = [shown(index, unit) for index, unit in enumerate(state.living())]
    for unit in [*state.units.values()]:
        state.remove(unit)
    state.off_board = tuple(unit for unit in units if not unit.hex)
    for unit in units:
        if unit.hex:
            state.put(unit)
