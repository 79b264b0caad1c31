"""Running the rules from any point of a search, with every outcome of every chance.

A generator cannot be copied, so going back to a point means replaying the answers that led there.
Within a `Loop` there is a quicker way: the running rule is given that point's state and variables.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from bm_widget.core.actions import Action
from bm_widget.core.chance import Chance
from bm_widget.core.errors import SolveError
from bm_widget.core.events import Event
from bm_widget.core.state import State
from bm_widget.engine.engine import Redraw
from bm_widget.engine.history import Snapshot
from bm_widget.probability.deck import usable
from bm_widget.rules.context import Lookahead, RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.turns import makes_a_turn, play_turns

# The most chances in a row, or decisions in one line of play. More suggests a rule without an end.
LONGEST_LINE = 150

Answers = tuple[Any, ...]


class Route(NamedTuple):
    """The answers that lead on from a node; or with None, from the start of the first turn."""

    start: "Node | None"
    answers: Answers


class Origin(NamedTuple):
    """The route to the first decision of a `Loop`, and a number that stands for it in a key."""

    route: Route
    number: int


class Node(NamedTuple):
    """A point of the search: a decision, or the start of a turn, whose one action is None."""

    key: Hashable
    route: Route
    state: State
    events: list[Event]  # Of its turn so far.
    side: str  # Who decides. It is empty at the start of a turn.
    actions: Sequence[Action | None]
    loop: Origin | None
    variables: list[tuple[str, Any]]  # The loop's.
    depth: int


def endless() -> SolveError:
    return SolveError(
        "size",
        f"A line of play has more than {LONGEST_LINE} decisions, or as many chances in a row. "
        "Use fewer turns. If a module rolls again without end, see `play.solving` in the manual.",
    )


class Explorer:
    """`context` and `request` are where the rules now stand. `count` is told the steps taken."""

    context: RuleContext
    request: Decision | Chance | None

    def __init__(self, snapshot: Snapshot, last_turn: int, count: Callable[[int], None]) -> None:
        self._snapshot, self._count = snapshot, count
        self._opening = snapshot.opening.copy()
        self._lookahead = Lookahead(last_turn)
        # Chances are not counted, so that the size of a search tells nothing of a secret.
        self._steps_to_root = sum(isinstance(answer, Action) for answer in snapshot.answers)
        self._go_to(None)

    @property
    def is_at_end(self) -> bool:
        state = self.context.state
        return self.request is None and (
            state.outcome is not None or state.turn >= self._lookahead.last_turn
        )

    def node(self, key: Hashable, route: Route) -> Node:
        """Where the rules now stand, which `route` has led to."""
        depth = route.start.depth + 1 if route.start else 0
        if depth > LONGEST_LINE:
            raise endless()
        state, decision = self.context.state.copy(), self.request
        assert not isinstance(decision, Chance), "`outcomes` leaves no chance undrawn."
        if decision is None:
            self._drop_useless_cards(state)
            return Node(key, route, state, [], "", [None], None, [], depth)
        events, loop = self.context.events.copy(), decision.loop.origin if decision.loop else None
        variables = [(name, getattr(decision, name)) for name in decision.loop_variables]
        actions = decision.listed()
        return Node(key, route, state, events, decision.side, actions, loop, variables, depth)

    def outcomes(self, node: Node, first: Answers) -> Iterator[tuple[int, int, Route]]:
        """Give the `first` answers at the node, and stop wherever the chances that follow lead.

        Each stop comes with its chance, as a numerator and a denominator.
        """
        waiting = [(1, 1, first)]
        while waiting:
            ways, out_of, answers = waiting.pop()
            self._go_to(node)
            self._give(answers)
            while isinstance(chance := self.request, Chance):
                if len(answers) > LONGEST_LINE:
                    raise endless()
                weighted, total = _weighted(chance)
                out_of *= total
                for outcome, weight in weighted[:0:-1]:
                    waiting.append((ways * weight, out_of, (*answers, outcome)))
                outcome, weight = weighted[0]
                ways, answers = ways * weight, (*answers, outcome)
                self._give((outcome,))
            yield ways, out_of, Route(node, answers)

    def _go_to(self, node: Node | None) -> None:
        if node is None:
            self._start(self._opening, None)
            self._send_all((None, *self._snapshot.answers))
            self.context.lookahead = self._lookahead
            self._count(self._steps_to_root)
        elif not node.side:
            self._start(node.state, self._lookahead)
        elif node.loop is None:
            self._follow(node.route)
        else:
            loop = getattr(self.request, "loop", None)
            if loop is None or loop.origin is not node.loop:
                self._follow(node.loop.route)
                self.request.loop.origin = node.loop  # type: ignore[union-attr]
            self.context.state.become(node.state)
            self.context.events = node.events.copy()
            for name, value in node.variables:
                setattr(self.request, name, value)

    def _follow(self, route: Route) -> None:
        self._go_to(route.start)
        self._give(route.answers)

    def _start(self, state: State, lookahead: Lookahead | None) -> None:
        self.context = RuleContext(self._snapshot.config, state.copy())
        self.context.lookahead = lookahead
        self._rules, self.request = play_turns(self.context), None

    def _give(self, answers: Answers) -> None:
        self._count(len(answers))
        self._send_all(answers)

    def _send_all(self, answers: Answers) -> None:
        try:
            for answer in answers:
                if type(answer) is Redraw:
                    self.context.state.notes = answer.notes
                else:
                    self.request = self._rules.send(answer)
        except StopIteration:
            self.request = None

    def _drop_useless_cards(self, state: State) -> None:
        """The rules would draw and discard them in any order, to no effect on the play."""
        context, ruleset = self.context, self.context.ruleset
        scripted = any(makes_a_turn(context, ruleset.card(text)) for text in state.script)
        if not (scripted or context.hooks.take_turn):
            piles = usable(state.deck, state, ruleset), usable(state.played, state, ruleset)
            self._lookahead.dropped_cards |= piles != (state.deck, state.played)
            state.deck, state.played = piles


def _weighted(chance: Chance) -> tuple[list[tuple[Any, int]], int]:
    """Each outcome that can happen with its weight, and the total weight."""
    if chance.weights is None:
        return [*Counter(chance.outcomes).items()], len(chance.outcomes)
    pairs = zip(chance.outcomes, chance.weights, strict=True)
    return [pair for pair in pairs if pair[1]], sum(chance.weights)
