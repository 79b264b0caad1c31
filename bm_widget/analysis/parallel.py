"""Playing a plan's games: here or on joblib's workers, with a progress bar."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bm_widget.analysis.study_plan import Batch, StudyPlan
from bm_widget.analysis.workers import WorkerError, spread, workers_for
from bm_widget.core import checks

LARGEST_BATCH = 20
# Each worker gets at least this many batches, so that none is left waiting for another.
BATCHES_EACH = 8


class ParallelOptions(NamedTuple):
    n_jobs: int | None
    progress: bool


def read_parallel_options(n_jobs: object, progress: object) -> ParallelOptions:
    jobs = None if n_jobs is None else checks.whole_number(n_jobs, "n_jobs", None)
    if jobs == 0:
        raise ValueError("n_jobs counts the processes: 1 for this one alone, or -1 for every core.")
    return ParallelOptions(jobs, checks.flag(progress, "progress"))


def run(plan: StudyPlan, games: int, parallel: ParallelOptions) -> Batch:
    """The first games in order: all of them, unless one fails or the user interrupts."""
    done, workers = Batch(), workers_for(games, parallel.n_jobs)
    size = max(1, min(LARGEST_BATCH, games // (BATCHES_EACH * workers)))
    batches = spread(plan, range(games), size, workers, partial(_check_worker, plan))
    with progress_bar(games, parallel) as bar, closing(batches):
        try:
            for batch in batches:
                done.joined(batch)
                bar.update(len(batch.rows))
                if batch.failure:
                    break
        except KeyboardInterrupt:
            if not done.rows:
                raise
    return done


def _check_worker(plan: StudyPlan, numbers: range, batch: Batch) -> None:
    """A worker may differ in what cannot be sent, such as its libraries or its environment."""
    if failure := batch.failure:
        if not plan.play([failure.number]).failure:
            raise WorkerError(f"game {failure.number} failed only on a worker ({failure.cause})")
    elif numbers[0] == 0 and plan.users_code():
        here = replace(plan, metrics={}).play([0])  # A metric may well differ, as a time does.
        if here.rows != [batch.rows[0]._replace(metrics=())]:
            raise WorkerError("game 0 went differently on a worker")


@contextmanager
def progress_bar(games: int, parallel: ParallelOptions) -> Iterator[Any]:
    from tqdm.auto import tqdm

    # No monitor, since it is a thread, and some kernels have none.
    kind = type("Bar", (tqdm,), {"monitor_interval": 0})
    bar = kind(total=games, unit="game", delay=1, leave=False, disable=not parallel.progress)
    try:
        yield bar
    finally:
        bar.close()
        if box := getattr(bar, "container", None):  # In a notebook. tqdm closes at most the box.
            widgets = [box, *box.children]
            for part in [*widgets, *(w.layout for w in widgets), *(w.style for w in box.children)]:
                part.close()
