"""Each side's chances at points of a game's past, from playing it out again and again."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from bm_widget.core.actions import Action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import Attacked, Destroyed, Event, Fired, Wounded
from bm_widget.core.state import State
from bm_widget.core.units import SIDES
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot, newest_first
from bm_widget.engine.rng import number_at
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.session.match import Match
from bm_widget.session.resume import unpickle

# A play-out that lasts this many turns has no winner.
MOST_TURNS = 300
# The turns that seem to have swung most are played out again, with this many times the games.
SUSPECTS, CLOSER_LOOK = 5, 2
# A turn as it opened; once its card was known; with the same decisions; and as it ended.
STAGES = ("opening", "card", "decisions", "ending")
_PLAYERS = dict.fromkeys(SIDES, "greedy")


class Point(NamedTuple):
    """`stage` is empty for the first look at a turn's opening."""

    turn: int
    stage: str = ""


class Task(NamedTuple):
    point: Point
    games: range


class RolloutAnalysis:
    """Ask for `tasks`, and `note` what `play_out` gives for each; they may be played elsewhere."""

    def __init__(self, engine: Engine, games: int) -> None:
        self.engine, self.games = Engine(engine.snapshot()), games
        self.turns = {opening.turn + 1: (opening, answers) for opening, answers in engine.records()}
        self.events = {p.opening.turn + 1: p.events for p in reversed([*newest_first(engine.past)])}
        if len(self.turns) < 2 or not engine.context.state.turn:
            raise IllegalActionError("nothing_to_review", "No turn has been played yet.")
        self.wins: dict[Point, Counter[str]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        config = self.engine.config
        text = Match(self.engine, _PLAYERS).to_text()
        return _unpickle, (text, config.modules, config.factories, self.games), {"wins": self.wins}

    def tasks(self, portion: int) -> Iterator[list[Task]]:
        """In rounds of `portion` games a point. A round depends on the notes of those before it."""
        for start in range(0, self.games, portion):
            games = range(self.games)[start : start + portion]
            yield [Task(Point(turn), games) for turn in self.turns]
        points = [Point(turn, stage) for turn in self._suspects() for stage in STAGES]
        fresh = range(self.games, self.games + self.fresh_games)  # The first ones picked the turn.
        for start in range(0, len(fresh), portion):
            yield [Task(point, fresh[start : start + portion]) for point in points]

    @property
    def fresh_games(self) -> int:
        """How many games a swing is measured on."""
        return self.games * CLOSER_LOOK

    @property
    def games_so_far(self) -> int:
        """The fewest that any turn's opening has had."""
        return min(self.wins.get(Point(turn), Counter()).total() for turn in self.turns)

    @property
    def work(self) -> int:
        """The most games that it will play."""
        return self.games * (len(self.turns) + CLOSER_LOOK * len(STAGES) * SUSPECTS)

    def note(self, task: Task, wins: Counter[str]) -> None:
        self.wins.setdefault(task.point, Counter()).update(wins)

    def play_out(self, task: Task) -> Counter[str]:
        turn, stage = task.point
        opening, answers = self.turns[turn + (stage == "ending")]
        known = next(
            (at for at, each in enumerate(answers) if isinstance(each, Action)), len(answers)
        )
        wins = Counter[str]()
        for number in task.games:
            seed = number_at(f"review {number}") >> 75
            given = answers[:known] if stage in ("card", "decisions") else ()
            engine = Engine(Snapshot(self.engine.config, seed, None, opening, given, {}))
            engine.advance()
            if stage == "decisions":
                _repeat(engine, turn, [each for each in answers if isinstance(each, Action)])
            Match(engine, _PLAYERS).play(MOST_TURNS)
            outcome = engine.context.state.outcome
            wins[(outcome and outcome.winner) or ""] += 1
        return wins

    def _suspects(self) -> list[int]:
        """The first look is noisy, so the points lost while it was close count too."""
        shares = {turn: self.wins[Point(turn)]["imperial"] / self.games for turn in self.turns}
        leads = {turn: _lead(opening) for turn, (opening, _) in self.turns.items()}
        whole = sum(unit.figures.points or 1 for unit in self.turns[min(shares)][0].living()) or 1

        def suspicion(pair: tuple[int, int]) -> float:
            before, after = (shares[turn] for turn in pair)
            balance = (before + after) * (2 - before - after)
            return abs(after - before + 3 * balance * (leads[pair[1]] - leads[pair[0]]) / whole)

        return sorted(turn for turn, _ in sorted(pairwise(shares), key=suspicion)[-SUSPECTS:])

    def rolled(self, turn: int) -> bool:
        return any(isinstance(event, Attacked | Fired) for event in self.events[turn])

    def cards_in(self, turn: int) -> list[Event]:
        """The card that was turned, or those that were played from a hand."""
        return [event for event in self.events[turn] if event.kind in ("card", "play")]

    def harm_in(self, turn: int) -> list[Event]:
        deaths: list[Event] = [e for e in self.events[turn] if isinstance(e, Destroyed)]
        return deaths or [event for event in self.events[turn] if isinstance(event, Wounded)]


def _unpickle(
    text: str, modules: tuple[Module, ...], factories: Factories, games: int
) -> RolloutAnalysis:
    return RolloutAnalysis(unpickle(text, modules, _PLAYERS, factories).match.engine, games)


def _repeat(engine: Engine, turn: int, actions: list[Action]) -> None:
    """Take the same actions with new dice, for as long as they make sense."""
    for action in actions:
        decision = engine.decision
        if not decision or engine.context.state.turn != turn or action not in decision.actions:
            return
        engine.decide(action)


def _lead(state: State) -> float:
    return sum(
        (1 if unit.side == "imperial" else -1)
        * (unit.figures.points or 1)
        * unit.lives
        / unit.figures.lives
        for unit in state.living()
    )
