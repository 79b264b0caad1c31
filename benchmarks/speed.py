"""The engine beside its peers, on one core. Run it with: python benchmarks/speed.py

Each pair is timed in alternating rounds, and the best round of each counts. A ratio that has a
floor or a ceiling is printed beside it.
"""

import os
import random
import subprocess
import sys
import tempfile
from time import perf_counter

import catanatron
import chess

import bm_widget as bm
from bm_widget.bots.greedy.policy import greedy

ROUNDS = 7
LIMITS = {
    "Random decisions": "at least 1.25 times python-chess",
    "Greedy games": "at least 2.4 times Catanatron",
    "With three modules": "at least a third of the rate with none",
    "Start-up": "at most 2 times `import chess`",
}


def rate(work):
    start = perf_counter()
    return work() / (perf_counter() - start)


def best_rates(*works):
    return map(max, zip(*([rate(work) for work in works] for _ in range(ROUNDS)), strict=True))


def random_decisions(scenario="borderlands", games=12, decisions=1500):
    chance, made = random.Random(0), 0
    for seed in range(games):
        game = bm.Game(scenario, seed=seed)
        for _ in range(decisions):
            if not (actions := game.actions):
                break
            game.act(chance.choice(actions))
            made += 1
    return made


def chess_decisions():
    """With no test for a draw, which would slow it."""
    chance, made = random.Random(0), 0
    for _ in range(50):
        board = chess.Board()
        for _ in range(300):
            if not (moves := list(board.legal_moves)):
                break
            board.push(chance.choice(moves))
            made += 1
    return made


def greedy_games(modules=(), n=150):
    return bm.simulate(n=n, seed=0, modules=modules, n_jobs=1, progress=False).n


def catan_games():
    for seed in range(40):
        players = [
            catanatron.RandomPlayer(c) for c in (catanatron.Color.RED, catanatron.Color.BLUE)
        ]
        catanatron.Game(players, seed=seed + 1).play()
    return 40


def tenfold():
    """The Borderlands ten times over: five across and two down, with one tower to take."""
    usual = bm.scenario("borderlands")
    rows = [line.split()[1:] for line in str(usual.map).splitlines()]
    wide = bm.Map("\n".join(" ".join(row[:12] * 5 + row[12:]) for row in rows * 2))
    names = [*wide]
    starts = [at for at, name in enumerate(names) if name[0] == "a" and name[1].isdigit()]

    def copies(hex):
        column, row = ord(hex[0]) - ord("a"), int(hex[1:]) - 1
        return [names[starts[row + 12 * y] + column + 12 * x] for x in range(5) for y in range(2)]

    return bm.Scenario(
        {copy: unit for hex, unit in usual.units.items() for copy in copies(hex)},
        terrain={copy: tile for hex, tile in usual.terrain.items() for copy in copies(hex)},
        hedges=[pair for a, b in usual.hedges for pair in zip(copies(a), copies(b), strict=True)],
        objectives=usual.objectives,
        map=wide,
    )


def greedy_decisions(scenario, games):
    """Of the first 40 turns."""
    made = 0

    def counted(view, actions):
        nonlocal made
        made += 1
        return greedy(view, actions)

    for seed in range(games):
        bm.Game(scenario, imperial=counted, chaos=counted, seed=seed).play(turns=40)
    return made


def start_up(code, cache):
    """The seconds that a new Python takes for `code`, with its bytecode cached as pip leaves it."""
    timed = f"import time; t = time.perf_counter(); {code}; print(time.perf_counter() - t)"
    settings = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", timed], env=settings))


def report(measure, ours, theirs, unit):
    limit = f" (should be {LIMITS[measure]})" if measure in LIMITS else ""
    print(f"{measure}: {ours:,.1f} against {theirs:,.1f} {unit}, {ours / theirs:.2f} times{limit}")


if __name__ == "__main__":
    report("Random decisions", *best_rates(random_decisions, chess_decisions), "a second")
    plain, catan, modular = best_rates(
        greedy_games,
        catan_games,
        lambda: greedy_games(["hands", "control_points", "ruin_guards"], 50),
    )
    report("Greedy games", plain, catan, "a second")
    report("With three modules", modular, plain, "a second")

    large = tenfold()
    for player, works in {
        "random": (lambda: random_decisions(large, 2), random_decisions),
        "greedy": (lambda: greedy_decisions(large, 1), lambda: greedy_decisions("borderlands", 20)),
    }.items():
        costs = (1e6 / each for each in best_rates(*works))
        report(f"A {player} decision at ten times the size", *costs, "µs")

    with tempfile.TemporaryDirectory() as cache:
        codes = "import bm_widget; bm_widget.Game()", "import chess"
        times = zip(*([start_up(code, cache) for code in codes] for _ in range(15)), strict=True)
        report("Start-up", *(1000 * min(each) for each in times), "ms")
