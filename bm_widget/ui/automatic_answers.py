"""The decisions that a board answers by itself, since they leave a person nothing to choose."""

from bm_widget.core.actions import END_MOVES, END_TURN, PASS, Action
from bm_widget.core.words import sentence
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot
from bm_widget.rules.secrets import has_secrets
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.session.match import Match, shows_nothing_new
from bm_widget.session.seats import HUMAN
from bm_widget.ui.protocol.scenes import ActionButton


def automatic_answer(match: Match, before: Snapshot, auto_end_for: str | None) -> Action | None:
    """The answer to the current decision, or None if it is to be asked.

    `before` is the game before the click. `auto_end_for` is the side that clicked, if it wants a
    spent turn to end by itself.
    """
    engine = match.engine
    decision, now = engine.decision, engine.snapshot()
    if not decision or match.seats[decision.side] != HUMAN or isinstance(decision, SetupDecision):
        return None
    if decision.optional:
        (trial := Engine(now)).decide(PASS)
        return PASS if passed_over(trial) else None
    if passed_over(engine):  # Its options are on offer too, so there is a choice.
        return None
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


def passed_over(engine: Engine) -> Engine | None:
    """The game at an optional question, if its side has passed and nothing has happened since."""
    now, decision = engine.snapshot(), engine.decision
    if not (
        decision and now.answers and isinstance(last := now.answers[-1], Action) and last == PASS
    ):
        return None
    earlier = Engine(now._replace(answers=now.answers[:-1]))
    asked = earlier.decision
    is_open = asked and asked.optional and asked.side == decision.side
    return earlier if is_open and earlier.count_events() == engine.count_events() else None


def standing_buttons(engine: Engine) -> list[ActionButton]:
    """The other options of a question that has been passed over."""
    earlier = passed_over(engine)
    options = earlier.require_decision().options() if earlier else {}
    return [
        {
            "action": str(action),
            "label": option.label or sentence(action),
            "final": False,
            "aside": True,
        }
        for action, option in options.items()
        if action != PASS
    ]


def offering(engine: Engine, action: str) -> Engine:
    """The game at the question that the action answers: the current one, or one passed over."""
    earlier = None if engine.require_decision().find(action) else passed_over(engine)
    return earlier if earlier and earlier.require_decision().find(action) else engine
