"""Each side's chance of winning at earlier points of a game, estimated by playing on from them."""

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

# A rollout that lasts this many turns has no winner.
MAX_ROLLOUT_TURNS = 300
# The turns that seem to have swung most are played out again, with this many times the games.
CANDIDATE_TURNS, RECHECK_FACTOR = 5, 2
# The points of a turn that are compared: its start, once its card was known, after the same
# decisions with new dice, and its end.
STAGES = ("opening", "card", "decisions", "ending")
_PLAYERS = dict.fromkeys(SIDES, "greedy")


class Point(NamedTuple):
    """A place to play on from. `stage` is empty in the first pass, which covers every turn."""

    turn: int
    stage: str = ""


class Task(NamedTuple):
    point: Point
    games: range


class RolloutAnalysis:
    """For each of `tasks`, call `play_out`, in any process, and pass its result to `note`."""

    def __init__(self, engine: Engine, games: int) -> None:
        self.names = engine.config.ruleset.sides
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
        """Rounds of tasks, each of `portion` games. Note one round before taking the next."""
        for start in range(0, self.games, portion):
            games = range(self.games)[start : start + portion]
            yield [Task(Point(turn), games) for turn in self.turns]
        points = [Point(turn, stage) for turn in self._candidate_turns() for stage in STAGES]
        fresh = range(self.games, self.games + self.fresh_games)  # Not those that picked the turn.
        for start in range(0, len(fresh), portion):
            yield [Task(point, fresh[start : start + portion]) for point in points]

    @property
    def fresh_games(self) -> int:
        """How many games a swing is measured on."""
        return self.games * RECHECK_FACTOR

    @property
    def games_so_far(self) -> int:
        """The fewest games played so far from the start of any turn."""
        return min(self.wins.get(Point(turn), Counter()).total() for turn in self.turns)

    @property
    def work(self) -> int:
        """The most games that it will play."""
        return self.games * (len(self.turns) + RECHECK_FACTOR * len(STAGES) * CANDIDATE_TURNS)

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
            Match(engine, _PLAYERS).play(MAX_ROLLOUT_TURNS)
            outcome = engine.context.state.outcome
            wins[(outcome and outcome.winner) or ""] += 1
        return wins

    def _candidate_turns(self) -> list[int]:
        """Possible swings. The first pass is noisy, so units lost in a close game count too."""
        shares = {turn: self.wins[Point(turn)]["imperial"] / self.games for turn in self.turns}
        leads = {turn: _lead(opening) for turn, (opening, _) in self.turns.items()}
        whole = sum(unit.figures.points or 1 for unit in self.turns[min(shares)][0].living()) or 1

        def likely_swing(pair: tuple[int, int]) -> float:
            before, after = (shares[turn] for turn in pair)
            balance = (before + after) * (2 - before - after)
            return abs(after - before + 3 * balance * (leads[pair[1]] - leads[pair[0]]) / whole)

        return sorted(
            turn for turn, _ in sorted(pairwise(shares), key=likely_swing)[-CANDIDATE_TURNS:]
        )

    def rolled(self, turn: int) -> bool:
        return any(isinstance(event, Attacked | Fired) for event in self.events[turn])

    def cards_in(self, turn: int) -> list[Event]:
        """The card that was turned, or those that were played from a hand."""
        return [event for event in self.events[turn] if event.kind in ("card", "play")]

    def damage_in(self, turn: int) -> list[Event]:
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
    """The points of Imperial's units minus those of Chaos's, scaled by the lives left."""
    return sum(
        (1 if unit.side == "imperial" else -1)
        * (unit.figures.points or 1)
        * unit.lives
        / unit.figures.lives
        for unit in state.living()
    )
