"""Playing a game out again from its earlier points, with greedy on both sides."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bm_widget.bots import hint
from bm_widget.core.actions import Action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import Attacked, Destroyed, Event, Fired, Wounded
from bm_widget.core.units import SIDES
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot, newest_first
from bm_widget.engine.rng import number_at
from bm_widget.engine.view import View
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.rules.victory import who_resigned
from bm_widget.session.match import Match
from bm_widget.session.resume import unpickle

# A rollout that lasts this many turns has no winner.
MAX_ROLLOUT_TURNS = 300
_PLAYERS = dict.fromkeys(SIDES, "greedy")


class Point(NamedTuple):
    """A turn's start, then its first `known` answers, and then these `actions` with new dice."""

    turn: int
    known: int = 0
    actions: tuple[Action, ...] = ()
    # The games that pick something out would flatter it, so it is measured on fresh ones.
    fresh: bool = True


class Task(NamedTuple):
    point: Point
    games: range


@dataclass
class Results:
    winners: Counter[str] = field(default_factory=Counter)  # "" counts the games that nobody won.
    turns: int = 0

    def __add__(self, other: "Results") -> "Results":
        return Results(self.winners + other.winners, self.turns + other.turns)

    @property
    def games(self) -> int:
        return self.winners.total()

    def share(self, side: str) -> float:
        return self.winners[side] / self.games

    def won(self, side: str) -> list[bool]:
        return [winner == side for winner in self.winners.elements()]


class Departure(NamedTuple):
    """A decision at which a side did not do as greedy would have."""

    side: str
    played: Point
    greedy: Point


class Rollouts:
    """A game's record, and the means to play on from it in any process."""

    def __init__(self, engine: Engine) -> None:
        self.names, self.engine = engine.config.ruleset.sides, Engine(engine.snapshot())
        self.turns = {opening.turn + 1: (opening, answers) for opening, answers in engine.records()}
        self.events = {p.opening.turn + 1: p.events for p in reversed([*newest_first(engine.past)])}
        if len(self.turns) < 2 or not engine.context.state.turn:
            raise IllegalActionError("nothing_to_review", "No turn has been played yet.")

    def __reduce__(self) -> tuple[Any, ...]:
        config = self.engine.config
        return _unpickle, (Match(self.engine, _PLAYERS).to_text(), config.modules, config.factories)

    def play_out(self, task: Task) -> Results:
        turn, known, actions, fresh = task.point
        results = Results()
        for number in task.games:
            engine = self._engine_at(
                turn, known, number_at(f"review {turn} {fresh} {number}") >> 75
            )
            _repeat(engine, turn, actions)
            Match(engine, _PLAYERS).play(MAX_ROLLOUT_TURNS)
            state = engine.context.state
            results.winners[(state.outcome and state.outcome.winner) or ""] += 1
            results.turns += max(1, state.turn - turn + 1)
        return results

    def _engine_at(self, turn: int, known: int, seed: int) -> Engine:
        opening, answers = self.turns[turn]
        engine = Engine(Snapshot(self.engine.config, seed, None, opening, answers[:known], {}))
        engine.advance()
        return engine

    def after_card(self, turn: int) -> Point:
        """Once the turn's card was known, and nothing had been decided."""
        answers = self.turns[turn][1]
        decided = (at for at, answer in enumerate(answers) if isinstance(answer, Action))
        return Point(turn, next(decided, len(answers)))

    def after_decisions(self, turn: int) -> Point:
        """After the player's own actions, with new dice."""
        actions = tuple(each for each in self.turns[turn][1] if isinstance(each, Action))
        return self.after_card(turn)._replace(actions=actions)

    def after_dice(self, turn: int) -> Point:
        """The end of the turn, or the moment before a side resigned in it."""
        if self.turns[turn + 1][0].outcome and who_resigned(self.engine.context):
            return Point(turn, len(self.turns[turn][1]))
        return Point(turn + 1)

    def departures(self, turn: int) -> list[Departure]:
        found = []
        for at, answer in enumerate(self.turns[turn][1]):
            if isinstance(answer, Action):
                engine = Engine(
                    self.engine.start_of(turn)._replace(answers=self.turns[turn][1][:at])
                )
                if (advice := engine.legal(hint(View(engine), "greedy"))) != answer:
                    points = (Point(turn, at, (action,)) for action in (answer, advice))
                    found.append(Departure(engine.require_decision().side, *points))
        return found

    def lead(self, turn: int) -> float:
        """Imperial's points less Chaos's, as a share of both. A wounded unit counts for less."""
        worth = dict.fromkeys(SIDES, 0.0)
        for unit in self.turns[turn][0].living():
            kind = unit.figures
            worth[unit.side] += (kind.points or 2 * kind.combat) * (1 + unit.lives / kind.lives)
        return (worth["imperial"] - worth["chaos"]) / (sum(worth.values()) or 1)

    def rolled(self, turn: int) -> bool:
        return any(isinstance(event, Attacked | Fired) for event in self.events[turn])

    def cards_in(self, turn: int) -> list[Event]:
        """The card that was turned, or those that were played from a hand."""
        return [event for event in self.events[turn] if event.kind in ("card", "play")]

    def damage_in(self, turn: int) -> list[Event]:
        deaths: list[Event] = [e for e in self.events[turn] if isinstance(e, Destroyed)]
        return deaths or [event for event in self.events[turn] if isinstance(event, Wounded)]


def _unpickle(text: str, modules: tuple[Module, ...], factories: Factories) -> Rollouts:
    return Rollouts(unpickle(text, modules, _PLAYERS, factories).match.engine)


def _repeat(engine: Engine, turn: int, actions: tuple[Action, ...]) -> None:
    """Take the same actions with new dice, for as long as they make sense."""
    for action in actions:
        decision = engine.decision
        if not decision or engine.context.state.turn > turn or action not in decision.actions:
            return
        engine.decide(action)
