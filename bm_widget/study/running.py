"""Playing a plan's games: here or on joblib's workers, with a progress bar."""

import sys
import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import starmap
from typing import Any, NamedTuple, TypeVar

from bm_widget.model import checks
from bm_widget.study.plan import Batch, Plan, play_batch

# Fewer games than this are over before a second process has started.
FEW = 100
LARGEST_BATCH = 20
# Each worker gets at least this many batches, so that none is left waiting for another.
BATCHES_EACH = 8

Result = TypeVar("Result")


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
    done = Batch()
    with progress_bar(games, crew) as bar, closing(_batches(plan, games, crew.n_jobs)) as batches:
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


def progress_bar(games: int, crew: Crew) -> Any:
    from tqdm.auto import tqdm

    # No monitor, since it is a thread, and some kernels have none.
    bar = type("Bar", (tqdm,), {"monitor_interval": 0})
    return bar(total=games, unit="game", delay=1, leave=False, disable=not crew.progress)


def _batches(plan: Plan, games: int, n_jobs: int | None) -> Generator[Batch, None, None]:
    opening = plan.opening()  # A bad scenario is refused here, and not in a worker.
    workers = workers_for(games, n_jobs)
    if workers == 1:
        return spread(play_batch, ((plan, range(n, n + 1), opening) for n in range(games)), 1)
    size = max(1, min(LARGEST_BATCH, games // (BATCHES_EACH * workers)))
    batches = ((plan, range(games)[n : n + size]) for n in range(0, games, size))
    return spread(play_batch, batches, workers)


def spread(
    work: Callable[..., Result], calls: Iterable[tuple[Any, ...]], workers: int
) -> Generator[Result, None, None]:
    """The result of each call, in order."""
    if workers == 1:
        yield from starmap(work, calls)
        return
    from joblib import Parallel, delayed

    parallel = Parallel(n_jobs=workers, batch_size=1, return_as="generator")
    results = parallel(starmap(delayed(work), calls))
    try:
        for result in results:  # noqa: UP028 (`yield from` would close it outside the filter below)
            yield result
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib remarks on the tasks that were not needed.
            results.close()


def workers_for(games: int, n_jobs: int | None) -> int:
    """1 stands for this process."""
    if sys.platform == "emscripten" or n_jobs == 1:  # JupyterLite has one process.
        return 1
    from joblib import effective_n_jobs
    from joblib.parallel import get_active_backend

    backend, configured = get_active_backend()
    if type(backend).__name__ != "LokyBackend":
        # A cluster may have no worker yet, or one, and is still where the games should go.
        return max(2, effective_n_jobs(n_jobs or configured or -1))
    return int(effective_n_jobs(n_jobs or configured or (-1 if games >= FEW else 1)))
