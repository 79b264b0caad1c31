"""Judging a player's move in a puzzle against the best play.

A move is a series of actions. It is complete as soon as something happens that the player does
not choose: a roll or draw, a decision by the enemy, or the end of the turn.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from bm_widget.authoring.from_position import as_scenario
from bm_widget.core.actions import END_TURN, Action
from bm_widget.core.scenario import ScenarioData, ruleset_for
from bm_widget.core.units import enemy_of
from bm_widget.engine.engine import Engine, first_snapshot
from bm_widget.engine.history import Snapshot
from bm_widget.io.puzzle_files import PuzzleData
from bm_widget.modules.registry import prepare
from bm_widget.reports.page import Page
from bm_widget.rules.context import Factories
from bm_widget.rules.position import Position
from bm_widget.search.solution import Solution
from bm_widget.search.solve import solve
from bm_widget.search.wording import told_apart
from bm_widget.session.match import Match, read_seed
from bm_widget.session.seats import HUMAN

Move = tuple[Action, ...]

# By goal: what a move does, and what to do.
_RESULTS = {
    "win": "wins {} of the time",
    "survive": "avoids defeat {} of the time",
    "points": "scores {} points on average",
}
_TASKS = {
    "win": "Find the best chance to win",
    "survive": "Find the best chance to avoid defeat",
    "points": "Find the best average score (points destroyed less points lost)",
}
_ACTIONS = {
    "move": "move {0.origin} to {0.target}",
    "attack": "attack {0.target} from {0.origin}",
    "fire": "fire at {0.target}",
}


@dataclass(frozen=True, repr=False)
class Judgement:
    """The exact `value` of a move and of the `best`. It is true if they are equal."""

    value: Fraction
    best: Fraction
    goal: str

    def __bool__(self) -> bool:
        return self.value == self.best

    def __repr__(self) -> str:
        value, best = told_apart(self.value, self.best, self.goal)
        yours = f"Your move {_RESULTS[self.goal].format(value)}"
        return (
            f"Right. {yours}, and none does better." if self else f"{yours}, and the best {best}."
        )


def position_of(engine: Engine) -> tuple[ScenarioData, tuple[Any, ...]]:
    """A game as a scenario of the start of its turn, and the actions and draws since its card."""
    start, so_far = _start_of_turn(engine), engine.snapshot().answers
    while _draws_a_card(start):
        start.replay(so_far[0])
        so_far = so_far[1:]
    return as_scenario(start.context), so_far


def _start_of_turn(engine: Engine) -> Engine:
    engine.require_decision()
    if engine.context.state.step:
        raise ValueError("A puzzle cannot start while the battle is being set up.")
    return Engine(engine.snapshot()._replace(answers=()))


def _draws_a_card(engine: Engine) -> bool:
    return engine.chance is not None and engine.chance.source == "card"


class Judge:
    """One puzzle's opening position and its solution. Nothing is solved until it is needed."""

    def __init__(self, puzzle: PuzzleData, factories: Factories) -> None:
        self.puzzle, self._factories = puzzle, factories
        self._solutions: dict[Move, Solution] = {}

    @cached_property
    def start(self) -> Snapshot:
        """The same every time: the seed is fixed, for draws such as a hand that is not given."""
        scenario = self.puzzle.scenario
        config = prepare(scenario, ruleset_for(scenario, None), (), self._factories)
        engine = Engine(first_snapshot(config, seed=0))
        engine.advance()
        turn = _start_of_turn(engine)
        if _draws_a_card(turn):
            raise ValueError(
                'A puzzle needs a Battle card that commands a unit in it, as in cards=["orcs"].'
            )
        try:
            for answer in self.puzzle.so_far:
                turn.replay(answer)
        except ValueError as error:
            raise ValueError(f"The turn so far cannot be played again. {error}") from None
        turn.advance()
        turn.require_decision()
        return turn.snapshot()

    @cached_property
    def side(self) -> str:
        return Engine(self.start).require_decision().side

    def new_match(self) -> Match:
        """The puzzle as a game, with new dice. Greedy plays the enemy."""
        engine = Engine(self.start._replace(seed=read_seed(None)))
        return Match(engine, {self.side: HUMAN, enemy_of(self.side): "greedy"})

    def solution(self, move: Move = ()) -> Solution:
        """The best play after those first actions of a move."""
        if move not in self._solutions:
            goal = self._survives if self.puzzle.goal == "survive" else self.puzzle.goal
            self._solutions[move] = solve(self._after(move), goal, self.puzzle.turns)
        return self._solutions[move]

    @cached_property
    def task(self) -> str:
        """The goal in words, with the coming cards if they matter."""
        turns, script = self.puzzle.turns, Engine(self.start).context.state.script
        within = "in this turn" if turns == 1 else f"over {turns} turns"
        cards = ", then ".join(f'"{card}"' for card in script[: turns - 1])
        return f"{_TASKS[self.puzzle.goal]} {within}." + (cards and f" Next card: {cards}.")

    @cached_property
    def answer(self) -> Move:
        """One of the best moves."""
        move: Move = (self.solution().action,)
        while not self.is_complete(move):
            move += (self.solution(move).action,)
        return move

    def answer_in_words(self) -> str:
        actions = (_ACTIONS.get(action.verb, "{0}").format(action) for action in self.answer)
        return f"The best move is to {', then '.join(actions)}. It {self._best_result()}."

    def require_real_choice(self) -> None:
        steps = (self.solution(self.answer[:index]) for index in range(len(self.answer)))
        if all(len(set(step.values.values())) == 1 for step in steps):
            raise ValueError(
                f"This position has no real choice: every move {self._best_result()}. "
                "Change the position, the goal or the number of turns."
            )

    def read(self, actions: Iterable[str]) -> Move:
        """The legal actions that a user's words name."""
        move: Move = ()
        for text in actions:
            if not self._is_choosing(engine := self._after(move)):
                raise ValueError(
                    f"The move is complete after {str(move[-1])!r}, since what comes next is not "
                    "your choice. Leave out the actions after it."
                )
            move += (engine.legal(text),)
        if not move:
            raise ValueError('Give the actions of your move, as in check("attack c3 d3").')
        return move

    def is_complete(self, move: Move) -> bool:
        engine = self._after(move)
        return not self._is_choosing(engine) or engine.require_decision().actions == [END_TURN]

    def judge(self, move: Move) -> Judgement:
        """Whatever the move leaves open counts as played in the best way."""
        # Each solution counts points from its own position, so only their losses can be added up.
        lost = sum(step.value - step.values[action] for step, action in self._steps(move))
        best = self.solution().value
        return Judgement(best - lost, best, self.puzzle.goal)

    def tree(self, move: Move) -> Page:
        """The best play, beside the first action of `move` that falls short of it."""
        for step, action in self._steps(move):
            if step.values[action] < step.value:
                return step.explain(action=action)
        return self.solution().explain()

    def _steps(self, move: Move) -> Iterator[tuple[Solution, Action]]:
        return ((self.solution(move[:index]), action) for index, action in enumerate(move))

    def _after(self, move: Move) -> Engine:
        return Engine(self.start._replace(answers=self.start.answers + move))

    def _is_choosing(self, engine: Engine) -> bool:
        return engine.decision is not None and engine.decision.side == self.side

    def _best_result(self) -> str:
        best, goal = self.solution().value, self.puzzle.goal
        return _RESULTS[goal].format(told_apart(best, best, goal)[0])

    def _survives(self, end: Position) -> bool:
        return not (end.outcome and end.outcome.winner == enemy_of(self.side))
