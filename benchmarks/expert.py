"""The expert against greedy: python benchmarks/expert.py [MANY_GAMES FEW_GAMES]"""

import statistics
import sys
from time import perf_counter

import bm_widget as bm

SEED = 20_000  # No weight was fitted on these games.
CLOSELY_MEASURED = ("borderlands", "plains")  # The one with a target, and the closest.


def match(scenario, games):
    """Half as each side, on the same seeds. A draw or an unfinished game is a loss."""
    studies = {
        side: bm.simulate(scenario, games // 2, seed=SEED, progress=False, **{side: "expert"})
        for side in ("imperial", "chaos")
    }
    wins = [study.wins[side] for side, study in studies.items()]
    losses = studies["imperial"].wins["chaos"] + studies["chaos"].wins["imperial"]
    unfinished = sum(study.wins["unfinished"] for study in studies.values())
    print(f"| {scenario} | {games} | {sum(wins)} | {losses} | {wins} | {unfinished} |", flush=True)


def turn_times():
    times = []
    for seed in range(10):
        game = bm.Game(imperial="expert", chaos="expert", seed=seed)
        while not game.outcome and game.turn < 300:
            start = perf_counter()
            game.step()
            times.append(1000 * (perf_counter() - start))
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"A turn: median {median:.1f} ms, 99 in 100 {slow:.0f}, most {max(times):.0f}")


if __name__ == "__main__":
    first, others = map(int, sys.argv[1:] or (1000, 200))
    turn_times()
    for key in bm.scenarios():
        match(key, first if key in CLOSELY_MEASURED else others)
