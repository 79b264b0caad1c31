"""How fair the battles are. Run it with: python benchmarks/balance.py

It has five parts, and takes the names of those to run: boxed, ours, sallies, length and hands.
"""

import sys
from collections import Counter

import bm_widget as bm

SEED = 10_000  # Clear of the seeds that the tests use.
BOXED = ("borderlands", "tengin", "grunburg", "plains", "altdorf", "pitched")


def report(label, scenario, n, **options):
    study = bm.simulate(scenario, n, seed=SEED, progress=False, **options)
    table, wins = study.to_pandas(), study.wins
    print(
        f"| {label} | {wins['imperial'] / n:.1%} | {wins['chaos'] / n:.1%} | {wins['draw']} "
        f"| {wins['unfinished']} | {table.turns.median():g} |",
        flush=True,
    )
    return study


def boxed():
    report("greedy, random", "borderlands", 1000, chaos="random")
    report("random, greedy", "borderlands", 1000, imperial="random")
    for key in BOXED:
        report(key, key, 1000 if key == "borderlands" else 500)


def ours():
    for bot, games in ("greedy", 500), ("expert", 300):
        for key in bm.scenarios():
            if key not in BOXED:
                report(f"{key}, {bot}", key, games, imperial=bot, chaos=bot)


def stays_in(view, actions):
    """Greedy, except that it keeps its gates shut."""
    if actions[0].verb in ("open", "close"):
        return next((action for action in actions if action.verb == "close"), "pass")
    return view.hint("greedy")


def sallied(game):
    """Whether the garrison captured a point outside the walls."""
    inside = game.scenario.opening["siege"]["courtyard"]
    captures = (event for event in game.log if event.kind == "capture")
    return any(event.side == "imperial" and event.hex not in inside for event in captures)


def sallies():
    for label, bot in ("greedy", "greedy"), ("gates shut", stays_in):
        study = report(label, "reckoning", 200, imperial=bot, metrics={"sallied": sallied})
        print(f"It took a point outside in {study.to_pandas().sallied.mean():.0%} of games")


def length():
    """What happens in an average game, counting both sides."""
    for key, games in ("quick", 100), ("borderlands", 20):
        counts = Counter()
        for seed in range(SEED, SEED + games):
            game = bm.Game(key, seed=seed)
            while not game.outcome:
                counts["choices" if len(game.actions) > 1 else "forced clicks"] += 1
                game.act(game.hint("greedy"))
            kinds = Counter(event.kind for event in game.log)
            counts.update(turns=game.turn, attacks=kinds["attack"])
        print(key, {name: round(count / games, 1) for name, count in counts.items()}, flush=True)


def hands():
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
    parts = {part.__name__: part for part in (boxed, ours, sallies, length, hands)}
    for name in sys.argv[1:] or parts:
        parts[name]()
