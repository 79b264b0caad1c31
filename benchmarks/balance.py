"""Greedy against itself and against random. Run it with: python benchmarks/balance.py

To measure only the quick battle: python benchmarks/balance.py quick
"""

import sys
from collections import Counter

import bm_widget as bm

SEED = 10_000  # Clear of the seeds that the tests use.


def report(label, scenario, n=1000, **options):
    study = bm.simulate(scenario, n, seed=SEED, progress=False, **options)
    table, wins = study.to_pandas(), study.wins
    print(
        f"| {label} | {wins['imperial'] / n:.1%} | {wins['chaos'] / n:.1%} | {wins['draw']} "
        f"| {wins['unfinished']} | {table.turns.median():g} |",
        flush=True,
    )
    return study


def count_decisions(scenario, n=100):
    """What happens in an average game, counting both sides."""
    counts = Counter()
    for seed in range(SEED, SEED + n):
        game = bm.Game(scenario, seed=seed)
        while not game.outcome:
            counts["choices" if len(game.actions) > 1 else "forced clicks"] += 1
            game.act(game.hint("greedy"))
        kinds = Counter(event.kind for event in game.log)
        counts.update(turns=game.turn, attacks=kinds["attack"], dead_cards=kinds["card removed"])
    print(scenario, {name: round(count / n, 1) for name, count in counts.items()}, flush=True)


def quick_battle():
    report("quick, greedy", "quick", 2000)
    report("quick, expert", "quick", 250, imperial="expert", chaos="expert")
    count_decisions("quick")
    count_decisions("borderlands", 20)


def every_battle():
    report("greedy, random", "borderlands", chaos="random")
    report("random, greedy", "borderlands", imperial="random")
    for key in bm.scenarios():
        report(key, key, 1000 if key == "borderlands" else 500)

    counters = {"counters": lambda game: sum(event.kind == "counter" for event in game.log)}
    for method in (None, 1, 2):
        for removed in [(), ("cannon",), ("ogre",), ("cannon", "ogre")]:
            scenario = bm.scenario("borderlands")
            for kind in removed:
                scenario = scenario.remove(kind)
            modules = [bm.Hands(method)] if method else []
            label = f"method {method}, without {removed}"
            study = report(label, scenario, 500, modules=modules, metrics=counters)
            if not removed:
                kinds = study.by_kind
                print({kind: round(kinds[kind].points_destroyed, 1) for kind in kinds})
                print("Counter-attacks a game:", study.to_pandas().counters.mean())


if __name__ == "__main__":
    quick_battle()
    if sys.argv[1:] != ["quick"]:
        every_battle()
