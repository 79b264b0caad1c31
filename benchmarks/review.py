"""The review's time, in greedy games, and its swings against many more games.

python benchmarks/review.py [BATTLE:SEED ...]

With --check, each swing is measured again on 1,000 games from each end of its turn. With --all,
every turn is measured on 400, which shows the swings that were missed and takes minutes a game.
To measure another commit, run it with PYTHONPATH set to a checkout of that one.
"""

import sys
from time import process_time

import bm_widget as bm
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import Snapshot
from bm_widget.session.match import Match

GAMES = [arg for arg in sys.argv[1:] if ":" in arg] or [
    *(f"borderlands:{seed}" for seed in range(4)),
    "tengin:0",
    "careless:0",
]


def careless(view, actions):
    """Stands in for a person: one time in ten, it does something at random."""
    return view.hint("greedy") if view.choice(range(10)) else view.choice(actions)


def timed(work):
    start = process_time()
    return work(), process_time() - start


def seconds_a_game(battle):
    return timed(lambda: bm.simulate(battle, 150, seed=0, n_jobs=1, progress=False))[1] / 150


def chance(game, turn, games):
    """Imperial's, from plain games that share nothing with the review's."""
    opening = next(s for s, _ in reversed(game._engine.records()) if s.turn == turn - 1)
    won = 0
    for seed in range(turn * games, (turn + 1) * games):
        engine = Engine(Snapshot(game._engine.config, seed, None, opening, (), {}))
        engine.advance()
        Match(engine, {"imperial": "greedy", "chaos": "greedy"}).play(300)
        won += getattr(engine.context.state.outcome, "winner", None) == "imperial"
    return won / games


def report(name):
    battle, _, seed = name.partition(":")
    battle, imperial = ("borderlands", careless) if battle == "careless" else (battle, "greedy")
    game = bm.Game(battle, imperial=imperial, chaos="greedy", seed=int(seed))
    game.play()
    before = seconds_a_game(battle)
    review, seconds = timed(lambda: game.review(n_jobs=1, progress=False))
    seconds += timed(lambda: repr(review))[1]
    games = 2 * seconds / (before + seconds_a_game(battle))
    print(f"{name}, {game.turn} turns: {seconds:.1f} s, the time of {games:,.0f} games")
    for swing in review.swings:
        line = f"  turn {swing.turn}: {swing.change} to {swing.side}, by {swing.cause}"
        if "--check" in sys.argv:
            step = chance(game, swing.turn + 1, 1000) - chance(game, swing.turn, 1000)
            line += f"; again {step if swing.side == 'imperial' else -step:+.1%}"
        print(line, getattr(swing, "better", None) or "")
    if "--all" in sys.argv:
        chances = {turn: chance(game, turn, 400) for turn in review.turns}
        steps = {turn: chances[turn + 1] - chances[turn] for turn in review.turns[:-1]}
        print(
            "  large steps:", {t: f"{step:+.0%}" for t, step in steps.items() if abs(step) > 0.14}
        )
        rates = {turn: review.chance("imperial", turn) for turn in chances}
        held = sum(rates[turn].low <= chances[turn] <= rates[turn].high for turn in chances)
        print(f"  {held} of {len(chances)} intervals hold the chance")


for name in GAMES:
    report(name)
