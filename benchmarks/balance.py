"""Greedy against itself and against random. Run it with: python benchmarks/balance.py"""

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


if __name__ == "__main__":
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
