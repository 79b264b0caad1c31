"""The decisions that a board answers by itself, since they leave a person nothing to choose."""

from bm_widget.core.actions import END_MOVES, END_TURN, PASS, Action
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot
from bm_widget.rules.secrets import has_secrets
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.session.match import Match, shows_nothing_new
from bm_widget.session.seats import HUMAN


def unasked_answer(match: Match, before: Snapshot, auto_end_for: str | None) -> Action | None:
    """The answer to the current decision, or None if it is to be asked.

    `before` is the game before the click. `auto_end_for` is the side that clicked, if it wants a
    spent turn to end by itself.
    """
    engine = match.engine
    decision, now = engine.decision, engine.snapshot()
    if not decision or match.seats[decision.side] != HUMAN or isinstance(decision, SetupDecision):
        return None
    if decision.moot:
        return decision.moot
    first, *others = decision.actions
    # A new turn is never ended unseen, even if it has nothing to offer.
    is_same_turn = decision.side == auto_end_for and now.opening is before.opening
    if is_same_turn and first in (PASS, END_MOVES, END_TURN):
        return first
    if others or first == END_TURN:
        return None
    # Not being asked would tell another person that there was no choice.
    if has_secrets(engine.context) and (match.remote.invited or not match.sole_human):
        return None
    # While the click can still be undone, going on to a roll or a card is itself a choice.
    if shows_nothing_new(before, now):
        (trial := Engine(now)).decide(first)
        return first if shows_nothing_new(before, trial.snapshot()) else None
    return first
