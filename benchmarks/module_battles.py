"""How fair the modules' five battles are, and whether the garrison of `reckoning` must sally.

Run it with: python benchmarks/module_battles.py
"""

import bm_widget as bm

SEED = 10_000  # Clear of the seeds that the tests use.
BATTLES = ("generals", "castle", "crossroads", "ruins", "reckoning")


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


def report(key, games, imperial, chaos):
    metrics = {"sallied": sallied} if key == "reckoning" else {}
    study = bm.simulate(
        key, games, seed=SEED, imperial=imperial, chaos=chaos, metrics=metrics, progress=False
    )
    shares = ", ".join(f"{side} {study.wins[side] / games:.0%}" for side in ("imperial", "chaos"))
    sallies = f", a point outside in {study.to_pandas().sallied.mean():.0%}" if metrics else ""
    print(
        f"{key}, {getattr(imperial, '__name__', imperial)}, {games} games: {shares}{sallies}",
        flush=True,
    )


if __name__ == "__main__":
    report("reckoning", 200, stays_in, "greedy")
    for bot, games in ("greedy", 500), ("expert", 300):
        for key in BATTLES:
            report(key, games, bot, bot)
