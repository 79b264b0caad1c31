"""Sharing work among joblib's workers, with the results that this process alone would give."""

import pickle
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from itertools import count, islice, takewhile
from typing import Any, NamedTuple, Protocol, TypeVar

from bm_widget.analysis.pickling import pack, pickled_state, unpack, users_packages
from bm_widget.core import checks

# Fewer games than this finish before a second process could start.
MIN_PARALLEL_GAMES = 100
# The seconds that a cluster has to start its first worker.
CLUSTER_WAIT = 60
# Some backends return nothing until all calls are done. They get this many per worker at a time.
BATCHES_AT_ONCE = 4

Result_co = TypeVar("Result_co", covariant=True)
Result = TypeVar("Result")


class Job(Protocol[Result_co]):
    def play(self, items: Any) -> Result_co:
        """The result for some of the items."""

    def users_code(self) -> Mapping[str, object]:
        """The user's own bots, modules and metrics, keyed by how a warning names each."""


class WorkerError(Exception):
    """Why workers would not give the results that this process gives."""


def play_batches(
    job: Job[Result],
    items: Sequence[Any],
    batch_size: int,
    workers: int,
    check: Callable[[Any, Result], None] = lambda batch, result: None,
) -> Generator[Result, None, None]:
    """The results in order. After a `WorkerError`, the rest are played in this process."""
    done = 0
    if workers > 1:
        try:
            with closing(_from_workers(job, items, batch_size, workers, check)) as results:
                for result in results:
                    yield result
                    done += batch_size
        except WorkerError as reason:
            warnings.warn(
                f"The games are played in this process alone, which is slower, because {reason}. "
                "Pass n_jobs=1 to do that without this warning.",
                stacklevel=1,
            )
    for at in range(done, len(items)):
        yield job.play(items[at : at + 1])


def _from_workers(
    job: Job[Result],
    items: Sequence[Any],
    size: int,
    workers: int,
    check: Callable[[Any, Result], None],
) -> Generator[Result, None, None]:
    from joblib import delayed

    packages, refusal = users_packages(job.users_code().values()), None
    with _as_worker_error("the code cannot be sent to a worker"):
        packed = pack(job, packages)
    starts = takewhile(lambda _: refusal is None, range(0, len(items), size))
    calls = (delayed(_play_on_worker)(packed, packages, items[at : at + size]) for at in starts)
    with closing(_in_parallel(calls, workers)) as replies:
        try:
            for at, reply in zip(count(0, size), replies):
                if isinstance(reply, WorkerError):
                    raise reply
                check(items[at : at + size], result := pickle.loads(reply))
                yield result
        except WorkerError as error:
            refusal = error
            deque(replies, maxlen=0)  # Finish the batches, or joblib kills its workers.
            raise


def _in_parallel(calls: Iterator[Any], workers: int) -> Generator[Any, None, None]:
    from joblib import Parallel
    from joblib.parallel import get_active_backend

    if not get_active_backend()[0].supports_return_generator:
        with Parallel(n_jobs=workers, batch_size=1) as parallel:
            while some := [*islice(calls, BATCHES_AT_ONCE * workers)]:
                yield from parallel(some)
        return
    results = Parallel(n_jobs=workers, batch_size=1, return_as="generator")(calls)
    try:
        for result in results:  # noqa: UP028 (`yield from` would close it outside the filter below)
            yield result
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib remarks on the tasks that were not needed.
            results.close()


def _play_on_worker(packed: bytes, packages: Collection[str], items: Any) -> bytes | WorkerError:
    """Play one batch from a fresh copy of the job, and check that the user's code kept no state.

    An error is returned and not raised, since joblib would raise it before the earlier results.
    """
    try:
        with _as_worker_error("the code cannot be sent to a worker"):
            job = unpack(packed, packages)
            before = _states(job, packages)
            result = job.play(items)
            after = _states(job, packages)
        for change in before:
            if before[change] != after[change]:
                raise WorkerError(change)
        with _as_worker_error("a metric's value cannot be sent back from a worker"):
            return pickle.dumps(result)
    except WorkerError as reason:
        return reason


def _states(job: Job[Any], packages: Collection[str]) -> dict[str, bytes]:
    """Everything that the user's code could change, keyed by the warning for such a change."""
    states = {
        f"{name} keeps state from game to game, or has chance of its own": pickled_state(
            code, packages
        )
        for name, code in job.users_code().items()
    }
    if states and find_spec("numpy"):
        import numpy.random

        states["your code draws from numpy.random"] = pickle.dumps(numpy.random.get_state())
    return states


@contextmanager
def _as_worker_error(problem: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise WorkerError(f"{problem} ({type(error).__name__}: {error})") from None


def workers_for(games: int, n_jobs: int | None) -> int:
    """How many workers to use. 1 means this process alone."""
    if sys.platform == "emscripten" or n_jobs == 1:  # JupyterLite has one process.
        return 1
    from joblib import effective_n_jobs
    from joblib.parallel import get_active_backend

    backend, configured = get_active_backend()
    if type(backend).__name__ != "LokyBackend":
        # A cluster may have only one worker yet, and is still where the games should go.
        return max(2, _wait_for_workers(n_jobs or configured or -1))
    return int(effective_n_jobs(n_jobs or configured or (-1 if games >= MIN_PARALLEL_GAMES else 1)))


def _wait_for_workers(n_jobs: int) -> int:
    from joblib import effective_n_jobs

    deadline, announced = time.monotonic() + CLUSTER_WAIT, False
    while True:
        with suppress(TimeoutError):  # Dask's backend waits for some seconds, and then raises it.
            return int(effective_n_jobs(n_jobs))
        if time.monotonic() >= deadline:
            raise TimeoutError(
                f"The cluster has no worker after {CLUSTER_WAIT} seconds, so no game was played. "
                "If it is still starting, call client.wait_for_workers(1) first. "
                "Otherwise, check that its workers can reach the scheduler."
            )
        if not announced:
            print("Waiting for the cluster to start a worker.")
            announced = True


class ParallelOptions(NamedTuple):
    n_jobs: int | None
    progress: bool


def read_parallel_options(n_jobs: object, progress: object) -> ParallelOptions:
    jobs = None if n_jobs is None else checks.whole_number(n_jobs, "n_jobs", None)
    if jobs == 0:
        raise ValueError("n_jobs counts the processes: 1 for this one alone, or -1 for every core.")
    return ParallelOptions(jobs, checks.flag(progress, "progress"))
