"""Playing the games of a review on every core."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import ceil
from typing import NamedTuple

from bm_widget.analysis.review import Review
from bm_widget.analysis.rollouts import RolloutAnalysis, Task
from bm_widget.analysis.study_plan import users_modules
from bm_widget.analysis.workers import (
    play_batches,
    read_parallel_options,
    workers_for,
)
from bm_widget.core import checks
from bm_widget.core.progress import progress_bar
from bm_widget.engine.engine import Engine

# Each worker is sent the whole game, so it gets a few large batches.
BATCHES_PER_WORKER = 2


class _RolloutJob(NamedTuple):
    rollouts: RolloutAnalysis

    def play(self, tasks: Iterable[Task]) -> dict[Task, Counter[str]]:
        return {task: self.rollouts.play_out(task) for task in tasks}

    def users_code(self) -> Mapping[str, object]:
        return users_modules(self.rollouts.engine.config.modules)


def review(
    engine: Engine, board_at: Callable[[int], object], n: int, n_jobs: int | None, progress: bool
) -> Review:
    parallel = read_parallel_options(n_jobs, progress)
    rollouts = RolloutAnalysis(engine, checks.whole_number(n, "n", 1, 100_000))
    workers = workers_for(rollouts.work // 4, parallel.n_jobs)
    with progress_bar(rollouts.work, "game", parallel.progress) as bar:
        for tasks in rollouts.tasks(portion=rollouts.games):
            # Early turns take longest to play out, so each batch gets some of them.
            batches = 1 if workers == 1 else BATCHES_PER_WORKER * workers
            mixed = [task for start in range(batches) for task in tasks[start::batches]]
            played: dict[Task, Counter[str]] = {}
            for wins in play_batches(
                _RolloutJob(rollouts), mixed, ceil(len(tasks) / batches), workers
            ):
                played |= wins
                bar.update(sum(len(task.games) for task in wins))
            for task in tasks:
                rollouts.note(task, played[task])
    return Review(rollouts, board_at)
