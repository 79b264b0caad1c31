"""`solve`: checks a request, runs the search within its limit, and makes the `Solution`."""

from contextlib import ExitStack
from fractions import Fraction
from math import prod
from typing import Any

from bm_widget.core import checks
from bm_widget.core.actions import Action
from bm_widget.core.errors import SolveError
from bm_widget.core.progress import progress_bar
from bm_widget.core.words import counted
from bm_widget.engine.engine import Engine
from bm_widget.probability.exact import decimal
from bm_widget.rules.decisions import Decision
from bm_widget.rules.unit_decision import UnitDecision
from bm_widget.search.expectimax import Result, Search
from bm_widget.search.goals import GoalGiven, read_goal
from bm_widget.search.plans import Planner
from bm_widget.search.solution import Solution

DEFAULT_LIMIT = 1_000_000
MOST_TURNS = 20
_STEPS_BETWEEN_REPORTS = 10_000


def solve(
    engine: Engine,
    goal: GoalGiven = "points",
    turns: int = 1,
    limit: int | None = None,
    progress: bool = False,
) -> Solution:
    """The best play for the side to act. The engine is only read."""
    turns = checks.whole_number(turns, "turns", 1, MOST_TURNS)
    limit = DEFAULT_LIMIT if limit is None else checks.whole_number(limit, "the limit", 1)
    decision, state = engine.decision, engine.context.state
    if decision is None:
        raise SolveError("over", f"There is nothing to solve: the battle is over. {state.outcome}")
    if state.step:
        raise SolveError("setting up", "There is nothing to solve until the battle is set up.")
    wanted = read_goal(goal, state, decision.side)
    with Steps(limit, turns, checks.flag(progress, "progress")) as steps:
        steps.refuse_if_clearly_over(decision)
        search = Search(engine.snapshot(), wanted, state.turn + turns - 1, steps.count)
        actions = decision.listed()
        results = dict(zip(actions, search.results(search.root, actions), strict=True))
        planner = Planner(search)
        ranked = sorted(actions, key=lambda each: (-results[each].value, results[each].length))
        plans = {action: planner.plan(search.root, results[action]) for action in ranked}
        _refuse_if_secrets_matter(search, results)
    return Solution(wanted.name, turns, plans, engine.config.ruleset.sides)


def _refuse_if_secrets_matter(search: Search, worst: dict[Action, Result]) -> None:
    if not search.secrets.any_in_doubt:
        return
    search.hope_for_the_best()
    for action, best in zip(worst, search.results(search.root, [*worst]), strict=True):
        if best.value != worst[action].value:
            low, high = (decimal(Fraction(each.value), 3) for each in (worst[action], best))
            raise search.secrets.refusal(
                f"and depending on them {str(action)!r} is worth from {low} to {high}"
            )


class Steps(ExitStack):
    """Counts the actions and outcomes that a search plays, shows them, and stops it at a limit."""

    def __init__(self, limit: int, turns: int, shown: bool) -> None:
        super().__init__()
        self._limit, self._turns, self._shown = limit, turns, shown
        self._taken, self._next_report = 0, min(limit, _STEPS_BETWEEN_REPORTS)
        self._bar: Any = None

    def count(self, steps: int) -> None:
        self._taken += steps
        if self._taken <= self._next_report:
            return
        if self._taken > self._limit:
            raise self._refusal(f"it needs more than {self._limit:,} steps")
        self._next_report = min(self._limit, self._taken + _STEPS_BETWEEN_REPORTS)
        if self._shown:
            if self._bar is None:  # A short search never pays for one.
                bar = progress_bar(self._limit, "step", True, desc="Solving, at most")
                self._bar = self.enter_context(bar)
            self._bar.update(self._taken - self._bar.n)

    def refuse_if_clearly_over(self, decision: Decision) -> None:
        units = decision.by_unit() if isinstance(decision, UnitDecision) else []
        ways = prod(1 + len(moves) + len(attacks) for _, moves, attacks in units) ** self._turns
        if ways > self._limit:
            over = f" over {self._turns} turns" if self._turns > 1 else ""
            raise self._refusal(
                f"the orders of its {counted(len(units), 'unit')} can be combined in more than "
                f"{self._limit:,} ways{over}"
            )

    def _refusal(self, why: str) -> SolveError:
        turns = "fewer turns, " if self._turns > 1 else ""
        return SolveError(
            "size",
            f"This position is too large to solve: {why}. Use {turns}fewer units or a card that "
            "commands fewer, or solve once some have acted. Or raise limit=, and wait longer.",
        )
