"""The board's hint, where a turn is small enough to solve."""

from bm_widget.core.actions import Action, Hint, hint_of
from bm_widget.core.errors import SolveError
from bm_widget.engine.engine import Engine
from bm_widget.reports.page import Page
from bm_widget.search.solution import Solution
from bm_widget.search.solve import solve
from bm_widget.search.wording import told_apart

STEPS = 25_000  # No more than about a second.
_CLAIMS = {
    "win": "It gives the best chance to win in this turn, {}. The next best gives {}.",
    "points": "It gains the most points in this turn, {} on average. The next best gains {}.",
}


def exact_hint(engine: Engine, advised: Hint) -> tuple[Hint, Page] | None:
    """The best action for a win, or failing that for points, and the page that compares them all.

    It is None where nothing is at stake in this turn. The expert has `advised` an action.
    """
    for goal in _CLAIMS:
        try:
            solution = solve(engine, goal, limit=STEPS)
        except SolveError:
            return None
        if solution.value > 0 and len(solution.actions) < len(solution.values):
            action = advised if advised in solution.actions else solution.action
            page = solution.explain(action=None if action is advised else advised)
            return hint_of(action, _reason(solution, goal, advised)), page
    return None


def _reason(solution: Solution, goal: str, advised: Action) -> str:
    second = next(value for value in solution.values.values() if value < solution.value)
    lower, best = told_apart(second, solution.value, goal)
    claim = _CLAIMS[goal].format(best, lower)
    if goal == "points" and advised not in solution.actions:
        return f'{claim} The expert, which also thinks of later turns, would choose "{advised}".'
    return claim
