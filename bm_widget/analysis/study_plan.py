"""Playing a study's games. The plan goes to each worker, and a small row per game comes back."""

import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

from bm_widget.analysis.by_kind import Tally
from bm_widget.analysis.falls import DrawHeatMap
from bm_widget.analysis.workers import (
    ParallelOptions,
    WorkerError,
    play_batches,
    workers_for,
)
from bm_widget.core.progress import progress_bar
from bm_widget.core.ruleset import RulesData
from bm_widget.core.scenario import ScenarioData, ruleset_for
from bm_widget.core.units import SIDES
from bm_widget.engine.engine import Engine, first_snapshot
from bm_widget.engine.history import Snapshot
from bm_widget.engine.rng import number_at
from bm_widget.engine.view import LivePosition
from bm_widget.modules.registry import options_of, prepare
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.session.seats import Seat

MAX_BATCH_SIZE = 20
# Each worker gets at least this many batches, so that none is left waiting for another.
BATCHES_PER_WORKER = 8
Game = Any  # A `bm.Game`. That class is in a higher layer, so `Factories` makes them.
Metrics = Mapping[str, Callable[[Game], Any]]


@dataclass(frozen=True)
class StudyPlan:
    start: ScenarioData | LivePosition  # A scenario, or a game to play on from.
    modules: tuple[Module, ...]
    rules: RulesData | None
    seats: Mapping[str, Seat]
    max_turns: int
    seed: int
    metrics: Metrics
    factories: Factories
    draw_heat_map: DrawHeatMap

    def seed_of(self, number: int) -> int:
        """53 bits, so that it survives a spreadsheet's floats."""
        return number_at(f"study {self.seed} {number}") >> 75

    @cached_property
    def opening(self) -> Snapshot:
        if isinstance(self.start, LivePosition):
            return self.start._engine.snapshot()
        return self.opening_of(self.start, self.rules)

    def opening_of(self, scenario: ScenarioData, rules: RulesData | None) -> Snapshot:
        ruleset = ruleset_for(scenario, rules)
        return first_snapshot(prepare(scenario, ruleset, self.modules, self.factories), 0)

    def snapshot_of(self, number: int) -> Snapshot:
        return self.opening._replace(seed=self.seed_of(number))

    def game(self, number: int) -> Game:
        """Game `number`, before its first card is drawn. `finish` plays it."""
        return self.factories.game_from_engine(Engine(self.snapshot_of(number)), self.seats)

    def finish(self, game: Game) -> "Row":
        game._match.open()
        game.play(max_turns=self.max_turns)
        return row_of(game, self.metrics)

    def play(self, numbers: Iterable[int]) -> "Batch":
        batch = Batch()
        for number in numbers:
            game = self.game(number)
            try:
                first_event = (
                    game._engine.count_events() if isinstance(self.start, LivePosition) else 0
                )
                row = self.finish(game)
            except Exception as error:
                lines = [f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())]
                batch.failure = Failure(number, " ".join(lines), traceback.format_exc(limit=-3))
                break
            batch.rows.append(row)
            batch.tally.count(game._engine.events_from(first_event), game.units + game.off_board)
        return batch

    def users_code(self) -> dict[str, object]:
        names = self.opening.config.ruleset.sides
        bots = {
            f"{names[side].possessive} bot": bot
            for side, bot in self.seats.items()
            if callable(bot)
        }
        metrics = {f"the metric {name!r}": metric for name, metric in self.metrics.items()}
        return {**bots, **users_modules(self.opening.config.modules), **metrics}

    def check_worker(self, numbers: range, batch: "Batch") -> None:
        """Replay a game here, since a worker's libraries or environment may change the result."""
        if failure := batch.failure:
            if not self.play([failure.number]).failure:
                raise WorkerError(
                    f"game {failure.number} failed only on a worker ({failure.cause})"
                )
        elif numbers[0] == 0 and self.users_code():
            here = replace(self, metrics={}).play([0])  # Metrics, such as a timing, may differ.
            if [row[:-1] for row in here.rows] != [batch.rows[0][:-1]]:
                raise WorkerError("game 0 went differently on a worker")

    def arguments(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the cached opening, which cannot be pickled."""
        return type(self), tuple(self.arguments().values())


def users_modules(modules: Iterable[Module]) -> dict[str, object]:
    return {f"the module {each.name!r}": each for each in modules if options_of(each) is None}


class Row(NamedTuple):
    winner: str  # A side, "draw" or "unfinished".
    reason: str
    turns: int
    imperial_units: int
    chaos_units: int
    metrics: tuple[Any, ...]


class Failure(NamedTuple):
    """An exception as text, since an exception may not survive the way back from a worker."""

    number: int
    cause: str
    traceback: str


@dataclass
class Batch:
    """Games in order, up to any that failed."""

    rows: list[Row] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    failure: Failure | None = None

    def extend(self, later: "Batch") -> None:
        # Many games share a reason, and a copy for each would take more memory than its row.
        rows = [
            r._replace(winner=sys.intern(r.winner), reason=sys.intern(r.reason)) for r in later.rows
        ]
        self.rows += rows
        self.tally.add(later.tally)
        self.failure = later.failure


def row_of(game: Game, metrics: Metrics) -> Row:
    outcome, living = game.outcome, game.units + game.off_board
    imperial, chaos = (sum(unit.side == side for unit in living) for side in SIDES)
    winner, reason = (outcome.winner or "draw", outcome.reason) if outcome else ("unfinished", "")
    return Row(winner, reason, game.turn, imperial, chaos, tuple(_measure(game, metrics)))


def _measure(game: Game, metrics: Metrics) -> list[Any]:
    values = []
    for name, metric in metrics.items():
        try:
            values.append(metric(game))
        except Exception as error:
            raise RuntimeError(f"the metric {name!r} raised {error!r}") from error
    return values


def play_games(plan: StudyPlan, games: int, parallel: ParallelOptions) -> Batch:
    """Play the games in order, and stop early if one fails or the user interrupts."""
    done, workers = Batch(), workers_for(games, parallel.n_jobs)
    size = max(1, min(MAX_BATCH_SIZE, games // (BATCHES_PER_WORKER * workers)))
    batches = play_batches(plan, range(games), size, workers, plan.check_worker)
    with progress_bar(games, "game", parallel.progress) as bar, closing(batches):
        try:
            for batch in batches:
                done.extend(batch)
                bar.update(len(batch.rows))
                if batch.failure:
                    break
        except KeyboardInterrupt:
            if not done.rows:
                raise
    return done
