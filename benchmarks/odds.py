"""Uncached attack odds, n dice against n, beside dyce and icepool.

Run it with the dev extra installed: python benchmarks/odds.py
"""

import warnings
from fractions import Fraction
from time import perf_counter

import dyce
import icepool

import bm_widget as bm
from bm_widget.core.chance import successes
from bm_widget.probability.attack import hit_distribution

DICE = range(1, 51)
REPEATS = 25


def ours(dice):
    return bm.odds(dice, dice).kill


# Each peer gets new dice every time, since it caches on them, and the same reduced weights.
def with_icepool(dice):
    hits = (dice @ icepool.Die({0: 1, 1: 1}) - dice @ icepool.Die({0: 5, 1: 1})).clip(0)
    return hits.probability(">=", 3)


def with_dyce(dice):
    margin = dice @ dyce.H({0: 1, 1: 1}) - dice @ dyce.H({0: 5, 1: 1})
    hits = dyce.H.from_counts((max(0, gap), ways) for gap, ways in margin.items())
    return Fraction(sum(ways for count, ways in hits.items() if count >= 3), hits.total)


def seconds(function, dice):
    successes.cache_clear()
    hit_distribution.cache_clear()
    start = perf_counter()
    function(dice)
    return perf_counter() - start


def main():
    warnings.simplefilter("ignore")
    functions = {"bm-widget": ours, "icepool": with_icepool, "dyce": with_dyce}
    best = {name: {} for name in functions}
    for dice in DICE:
        if len({function(dice) for function in functions.values()}) != 1:
            raise SystemExit(f"The three disagree at {dice} dice.")
        for name, function in functions.items():
            best[name][dice] = min(seconds(function, dice) for _ in range(REPEATS))

    def ratio(time_of):
        return min(time_of(best["icepool"]), time_of(best["dyce"])) / time_of(best["bm-widget"])

    for name, times in best.items():
        some = ", ".join(f"{1000 * times[dice]:.3f} ms at {dice}" for dice in (1, 3, 10, 50))
        print(f"{name:>10}: {some}; {1000 * sum(times.values()):.1f} ms for all")
    ratios = {dice: ratio(lambda times, dice=dice: times[dice]) for dice in DICE}
    worst = min(ratios, key=ratios.get)
    print(
        f"Against the faster peer: {ratio(lambda times: sum(times.values())):.1f} times "
        "as fast in all"
    )
    print(f"At the least: {ratios[worst]:.1f} times, at {worst} dice")


if __name__ == "__main__":
    main()
