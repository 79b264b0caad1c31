"""The expert against that of another commit, in speed and in play.

Run it with: python benchmarks/expert_against_commit.py COMMIT [GAMES]
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from against_commit import ROOT, checked_out
from expert import SEED

import bm_widget as bm

STUDY = """
import time, bm_widget as bm
bm.Game(imperial="expert", chaos="expert", seed=0).play()
start = time.process_time()
for side in ("imperial", "chaos"):
    bm.simulate("borderlands", 15, seed=1, n_jobs=1, progress=False, **{side: "expert"})
print(30 / (time.process_time() - start))
"""
# It follows the game in a process of its own, and gives its advice when asked.
RIVAL = """
import sys, bm_widget as bm
for line in map(str.strip, sys.stdin):
    if line.isdigit():
        game = bm.Game(seed=int(line))
    elif line == "hint":
        print(game.hint("expert"), flush=True)
    else:
        game.act(line)
"""


def run(code, place, **options):
    """Python imports the package from the folder that it is started in."""
    return subprocess.Popen(
        [sys.executable, "-c", code], cwd=place, stdout=subprocess.PIPE, text=True, **options
    )


def wins_as(side, place, games):
    wins = 0
    with run(RIVAL, place, stdin=subprocess.PIPE) as rival:
        tell = partial(print, file=rival.stdin, flush=True)
        for seed in range(SEED, SEED + games):
            tell(seed)
            game = bm.Game(seed=seed)
            while not game.outcome and game.turn < 1000:
                if len(game.actions) == 1:
                    action = game.actions[0]
                elif game.to_act == side:
                    action = game.hint("expert")
                else:
                    tell("hint")
                    action = rival.stdout.readline().strip()
                game.act(action)
                tell(action)
            wins += bool(game.outcome and game.outcome.winner == side)
    return wins


if __name__ == "__main__":
    commit, games = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 600
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
        there = checked_out(commit, folder)
        rates = [[float(run(STUDY, p).communicate()[0]) for p in (there, ROOT)] for _ in range(2)]
        old, new = map(max, zip(*rates, strict=True))
        print(
            f"Games a second against greedy: {old:.1f} there, {new:.1f} here: {new / old:.1f} times"
        )
        wins = [*pool.map(partial(wins_as, place=there, games=games // 2), ("imperial", "chaos"))]
        print(f"Won {sum(wins) / games:.1%} of {games} against it. As Imperial and Chaos: {wins}")
