"""`game.solve` beside a brute force. Run it with: python benchmarks/solve.py

The brute force copies the game, forces each roll and keeps a table of the positions seen.
"""

import resource
import sys
from pathlib import Path
from time import perf_counter

import bm_widget as bm

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from brute_force import by_copies

IMPERIAL = {"c6": "men-at-arms", "c7": "imperial knights", "e7": "lord knights", "c8": "archers"}
CHAOS = {"d6": "orcs", "d7": "goblins", "d8": "chaos warriors", "e6": "beastmen"}


def in_contact(imperial, chaos):
    """That many unhurt units of each side, with a card that commands every Imperial one."""
    units = dict([*IMPERIAL.items()][:imperial] + [*CHAOS.items()][:chaos])
    return bm.Game(bm.Scenario(units), cards=["imperial army"], seed=0)


def timed(work, rounds=1):
    times = []
    for _ in range(rounds):
        start = perf_counter()
        result = work()
        times.append(perf_counter() - start)
    return result, min(times)


def refusal(game, **options):
    try:
        game.solve(progress=False, **options)
    except bm.SolveError as error:
        return error.reason
    raise AssertionError("It was solved.")


def main():
    small = in_contact(3, 2)
    expected, slow = timed(lambda: by_copies(small, "points"), 3)
    solution, fast = timed(small.solve, 3)
    assert solution.values == expected
    print(f"3 against 2: {fast:.2f} s, {slow / fast:.1f} times as fast as brute force (at least 3)")
    _, seconds = timed(lambda: in_contact(4, 4).solve(progress=False))
    print(f"4 against 4: {seconds:.1f} s (at most 10), {seconds / slow:.1f} times that brute force")
    _, seconds = timed(lambda: refusal(bm.Game(cards=["chaos army"], seed=0)))
    print(f"A whole army is refused in {seconds * 1000:.0f} ms")
    _, seconds = timed(lambda: refusal(in_contact(3, 4), turns=2))
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"A search that reaches the limit takes {seconds:.0f} s; {memory:.0f} MB at most in all")


if __name__ == "__main__":
    main()
