"""Several independent rolls of one die: their sum, the best of them, and their difference.

Each function takes a die's weights by outcome, lowest first, and gives weights in no order.
None lists the ways that the rolls can fall, since 30 ordinary dice have 10^23 of them.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, product
from math import comb, gcd, lcm
from typing import Any

from bm_widget.probability.arguments import MAX_PAIRS

Weights = Mapping[Any, int]

MAX_BITS = 50_000  # In the denominator of a chance: about 15,000 digits.
BITS_PER_STEP = 2048  # Arithmetic on longer numbers counts as more steps.
STEPS_PER_POWER = 10


class _Budget:
    """Counts the steps of one calculation, and refuses it once they are too many."""

    def __init__(self, die: Weights, rolls: int) -> None:
        self._bits = rolls * sum(die.values()).bit_length()
        self._left = MAX_PAIRS // (1 + self._bits // BITS_PER_STEP)
        self._what = f"{rolls:,} rolls of these {len(die):,} outcomes"

    def allows(self, steps: int) -> bool:
        return steps <= self._left and self._bits <= MAX_BITS

    def spend(self, steps: int) -> None:
        if not self.allows(steps):
            raise ValueError(
                f"{self._what} are too many to work out exactly. The limit is {MAX_PAIRS:,} "
                "steps, and fewer when the fractions are hundreds of digits long. Use fewer rolls."
            )
        self._left -= steps


def spacing(outcomes: Collection[Any]) -> Any:
    """The widest spacing of evenly spaced points that include all these exact numbers."""
    lowest = min(outcomes)
    gaps = [Fraction(outcome - lowest) for outcome in outcomes]
    top, bottom = gcd(*(gap.numerator for gap in gaps)), lcm(*(gap.denominator for gap in gaps))
    return (top or 1) if bottom == 1 else Fraction(top, bottom)


def total(die: Weights, rolls: int) -> Weights:
    budget, lowest, gap = _Budget(die, rolls), min(die), spacing(die)
    terms = {(outcome - lowest) // gap: weight for outcome, weight in die.items()}
    places, most_totals = rolls * max(terms), comb(rolls + len(terms) - 1, rolls)
    if places <= most_totals and budget.allows(places * len(terms)):
        ways = dict(enumerate(_polynomial_power(terms, rolls)))
    else:  # Outcomes that lie far apart, such as prizes, may still have few totals.
        ways = {0: 1}
        for _ in range(rolls):
            budget.spend(len(ways) * len(terms))
            before, ways = ways, Counter()
            for (so_far, count), (term, weight) in product(before.items(), terms.items()):
                ways[so_far + term] += count * weight
    return {rolls * lowest + gap * place: count for place, count in ways.items()}


def _polynomial_power(terms: Mapping[int, int], power: int) -> list[int]:
    """The coefficients of (Σ terms[j] × x^j)^power, by J. C. P. Miller's recurrence."""
    found = [terms[0] ** power]
    for k in range(1, power * max(terms) + 1):
        parts = (((power + 1) * j - k) * w * found[k - j] for j, w in terms.items() if 0 < j <= k)
        found.append(sum(parts) // (k * terms[0]))
    return found


def best(die: Weights, rolls: int, keep: int, highest: bool) -> Weights:
    """The sum of the `keep` highest or lowest rolls. It deals out the faces, best first."""
    budget, worse = _Budget(die, rolls), sum(die.values())
    done: Counter[Any] = Counter()
    # By the number of rolls that show a better face: the ways to reach each sum of those rolls.
    unfinished: list[Counter[Any]] = [Counter({0: 1}), *(Counter() for _ in range(keep - 1))]
    for face, weight in sorted(die.items(), reverse=highest):
        budget.spend(
            sum((len(sums) + STEPS_PER_POWER) * (keep - at) for at, sums in enumerate(unfinished))
        )
        worse -= weight
        for dealt in reversed(range(keep)):
            left, wanted = rolls - dealt, keep - dealt
            showing = [comb(left, count) * weight**count for count in range(wanted)]
            too_few = sum(ways * worse ** (left - count) for count, ways in enumerate(showing))
            enough = (weight + worse) ** left - too_few
            for so_far, ways in unfinished[dealt].items():
                done[so_far + wanted * face] += ways * enough
                for count in range(1, wanted):
                    unfinished[dealt + count][so_far + count * face] += ways * showing[count]
    return done


def difference(die: Weights, rolls: int) -> Weights:
    """The highest roll less the lowest."""
    _Budget(die, rolls).spend(len(die) ** 2)
    faces, below = list(die), [0, *accumulate(die.values())]
    all_rolls = cache(lambda weight: weight**rolls)

    def within(low: int, high: int) -> Any:
        return all_rolls(below[high + 1] - below[low])

    found: Counter[Any] = Counter({0: sum(map(all_rolls, die.values()))})
    for low, high in combinations(range(len(faces)), 2):
        misses_an_end = within(low + 1, high) + within(low, high - 1) - within(low + 1, high - 1)
        found[faces[high] - faces[low]] += within(low, high) - misses_an_end
    return found
