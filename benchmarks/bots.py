"""How the built-in bots fare. Run it with: python benchmarks/bots.py"""

import statistics
from collections import Counter

import bm_widget as bm

FIRST_SEED = 10_000  # Clear of the seeds that the tests use.
ROWS = [
    ("borderlands", "greedy", "random", 2000),
    ("borderlands", "random", "greedy", 2000),
    ("borderlands", "greedy", "greedy", 2000),
    *((key, "greedy", "greedy", 500) for key in bm.scenarios()[1:]),
]

for key, imperial, chaos, games in ROWS:
    results, turns = Counter(), []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game = bm.Game(key, imperial=imperial, chaos=chaos, seed=seed)
        game.play()
        results[(game.outcome.winner or "draw") if game.outcome else "unfinished"] += 1
        turns.append(game.turn)
    tally = ", ".join(
        f"{result} {results[result]}" for result in ("imperial", "chaos", "draw", "unfinished")
    )
    print(
        f"{key}, Imperial {imperial}, Chaos {chaos}: {tally}; "
        f"median {statistics.median(turns):g} turns, longest {max(turns)}"
    )
