"""The bots against greedy, and their style: python benchmarks/expert.py [MANY FEW]"""

import argparse
import statistics
from collections import Counter
from time import perf_counter

import bm_widget as bm

SEED = 30_000  # No weight was chosen by its wins in these games.


def match(bot, scenario, games):
    """Half as each side, on the same seeds. A draw or an unfinished game is not a win."""
    studies = {
        side: bm.simulate(scenario, games // 2, seed=SEED, progress=False, **{side: bot})
        for side in ("imperial", "chaos")
    }
    wins = [study.wins[side] for side, study in studies.items()]
    unfinished = sum(study.wins["unfinished"] for study in studies.values())
    share = sum(wins) / games
    print(f"| {bot} | {scenario} | {games} | {share:.1%} | {wins} | {unfinished} |", flush=True)


def first_attack(bot, seed):
    """The turn of the first attack with dice."""
    game = bm.Game(imperial=bot, chaos=bot, seed=seed)
    while True:
        turn = game.turn
        if any(event.kind == "attack" for event in game.step()):
            return turn


def greedy_attacks(game):
    """Whether it would, in this turn."""
    copy = game.copy()
    copy.seats[copy.to_act] = "greedy"
    return any(event.kind == "attack" for event in copy.step())


def style(bot, games=100):
    """In Borderlands games in which it plays both sides."""
    counts, times = Counter(), []
    first_attacks = [first_attack(bot, seed) for seed in range(SEED, SEED + 5 * games)]
    for seed in range(SEED, SEED + games):
        game, came_from = bm.Game(imperial=bot, chaos=bot, seed=seed), {}
        while not game.outcome and game.turn < 1000:
            is_charge = "charge" in game.card
            in_reach, start = is_charge and greedy_attacks(game), perf_counter()
            events = game.step()
            times.append(1000 * (perf_counter() - start))
            for move in (event for event in events if event.kind == "move"):
                counts.update(moves=1, reversals=came_from.get(move.unit.id) == move.path[-1])
                came_from[move.unit.id] = move.unit.hex
            attacked = any(event.kind == "attack" for event in events)
            counts.update(charges=is_charge, used=is_charge and attacked)
            counts.update(in_reach=in_reach, taken=in_reach and attacked)
    print(
        f"{bot}: {counts['reversals'] / counts['moves']:.1%} of moves undo the unit's last; "
        f"first attack with dice on turn {statistics.median(first_attacks):g} (median); "
        f"{counts['used'] / counts['charges']:.0%} of charge cards used in an attack, "
        f"and {counts['taken'] / counts['in_reach']:.0%} of those that greedy would use; "
        f"a turn takes {statistics.median(times):.1f} ms (median), {max(times):.0f} at most",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("many", type=int, nargs="?", default=2000, help="games of the Borderlands")
    parser.add_argument("few", type=int, nargs="?", default=300, help="games of each other battle")
    options = parser.parse_args()
    for bot in ("greedy", "expert"):
        style(bot)
    match("easy", "borderlands", options.many)
    for key in bm.scenarios():
        match("expert", key, options.many if key == "borderlands" else options.few)
