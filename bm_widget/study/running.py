"""Playing a plan's games: here or on joblib's workers, with a progress bar."""

import sys
import warnings
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

from bm_widget.model import checks
from bm_widget.study.plan import Batch, Plan, play_batch

# Fewer games than this are over before a second process has started.
FEW = 100
LARGEST_BATCH = 20
# Each worker gets at least this many batches, so that none is left waiting for another.
BATCHES_EACH = 8


class Crew(NamedTuple):
    n_jobs: int | None
    progress: bool


def read_crew(n_jobs: object, progress: object) -> Crew:
    jobs = None if n_jobs is None else checks.whole_number(n_jobs, "n_jobs", None)
    if jobs == 0:
        raise ValueError("n_jobs counts the processes: 1 for this one alone, or -1 for every core.")
    return Crew(jobs, checks.flag(progress, "progress"))


def run(plan: Plan, games: int, crew: Crew) -> Batch:
    """The first games in order: all of them, unless one fails or the user interrupts."""
    from tqdm.auto import tqdm

    done = Batch()
    bar = tqdm(total=games, unit="game", delay=1, leave=False, disable=not crew.progress)
    with bar, closing(_batches(plan, games, crew.n_jobs)) as batches:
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


def _batches(plan: Plan, games: int, n_jobs: int | None) -> Generator[Batch, None, None]:
    opening = plan.opening()  # A bad scenario is refused here, and not in a worker.
    jobs = _jobs(games, n_jobs)
    if jobs == 1:
        yield from (play_batch(plan, range(n, n + 1), opening) for n in range(games))
        return
    from joblib import Parallel, delayed, effective_n_jobs

    size = max(1, min(LARGEST_BATCH, games // (BATCHES_EACH * effective_n_jobs(jobs))))
    tasks = (delayed(play_batch)(plan, range(games)[n : n + size]) for n in range(0, games, size))
    results = Parallel(n_jobs=jobs, batch_size=1, return_as="generator")(tasks)
    try:
        for batch in results:  # noqa: UP028 (`yield from` would close it outside the filter below)
            yield batch
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib remarks on the tasks that were not needed.
            results.close()


def _jobs(games: int, n_jobs: int | None) -> int:
    if sys.platform == "emscripten":  # JupyterLite has one process.
        return 1
    if n_jobs is not None:
        return n_jobs
    from joblib.parallel import get_active_backend

    backend, configured = get_active_backend()
    chosen = type(backend).__name__ != "LokyBackend"
    return configured or (-1 if chosen or games >= FEW else 1)
