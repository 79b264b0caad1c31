"""How the built-in bots fare in the Borderlands. Run it with: python benchmarks/bots.py"""

import statistics
from collections import Counter

import bm_widget as bm

# Clear of the seeds that the tests use.
SEEDS = range(10_000, 12_000)

for imperial, chaos in [("greedy", "random"), ("random", "greedy"), ("greedy", "greedy")]:
    results, turns = Counter(), []
    for seed in SEEDS:
        game = bm.Game(imperial=imperial, chaos=chaos, seed=seed)
        game.play()
        results[(game.outcome.winner or "draw") if game.outcome else "unfinished"] += 1
        turns.append(game.turn)
    tally = ", ".join(
        f"{key} {results[key]}" for key in ("imperial", "chaos", "draw", "unfinished")
    )
    print(
        f"Imperial {imperial}, Chaos {chaos}: {tally}; "
        f"median {statistics.median(turns):g} turns, longest {max(turns)}"
    )
