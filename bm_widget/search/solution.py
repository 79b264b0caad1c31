"""`Solution`: the exact value of every action in one position."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from bm_widget.core.actions import Action
from bm_widget.core.optional import data_frame
from bm_widget.core.side_names import SideName
from bm_widget.core.words import find_name, listing, suggest
from bm_widget.probability.distribution import Distribution, weights_of
from bm_widget.probability.exact import Exact
from bm_widget.probability.formatting import exact_bars
from bm_widget.reports.blocks import Answer, Block, Heading, Inline, Table, Text, Tree
from bm_widget.reports.page import Displayable, Page
from bm_widget.search.goals import Number
from bm_widget.search.plans import Plan, results_of
from bm_widget.search.trees import DecisionTree

CHOICES_IN_A_TREE = 3
_NAMED_IN_A_ROW = 4
# By goal: what the value measures, and what one result counts.
_MEASURES = {
    "win": ("chance of winning", "wins"),
    "points": ("expected points", "points destroyed less points lost"),
    "custom": ("expected value", "value of the goal"),
}


class Solution(Displayable):
    """What each legal action is worth, if the best play follows it. Get one from `game.solve`."""

    def __init__(
        self, goal: str, turns: int, plans: Mapping[Action, Plan], sides: Mapping[str, SideName]
    ) -> None:
        self._goal, self._turns, self._plans = goal, turns, plans
        self._tree = DecisionTree(goal, plans[self.action].side, sides)

    @property
    def action(self) -> Action:
        """The best action. Of several that are as good, the one that leaves least to decide."""
        return next(iter(self._plans))

    @property
    def actions(self) -> list[Action]:
        """Every action that is as good as the best."""
        best = self.value
        return [action for action, plan in self._plans.items() if plan.value == best]

    @property
    def value(self) -> Exact:
        return Exact(self._plans[self.action].value)

    @property
    def values(self) -> Mapping[str, Exact]:
        """The value of every legal action, best first."""
        return MappingProxyType({action: Exact(plan.value) for action, plan in self._plans.items()})

    @property
    def outcomes(self) -> Distribution:
        """The distribution of the goal under the best play. Its mean is `value`."""
        return self.outcomes_of(self.action)

    def outcomes_of(self, action: str) -> Distribution:
        """The distribution of the goal, if that action is followed by the best play."""
        return Distribution(results_of(self._plans[self._find(action)]), _MEASURES[self._goal][1])

    def explain(self, answers: bool = True, *, action: str | None = None) -> Page:
        """The decision tree of the best few actions, or of the best and that `action`.

        With `answers=False` it is a worksheet.
        """
        if action is None:
            choices = [alike[0] for alike in self._by_value().values()][:CHOICES_IN_A_TREE]
        else:
            choices = [*dict.fromkeys([self.action, self._find(action)])]
        # In the order of their values, they would give the answer away.
        branches = self._tree.branches([self._plans[choice] for choice in sorted(choices)])
        blocks: list[Block] = [
            Text(
                "A square is a choice, and a circle is a chance. Work back from the ends: a "
                "choice is worth the sum of its chances, each times the value that it leads to. "
                "Of each later decision, only the best choice is drawn."
            ),
            Tree(branches),
            self._verdict(),
        ]
        if answers:
            blocks += [Heading("Every action"), self._table()]
        return Page(f"Which action gives the best {self._measure()}?", blocks, answers)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each action, best first."""
        rows = [(str(action), value, float(value)) for action, value in self.values.items()]
        return data_frame(rows, columns=["action", "exact", "value"])

    def _page(self) -> Page:
        outcomes = self.outcomes
        chart = exact_bars("Results of the best play", outcomes.name, weights_of(outcomes))
        return Page(f"The best {self._measure()}", [self._verdict(), self._table(), chart])

    def _find(self, text: str) -> Action:
        if action := find_name(str(text), self._plans):
            return action
        raise ValueError(f"{text!r} is not a legal action here. {suggest(str(text), self._plans)}")

    def _measure(self) -> str:
        within = "in this turn" if self._turns == 1 else f"over {self._turns} turns"
        return f"{_MEASURES[self._goal][0]} {within}"

    def _verdict(self) -> Text:
        value = Answer(self._tree.worth(self.value))
        return Text("Best action: ", Answer(str(self.action)), ". It is worth ", value, ".")

    def _by_value(self) -> dict[Number, list[Action]]:
        groups: dict[Number, list[Action]] = {}
        for action, plan in self._plans.items():
            groups.setdefault(plan.value, []).append(action)
        return groups

    def _table(self) -> Table:
        def rows() -> Iterator[list[Inline]]:
            for value, alike in self._by_value().items():
                more = len(alike) - _NAMED_IN_A_ROW
                named = [*alike[:_NAMED_IN_A_ROW], f"{more} more"] if more > 1 else alike
                yield [listing(named, "or"), self._tree.worth(value)]

        return Table(["action", _MEASURES[self._goal][0]], [*rows()])
