"""Elo ratings from the points that players took from each other, by Bradley and Terry's model.

Games on one seed are not independent, so an interval is made from how much the seeds differ.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import exp, inf, log, sqrt

from bm_widget.probability.intervals import Rate, normal_quantile

ELO_PER_LOG_ODDS = 400 / log(10)
# For each (player, opponent): the player's wins, and half its draws.
Points = Mapping[tuple[int, int], float]


@dataclass(frozen=True, repr=False)
class Rating(Rate):
    """A lead in Elo points. An end of the interval is infinite if the games set no limit there."""

    def _label(self, share: float) -> str:
        return "no limit" if abs(share) == inf else f"{round(share):+}" if round(share) else "0"


def lead_of(player: int, other: int, players: int, seeds: Sequence[Points], level: float) -> Rating:
    """How far `player` is rated above `other`, from a round robin on each of the `seeds`."""
    z = normal_quantile(level)
    if player == other:
        return Rating(0.0, 0.0, 0.0, float(level))
    points = _total(seeds)
    scored_on = [_scored_on(each, points) for each in range(players)]
    # A clean sweep has no finite rating, so such a pair is given one drawn game.
    swept = [(a, b) for a, b in permutations(range(players), 2) if b not in scored_on[a]]
    draws = {pair: 0.5 for a, b in swept for pair in ((a, b), (b, a))}
    strengths = _fit(_total([points, draws]), players, other)

    def lowest(first: int, second: int) -> float:
        if second not in scored_on[first]:
            return -inf
        return _lowest(first, second, players, [*seeds, _worst_seed(first, second, strengths)], z)

    value = strengths[player]
    low, high = min(value, lowest(player, other)), max(value, -lowest(other, player))
    value, low, high = (each * ELO_PER_LOG_ODDS for each in (value, low, high))
    return Rating(value, low, high, float(level))


def _worst_seed(player: int, other: int, strengths: Sequence[float]) -> Points:
    """A seed on which the player loses every game, and the other wins every game.

    Seeds that all gave one result would show no variance, so this one is added to them. A game
    against a third player counts as much as it tells, which is little if the two are far apart.
    """
    worst = {(other, player): 2.0}
    for third in sorted({*range(len(strengths))} - {player, other}):
        for winner, loser in (third, player), (other, third):
            share = _expected(strengths[winner] - strengths[loser])
            worst[winner, loser] = 8 * share * (1 - share)  # Both games, between equals.
    return worst


def _lowest(player: int, other: int, players: int, seeds: Sequence[Points], z: float) -> float:
    """The low end of the player's lead in log-odds, from the sandwich estimate of its variance."""
    points = _total(seeds)
    strengths = _fit(points, players, other)
    # How far the lead moves for each point by which a player does better than expected.
    unit = [float(each == player) for each in range(players)]
    effects = _solve(_information(points, strengths), unit, other)
    shifts = (
        sum(effect * extra for effect, extra in zip(effects, _excess(seed, strengths), strict=True))
        for seed in seeds
    )
    variance = sum(shift * shift for shift in shifts) * len(seeds) / (len(seeds) - 1)
    return strengths[player] - z * sqrt(variance)


def _total(tables: Iterable[Points]) -> Points:
    total = Counter[tuple[int, int]]()
    for table in tables:
        total.update(table)
    return total


def _scored_on(player: int, points: Points) -> set[int]:
    """Those whom the player took a point from, those whom they took one from, and so on."""
    found = {player}
    while more := {b for (a, b), taken in points.items() if taken and a in found} - found:
        found |= more
    return found


def _fit(points: Points, players: int, anchor: int) -> list[float]:
    """The likeliest strengths in log-odds, with the anchor's at 0, by Newton's method."""
    strengths = [0.0] * players
    for _ in range(200):
        steps = _solve(_information(points, strengths), _excess(points, strengths), anchor)
        if (longest := max(map(abs, steps))) < 1e-10:
            break
        # A long step can overshoot.
        strengths = [
            old + step / max(1, longest) for old, step in zip(strengths, steps, strict=True)
        ]
    return strengths


def _expected(lead: float) -> float:
    return 1 / (1 + exp(-lead))


def _excess(points: Points, strengths: Sequence[float]) -> list[float]:
    """Each player's points, less those that its strength predicts."""
    excess = [0.0] * len(strengths)
    for (a, b), taken in points.items():
        surprise = taken * _expected(strengths[b] - strengths[a])
        excess[a] += surprise
        excess[b] -= surprise
    return excess


def _information(points: Points, strengths: Sequence[float]) -> list[list[float]]:
    matrix = [[0.0] * len(strengths) for _ in strengths]
    for (a, b), taken in points.items():
        share = _expected(strengths[a] - strengths[b])
        for row, column, sign in (a, a, 1), (b, b, 1), (a, b, -1), (b, a, -1):
            matrix[row][column] += sign * taken * share * (1 - share)
    return matrix


def _solve(matrix: list[list[float]], values: list[float], anchor: int) -> list[float]:
    """Gaussian elimination, with the anchor's unknown held at 0. Studies do not need NumPy."""
    rows = [[*row, value] for row, value in zip(matrix, values, strict=True)]
    rows[anchor] = [float(column == anchor) for column in range(len(rows) + 1)]
    for at in range(len(rows)):
        pivot = [each / rows[at][at] for each in rows[at]]
        rows = [[x - row[at] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]
