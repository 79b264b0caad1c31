"""The search itself: each side takes its best action, and each chance is averaged exactly."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from bm_widget.core.actions import Action
from bm_widget.engine.history import Snapshot
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.search.explorer import Answers, Explorer, Node, Route
from bm_widget.search.goals import Goal, Number
from bm_widget.search.keys import Keys
from bm_widget.search.secrets import PossibleSecrets


class Result(NamedTuple):
    """What a choice is worth under the best play."""

    value: Number
    length: int  # The decisions in its longest line of play. It breaks ties: shorter is better.
    answers: Answers = ()  # The action, after the enemy's secret if there is one.


class Search:
    """Solves one position for `side`.

    Before each of that side's actions, the enemy is given the secret that is worst for the side,
    or if the search is `hopeful` the best. Where both give one value, the secret does not matter.
    """

    def __init__(
        self, snapshot: Snapshot, goal: Goal, last_turn: int, count: Callable[[int], None]
    ) -> None:
        self.goal, self.hopeful = goal, False
        self.explorer = Explorer(snapshot, last_turn, count)
        assert isinstance(self.explorer.request, Decision)
        self.side, config = self.explorer.request.side, snapshot.config
        only_material = goal.name != "custom" and not config.modules
        self._keys = Keys(self.side, last_turn if only_material else None)
        self.secrets = PossibleSecrets(config.hooks, self._keys)
        self._table: dict[Hashable, Result] = {}
        self.root = self.explorer.node(self.key(start := Route(None, ())), start)

    def hope_for_the_best(self) -> None:
        self.hopeful, self._table = True, {}

    def key(self, route: Route) -> Hashable:
        """Of the point where the explorer stands, which `route` has led to."""
        explorer = self.explorer
        return self._keys.key(explorer.context, explorer.request, route)  # type: ignore[arg-type]

    def best(self, node: Node) -> Result:
        if best := self._table.get(node.key):
            return best
        is_ours = node.side == self.side
        unbeatable = self.goal.highest if is_ours else self.goal.lowest
        # The last action ends the turn, which is soon valued and is often good enough.
        for result in self.results(node, node.actions[::-1]):
            if best is None or (
                result.length <= best.length
                if result.value == best.value
                else (result.value > best.value) == is_ours
            ):
                best = result
                if best.value == unbeatable:
                    break
        assert best, "A decision offers at least one action."
        self._table[node.key] = best
        return best

    def results(self, node: Node, actions: Sequence[Action | None]) -> Iterator[Result]:
        config = self.explorer.context.config
        if node.side != self.side or not config.hooks.conceal_notes:
            for action in actions:
                yield self._average(node, (action,))
            return
        secrets = self.secrets.given(RuleContext(config, node.state).notes_seen_by(self.side))
        for action in actions:
            results = [self._average(node, (secret, action)) for secret in secrets]
            yield (max if self.hopeful else min)(results, key=lambda result: result.value)

    def _average(self, node: Node, answers: Answers) -> Result:
        explorer = self.explorer
        numerator, denominator, longest = 0, 1, 0
        for ways, out_of, route in explorer.outcomes(node, answers):
            if explorer.is_at_end:
                value, length = self.goal.score(explorer.context), 0
            else:
                key = self.key(route)
                value, length, _ = self._table.get(key) or self.best(explorer.node(key, route))
            if ways == out_of:
                return Result(value, length + 1, answers)
            # Adding `Fraction`s would reduce each sum on the way, which is several times slower.
            common = lcm(denominator, own := out_of * value.denominator)
            numerator *= common // denominator
            numerator += ways * value.numerator * (common // own)
            denominator, longest = common, max(longest, length)
        return Result(Fraction(numerator, denominator), longest + 1, answers)
