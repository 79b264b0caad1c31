"""The chi-square test where cells are thin, and how often fair dice are called unusual."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import bm_widget as bm
from bm_widget.core.side_names import SideName
from bm_widget.probability.luck import SideLuck

D6 = bm.Distribution(range(1, 7))
HITS = bm.odds(3, 3).hits


def shares_of(distribution):
    return np.array([float(distribution.pmf(k)) for k in distribution.outcomes])


def statistics(tallies, shares):
    expected = np.sum(tallies, axis=-1, keepdims=True) * shares
    return ((tallies - expected) ** 2 / expected).sum(axis=-1)


def every_tally(rolls, cells):
    bars = np.array([*combinations(range(rolls + cells - 1), cells - 1)])
    return np.diff(bars, prepend=-1, append=rolls + cells - 1) - 1


def observe(distribution, tally):
    return distribution.observe(dict(zip(distribution.outcomes, tally, strict=True)))


@pytest.mark.parametrize(
    ("distribution", "tally"),
    [
        (D6, [1, 0, 0, 0, 0, 0]),
        (D6, [3, 1, 2, 0, 1, 3]),
        (D6, [2, 2, 2, 2, 2, 2]),
        (D6, [7, 1, 2, 0, 1, 3]),
        (D6, [10, 0, 10, 0, 9, 0]),
        (HITS, [1, 5, 2, 3]),
        (bm.Distribution({"hit": 9, "miss": 1}), [15, 5]),
        # Pooled with its neighbour, the rare outcome would look just as it should.
        (bm.Distribution({0: 60, 1: 39, 2: 1}), [60, 32, 8]),
    ],
)
def test_thin_cells_get_the_p_value_of_an_enumeration(distribution, tally):
    shares, rolls = shares_of(distribution), sum(tally)
    tallies, seen = every_tally(rolls, len(tally)), statistics(np.array(tally), shares)
    as_large = tallies[statistics(tallies, shares) >= seen - 1e-9]
    test = observe(distribution, tally).chi_square()
    assert (test.method, test.pooled) == ("exact", [])
    assert (test.statistic, test.p_value) == pytest.approx(
        (seen, stats.multinomial.pmf(as_large, rolls, shares).sum())
    )
    assert "no cells were pooled, and the p-value is exact" in str(test)


@pytest.mark.parametrize(
    ("distribution", "tally"),
    [
        (bm.Distribution(range(20)), [8, 1] * 4 + [4] * 12),
        (bm.Distribution({0: 60_000, 1: 39_999, 2: 1}), [120_000, 79_992, 8]),
    ],
)
def test_a_simulated_p_value_agrees_with_numpy_and_repeats(distribution, tally):
    shares = shares_of(distribution)
    fair = np.random.default_rng(0).multinomial(sum(tally), shares, 200_000)
    p_value = (statistics(fair, shares) >= statistics(np.array(tally), shares) - 1e-9).mean()
    test = observe(distribution, tally).chi_square()
    assert test.p_value == pytest.approx(p_value, abs=4 * (p_value / 10_000) ** 0.5)
    assert "simulated, from 10,000 fair samples" in str(test)
    assert test == observe(distribution, tally).chi_square()


@pytest.mark.parametrize(("distribution", "rolls"), [(D6, 8), (HITS, 12), (HITS, 25)])
def test_fair_dice_fail_the_test_about_one_time_in_twenty(distribution, rolls):
    tallies = every_tally(rolls, len(distribution.outcomes))
    chances = stats.multinomial.pmf(tallies, rolls, shares_of(distribution))
    likely = chances > 1e-6
    passed = [observe(distribution, t).chi_square().p_value >= 0.05 for t in tallies[likely]]
    assert 0.02 < 1 - chances[likely][passed].sum() < 0.06


def test_a_roll_too_unlikely_for_a_float_is_still_tested():
    assert "is <0.1%" in str(bm.Distribution({0: 10**400, 1: 1}).observe([0, 1]).chi_square())


@pytest.mark.parametrize("attacks", [5, 20, 60])
def test_a_side_with_fair_dice_is_called_unusual_at_most_one_time_in_twenty(attacks):
    total = sum([HITS] * attacks)
    alarms = total.probability(
        lambda hits: "unusually" in str(SideLuck("chaos", attacks, hits, total, SideName("Chaos")))
    )
    assert 0.02 < alarms <= 0.05
