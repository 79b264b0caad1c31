"""What a search maximises: a number made from the position at the end."""

from collections.abc import Callable
from fractions import Fraction
from math import isfinite
from typing import Any, NamedTuple

from bm_widget.core import checks
from bm_widget.core.state import State
from bm_widget.probability.arguments import plain_outcome, read_weight
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import Position
from bm_widget.rules.secrets import seen_by

Number = int | Fraction
GoalGiven = str | Callable[[Position], Any]


class Goal(NamedTuple):
    name: str  # "win", "points", or "custom" for a user's function.
    score: Callable[[RuleContext], Number]
    lowest: int | None = None
    highest: int | None = None


def read_goal(given: object, start: State, side: str) -> Goal:
    """The goal as `side` counts it, from the state `start` on."""
    if callable(given):
        return Goal("custom", lambda end: _exact(given(Position(seen_by(end, side)))))
    if not isinstance(given, str):
        raise ValueError(
            f'The goal is "points", "win" or a function of the position, not {given!r:.60}.'
        )

    def has_won(end: RuleContext) -> int:
        return int(end.state.outcome is not None and end.state.outcome.winner == side)

    def lead(state: State) -> int:
        return sum([u.figures.points * (1 if u.side == side else -1) for u in state.living()])

    if checks.one_of(given, ("points", "win"), "goal") == "win":
        return Goal("win", has_won, 0, 1)
    first_lead = lead(start)
    return Goal("points", lambda end: lead(end.state) - first_lead)


def _exact(result: object) -> Number:
    value = plain_outcome(result)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Fraction):
        return value
    if isinstance(value, float) and isfinite(value):
        return read_weight(abs(value), "the goal") * (-1 if value < 0 else 1)
    raise ValueError(f"The goal should give a number, True or False, but it gave {result!r:.60}.")
