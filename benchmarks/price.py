"""Whether bm.price is right, and what the boxed units are worth.

Run it with: python benchmarks/price.py [PART ...] [--keep FOLDER]
With --keep, each price's games are stored in that folder, and are not played again.
"""

import argparse
import pickle
import random
from pathlib import Path
from time import perf_counter, process_time

import bm_widget as bm
from bm_widget.analysis.price import Price
from bm_widget.analysis.price_plan import VERSIONS

SEED = 10_000  # Clear of the seeds that the tests use.
SKIRMISH = bm.Scenario(
    {"c7": "men-at-arms", "c8": "archers", "d9": "men-at-arms"}
    | {"e7": "orcs", "e8": "orcs", "f9": "beastmen"}
)


def priced(label, kind, like, **options):
    path = arguments.keep and arguments.keep / f"{label}.pickle"
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    price = bm.price(kind, like, **{"seed": SEED, "progress": False} | options)
    if path:
        path.write_bytes(pickle.dumps(price))
    return price


def orcs_with(dice):
    """A copy of the orcs, with as many cards as they have. It shares none of theirs."""
    copy = {**bm.Rules().units["orcs"], "combat": dice, "in_box": 0}
    return bm.Rules().replace(units={"copy": copy}, deck={"copy": 6})


def from_rounds(price, rounds):
    return Price(price._plan, [row for each in rounds for row in each], len(rounds), price.level)


def rounds_of(price):
    return [price._rows[at : at + VERSIONS] for at in range(0, len(price._rows), VERSIONS)]


def report_coverage(label, prices, truth):
    covered = sum(price.low <= truth <= price.high for price in prices)
    doubts = sum(bool(price.doubt) for price in prices)
    print(f"{label}: {covered} of {len(prices)} cover {truth:.2f}, and {doubts} cannot tell")


def default():
    chariot = {"side": "chaos", "class": "cavalry", "combat": 5, "defence": 3, "move": 2}
    rules = bm.Rules().replace(units={"chariot": chariot}, deck={"chariot": 3})
    wall, cpu = perf_counter(), process_time()
    print(repr(priced("default", "chariot", "wolf riders", rules=rules)))
    print(f"{perf_counter() - wall:.0f} s, with {process_time() - cpu:.0f} s of this process's CPU")


def dice():
    """With three dice it is a twin, and should cost the orcs' 5 points."""
    for count in range(1, 7):
        n = 1000 if count == 3 else 400
        print(
            f"{count} dice:", priced(f"{count} dice", "copy", "orcs", rules=orcs_with(count), n=n)
        )


def coverage():
    options = {"rules": orcs_with(4), "scenario": SKIRMISH, "n": 50}
    prices = [priced(f"skirmish {n}", "copy", "orcs", seed=SEED + n, **options) for n in range(400)]
    pooled = from_rounds(prices[0], [each for price in prices for each in rounds_of(price)])
    report_coverage("Separate calls in a skirmish, n=50", prices, pooled.value)

    # A whole battle is too slow for that. Its rounds stand for all rounds, and are drawn at random.
    whole = priced("3 dice", "copy", "orcs", rules=orcs_with(3))
    rounds, chance = rounds_of(whole), random.Random(SEED)
    for n in (20, 100, 1000):
        prices = [from_rounds(whole, chance.choices(rounds, k=n)) for _ in range(1000)]
        report_coverage(f"Resampled from the Borderlands, n={n}", prices, whole.value)


def boxed():
    cards = bm.Deck().to_pandas().set_index("kind").cards
    for kind, stats in bm.Rules().units.items():
        like = {"imperial": "men-at-arms", "chaos": "orcs"}[stats["side"]]
        worth = "The scale" if kind == like else priced(kind, kind, like, n=500)
        print(f"| {kind} | {cards[kind]} | {stats['points']} | {worth} |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (default, dice, coverage, boxed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    if arguments.keep:
        arguments.keep.mkdir(exist_ok=True)
    for name in arguments.parts or parts:
        parts[name]()
