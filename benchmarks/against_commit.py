"""A game with no module, here and at others: python benchmarks/against_commit.py COMMIT..."""

import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
GAMES = """
import time, bm_widget as bm
def play():
    start = time.perf_counter()
    for seed in range(20):
        bm.Game(seed=seed).play()
    return 20 / (time.perf_counter() - start)
print(max(play() for _ in range(2)))
"""


def checked_out(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, "bm_widget"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(Path(folder, commit), filter="data")
    return Path(folder, commit)


def main():
    with tempfile.TemporaryDirectory() as folder:
        places = {commit: checked_out(commit, folder) for commit in sys.argv[1:]} | {"here": ROOT}
        rates = dict.fromkeys(places, 0.0)
        for _ in range(5):
            for name, place in places.items():
                rate = float(subprocess.check_output([sys.executable, "-c", GAMES], cwd=place))
                rates[name] = max(rates[name], rate)
        for name, rate in rates.items():
            ratio = rate / next(iter(rates.values()))
            print(f"{name}: {rate:.1f} greedy games a second, {ratio:.2f} times the first")


if __name__ == "__main__":
    main()
