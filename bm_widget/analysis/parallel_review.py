"""A game's review, on every core."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import ceil
from typing import NamedTuple

from bm_widget.analysis.review import Review
from bm_widget.analysis.rollouts import RolloutAnalysis, Task
from bm_widget.analysis.study_plan import users_modules
from bm_widget.analysis.workers import progress_bar, read_parallel_options, spread, workers_for
from bm_widget.core import checks
from bm_widget.engine.engine import Engine

# Each worker is sent the whole game, so it gets few and large shares.
SHARES_EACH = 2


class _PlayOuts(NamedTuple):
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
    with progress_bar(rollouts.work, parallel) as bar:
        for tasks in rollouts.tasks(portion=rollouts.games):
            # Early turns take longest to play out, so each share gets some of them.
            shares = 1 if workers == 1 else SHARES_EACH * workers
            mixed = [task for start in range(shares) for task in tasks[start::shares]]
            played: dict[Task, Counter[str]] = {}
            for wins in spread(_PlayOuts(rollouts), mixed, ceil(len(tasks) / shares), workers):
                played |= wins
                bar.update(sum(len(task.games) for task in wins))
            for task in tasks:
                rollouts.note(task, played[task])
    return Review(rollouts, board_at)
