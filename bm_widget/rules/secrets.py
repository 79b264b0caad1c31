"""What a side may know. Bots and boards read a battle only through `seen_by`."""

from bm_widget.core.state import State
from bm_widget.core.units import SIDES, Piece, inert_kind
from bm_widget.rules.context import RuleContext
from bm_widget.rules.setup.space import fixed_units

HIDDEN = "hidden"
_FACE_DOWN = {side: inert_kind(HIDDEN, side, HIDDEN) for side in SIDES}


def has_secrets(context: RuleContext) -> bool:
    if context.state.step:
        return _is_deploying_face_down(context)
    return bool(context.hooks.conceal_notes)


def knows_decision(context: RuleContext, decider: str, viewer: str | None) -> bool:
    """Whether `viewer` may see a decision. Its question and actions can give a secret away."""
    return viewer == decider or not has_secrets(context)


def _is_deploying_face_down(context: RuleContext) -> bool:
    return context.state.step == "deployment" and context.scenario.deployment == "hidden"


def is_face_down(unit: Piece) -> bool:
    return unit.figures is _FACE_DOWN[unit.side]


def seen_by(context: RuleContext, viewer: str | None) -> RuleContext:
    """The battle without the secrets of the other side, or with no viewer those of both."""
    if not has_secrets(context):
        return context
    if context.state.step:  # A module has no secret before the last step of setting up is over.
        state = context.state.copy()
        _turn_face_down(state, viewer, fixed_units(context))
    else:
        state = context.state.shallow_copy()
        state.notes = context.notes_seen_by(viewer)
    seen = RuleContext(context.config, state)
    seen.events, seen.lookahead = context.events, context.lookahead
    return seen


def _turn_face_down(state: State, viewer: str | None, fixed: int) -> None:
    """Hide the enemy's units, except the first `fixed`, which the scenario itself has placed."""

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
