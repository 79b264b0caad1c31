"""A side's chance of winning at every turn, from a few games played on from each.

It is a hidden Markov model. From one turn to the next the chance mostly moves with the units lost,
so the games of one turn say much about its neighbours. But any turn may be a leap.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import exp, hypot, log, pi, sin, tanh
from operator import mul
from typing import NamedTuple

from bm_widget.probability.intervals import Rate

# Fitted to 400 games from every turn of several battles. The lead runs from -1 to 1.
LOG_ODDS_PER_LEAD, SPREAD_PER_LEAD, QUIET_SPREAD = 6.5, 3.5, 0.16
LEAP_CHANCE = 0.03
# A player who does not do as greedy would may have erred, though no unit is lost yet.
ERROR_CHANCE, ERROR_LOG_ODDS, ERROR_SPREAD = 0.15, 1.0, 0.6
LARGE_CHANGE = 0.11

# The chances that the model considers. They lie closer together near 0 and 1.
_CELLS = 48
_EDGES = [sin(pi / 2 * at / _CELLS) ** 2 for at in range(_CELLS + 1)]
_EDGE_LOG_ODDS = [log(edge / (1 - edge)) for edge in _EDGES[1:-1]]
_CHANCES = [sin(pi / 2 * (at + 0.5) / _CELLS) ** 2 for at in range(_CELLS)]

Weights = Sequence[float]  # One for each of the chances.
Matrix = Sequence[Weights]


class Step(NamedTuple):
    """How likely each chance is to become each other in one turn."""

    forward: Matrix
    backward: Matrix
    large: Matrix  # As `forward`, with 0 for a small change.


class ChanceCurve:
    """`leads` and `scores` have an entry for each turn. A score is the games won and not won.

    `departures` has, by the same index, 1 if the side did not do as greedy would, or -1 if its
    enemy did not.
    """

    def __init__(
        self,
        leads: Sequence[float],
        scores: Sequence[tuple[float, float]],
        departures: Mapping[int, int],
    ) -> None:
        self._steps = [
            _step(round(after - before, 2), departures.get(at, 0))
            for at, (before, after) in enumerate(pairwise(leads))
        ]
        evidence = [_likelihoods(*score) for score in scores]
        # What the games up to each turn say of it, and what those from that turn on say.
        self._earlier, self._later = [evidence[0]], [evidence[-1]]
        for step, own in zip(self._steps, evidence[1:], strict=True):
            self._earlier.append(_both(own, _through(step.backward, self._earlier[-1])))
        for step, own in zip(self._steps[::-1], evidence[-2::-1], strict=True):
            self._later.insert(0, _both(own, _through(step.forward, self._later[0])))

    def chance(self, at: int) -> Rate:
        """The mean, and the interval that holds 95% of the belief."""
        weights = self._earlier[at]
        if at < len(self._steps):
            weights = _both(weights, _through(self._steps[at].forward, self._later[at + 1]))
        below = [0.0, *accumulate(weights)]
        low = max(edge for edge, share in zip(_EDGES, below, strict=True) if share <= 0.025)
        high = min(edge for edge, share in zip(_EDGES, below, strict=True) if share >= 0.975)
        return Rate(min(high, max(low, _dot(weights, _CHANCES))), low, high, 0.95)

    def large_changes(self) -> list[float]:
        """For each turn but the last, how likely it is to have moved the chance far."""
        return [
            _dot(before, _through(step.large, after)) / _dot(before, _through(step.forward, after))
            for before, step, after in zip(
                self._earlier, self._steps, self._later[1:], strict=False
            )
        ]


@lru_cache(maxsize=128)
def _step(gain: float, departure: int) -> Step:
    shift, spread = LOG_ODDS_PER_LEAD * gain, hypot(QUIET_SPREAD, SPREAD_PER_LEAD * gain)
    error = ERROR_CHANCE * abs(departure)
    forward = []
    for chance in _CHANCES:
        centre = log(chance / (1 - chance)) + shift
        usual = _around(centre, spread)
        erred = _around(centre - departure * ERROR_LOG_ODDS, hypot(spread, ERROR_SPREAD))
        forward.append(
            [
                (1 - LEAP_CHANCE - error) * one + error * other + LEAP_CHANCE / _CELLS
                for one, other in zip(usual, erred, strict=True)
            ]
        )
    large = [
        [share * (abs(new - old) > LARGE_CHANGE) for new, share in zip(_CHANCES, row, strict=True)]
        for old, row in zip(_CHANCES, forward, strict=True)
    ]
    return Step(forward, [*zip(*forward, strict=True)], large)


def _around(centre: float, spread: float) -> Weights:
    """The logistic distribution of log-odds with that mean and standard deviation."""
    below = ((1 + tanh(0.9 * (edge - centre) / spread)) / 2 for edge in _EDGE_LOG_ODDS)
    return [high - low for low, high in pairwise((0, *below, 1))]


def _likelihoods(won: float, not_won: float) -> Weights:
    logs = [won * log(chance) + not_won * log(1 - chance) for chance in _CHANCES]
    top = max(logs)
    return _scaled([exp(each - top) for each in logs])


def _through(matrix: Matrix, weights: Weights) -> Weights:
    return [_dot(row, weights) for row in matrix]


def _both(first: Weights, second: Weights) -> Weights:
    return _scaled([*map(mul, first, second)])


def _scaled(weights: Weights) -> Weights:
    total = sum(weights)
    return [weight / total for weight in weights]


def _dot(first: Weights, second: Weights) -> float:
    return float(sum(map(mul, first, second)))
