"""Playing the games of a review on every core."""

from collections.abc import Callable, Iterable, Mapping
from math import ceil
from typing import NamedTuple

from bm_widget.analysis.review import Review
from bm_widget.analysis.rollouts import Results, Rollouts, Task
from bm_widget.analysis.study_plan import users_modules
from bm_widget.analysis.swings import SwingSearch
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
    rollouts: Rollouts

    def play(self, tasks: Iterable[Task]) -> dict[Task, Results]:
        return {task: self.rollouts.play_out(task) for task in tasks}

    def users_code(self) -> Mapping[str, object]:
        return users_modules(self.rollouts.engine.config.modules)


def review(
    engine: Engine, board_at: Callable[[int], object], n: int, n_jobs: int | None, progress: bool
) -> Review:
    parallel = read_parallel_options(n_jobs, progress)
    search = SwingSearch(Rollouts(engine), checks.whole_number(n, "n", 1, 100_000))
    job, workers = _RolloutJob(search.rollouts), workers_for(10 * search.n, parallel.n_jobs)
    with progress_bar(100, "%", parallel.progress) as bar:
        for tasks in filter(None, search.rounds()):
            # Early turns take longest to play out, so each batch gets some of them.
            batches = BATCHES_PER_WORKER * workers
            mixed = [task for start in range(batches) for task in tasks[start::batches]]
            for played in play_batches(job, mixed, ceil(len(tasks) / batches), workers):
                for task, results in played.items():
                    search.note(task, results)
                bar.update(max(0, round(100 * search.progress) - bar.n))
    return Review(search, board_at)
