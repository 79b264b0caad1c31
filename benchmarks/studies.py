"""How a study scales. Run it with: python benchmarks/studies.py"""

import gc
import sys
from time import perf_counter

import bm_widget as bm


def timed(n, n_jobs):
    start = perf_counter()
    study = bm.simulate(n=n, seed=0, n_jobs=n_jobs, progress=False)
    return perf_counter() - start, study


def size_of(root):
    """The bytes of all that `root` holds, short of classes, functions and modules."""
    seen, queue = {}, [root]
    while queue:
        item = queue.pop()
        if id(item) not in seen and not callable(item) and not isinstance(item, type(sys)):
            seen[id(item)] = sys.getsizeof(item)
            queue += gc.get_referents(item)
    return sum(seen.values())


if __name__ == "__main__":
    # The first round's two cores include the start of the workers.
    for _ in range(2):
        (one, alone), (two, shared) = timed(2000, 1), timed(2000, 2)
        assert alone.wins == shared.wins
        print(f"2,000 games: {one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f} times")
    (few, small), (many, large) = timed(1000, 2), timed(10_000, 2)
    print(f"1,000 games {few:.1f} s, 10,000 games {many:.1f} s: {many / few:.2f} times")
    print(f"{(size_of(large) - size_of(small)) / 9000:.0f} bytes for each game more")
