import operator
import pickle
import sys
from collections import Counter
from fractions import Fraction

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bm_widget as bm

HITS = bm.odds(3, 3).hits
weights = st.dictionaries(st.integers(-5, 9), st.integers(1, 20), min_size=1, max_size=6)
dice = st.tuples(*[st.integers(0, 4)] * 3).filter(any).map(lambda faces: bm.Die(*faces))


def chances(distribution):
    if isinstance(distribution, icepool.Die):
        return {
            k: distribution.probability(k)
            for k in distribution.outcomes()
            if distribution.quantity(k)
        }
    return {k: distribution.pmf(k) for k in distribution.outcomes}


@given(st.integers(1, 20), st.integers(1, 20), st.integers(1, 6), dice)
def test_attack_odds_agree_exactly_with_icepool(attack, defence, lives, die):
    faces = icepool.Die(["skull"] * die.skull + ["shield"] * die.shield + ["blank"] * die.blank)
    skulls = attack @ faces.map(lambda face: int(face == "skull"))
    shields = defence @ faces.map(lambda face: int(face == "shield"))
    hits = (skulls - shields).clip(0)
    odds = bm.odds(attack, defence, lives=lives, die=die)
    assert [*map(chances, (odds.skulls, odds.shields, odds.hits))] == [
        *map(chances, (skulls, shields, hits))
    ]
    assert chances(odds.joint) == chances(icepool.Die([icepool.tupleize(skulls, shields)]))
    assert (odds.kill, odds.hits.mean(), odds.hits.var()) == (
        hits.probability(">=", lives),
        hits.mean(),
        hits.variance(),
    )


@given(weights, weights)
def test_sums_maps_and_conditions_agree_exactly_with_icepool(one, other):
    ours, theirs = (
        (bm.Distribution(one), bm.Distribution(other)),
        (icepool.Die(one), icepool.Die(other)),
    )
    for combine in (operator.add, operator.sub, lambda a, b: 2 - a, lambda a, b: sum([a, b, b])):
        assert chances(combine(*ours)) == chances(combine(*theirs))
    assert chances(ours[0].map(abs)) == chances(abs(theirs[0]))
    cut = max(one) - 3
    assert chances(ours[0].given(lambda k: k > cut)) == chances(
        theirs[0].reroll(lambda k: k <= cut, depth="inf")
    )


@pytest.mark.parametrize("dice", [1, 4, 50, 1000])
def test_the_methods_mean_what_they_do_in_scipy(dice):
    ours, theirs = bm.odds(0, dice).shields, stats.binom(dice, 1 / 6)
    points = np.array([-1, 0, 1, 1.5, dice // 6, dice, dice + 1])
    for method in ("pmf", "cdf", "sf"):
        assert [*map(float, getattr(ours, method)(points))] == pytest.approx(
            getattr(theirs, method)(points)
        )
    levels = [0, 0.01, 0.3, 0.5, 0.9, 1]
    assert ours.ppf(levels) == list(theirs.ppf(levels))
    assert [float(ours.mean()), float(ours.var()), ours.std()] == pytest.approx(
        [theirs.mean(), theirs.var(), theirs.std()]
    )
    assert ours.to_scipy().cdf(points[1:]) == pytest.approx(theirs.cdf(points[1:]))


def test_ppf_undoes_cdf_as_a_fraction_or_a_float():
    for k in HITS.outcomes:
        assert HITS.ppf(HITS.cdf(k)) == HITS.ppf(float(HITS.cdf(k))) == k


def test_conditioning_forwards_and_backwards():
    assert HITS.given(lambda h: h >= 1).at_least(2) == Fraction(115, 238)
    joint = bm.odds(3, 3).joint
    # One hit is (1, 0), (2, 1) or (3, 2), with weights 3 × 125, 3 × 75 and 1 × 15.
    for one_hit in (
        lambda pair: pair[0] - pair[1] == 1,
        lambda skulls, shields: skulls - shields == 1,
    ):
        assert joint.given(one_hit).probability(lambda skulls, shields: skulls == 3) == Fraction(
            15, 615
        )
    assert joint.pmf([(3, 0), (9, 9)]) == [Fraction(125, 1728), 0]


@pytest.mark.parametrize(
    "same",
    [
        {0: 2, 1: 6, 2: 0},
        {1: 0.75, 0: 0.25},
        {0: Fraction(1, 3), 1: 1},
        {0: 1 / 3, 1: 1},
        [1, 0, 1, 1],
        np.array([1, 0, 1, 1]),
    ],
)
def test_weights_may_be_counts_chances_or_a_list(same):
    made, expected = bm.Distribution(same), bm.Distribution({0: 1, 1: 3})
    assert made == expected == pickle.loads(pickle.dumps(made)) != HITS
    assert (hash(made), made.outcomes, made.pmf(1)) == (hash(expected), (0, 1), Fraction(3, 4))


def test_decimal_outcomes_add_as_decimals():
    coins = bm.Distribution([0.1, 0.2]) + bm.Distribution([0.1, 0.2, 0])
    assert (coins.pmf(0.3), coins.at_most(0.3), coins.mean()) == (
        Fraction(1, 3),
        Fraction(5, 6),
        Fraction(1, 4),
    )
    assert (bm.Distribution([0.1]) + 0.2).outcomes == (0.3,)


def test_random_outcomes_follow_the_chances_and_a_seed_repeats_them():
    rolls = HITS.rvs(20_000, seed=1)
    assert rolls == HITS.rvs(20_000, random_state=np.int64(1)) != HITS.rvs(20_000, seed=2)
    counts = Counter(rolls)
    expected = [20_000 * ways / 1728 for ways in (538, 615, 450, 125)]
    assert stats.chisquare([counts[k] for k in range(4)], expected).pvalue > 0.01
    assert HITS.rvs() in range(4)


@pytest.mark.parametrize(
    ("mistake", "error", "guess"),
    [
        (lambda: HITS > 1, TypeError, r"\.sf\(1\)"),
        (lambda: HITS >= 2, TypeError, r"\.at_least\(2\)"),
        (lambda: operator.lt(1, HITS), TypeError, r"\.sf\(1\)"),
        (lambda: HITS <= 2, TypeError, r"\.cdf\(2\)"),
        (lambda: HITS == 2, TypeError, r"\.pmf\(2\)"),
        (lambda: HITS > HITS, TypeError, r"\(a - b\)"),
        (lambda: bool(HITS), TypeError, "not one number"),
        (lambda: 2 * HITS, TypeError, r"x \+ x"),
        (lambda: HITS.pdf(2), AttributeError, r"Use pmf\(k\)"),
        (lambda: HITS.variance(), AttributeError, r"Use var\(\)"),
        (lambda: HITS.atleast(1), AttributeError, "Did you mean 'at_least'"),
        (
            lambda: HITS.given(lambda h: h > 3),
            ValueError,
            "impossible. The outcomes are 0, 1, 2 and 3",
        ),
        (lambda: HITS.given(2), TypeError, "lambda x: x == 2"),
        (lambda: HITS.pmf("2"), TypeError, "no quotes"),
        (lambda: HITS.pmf(lambda h: h), TypeError, r"probability\(\)"),
        (lambda: HITS.ppf(95), ValueError, "Did you mean 0.95"),
        (lambda: bm.odds(3, 3).joint.mean(), TypeError, r"map\(\)"),
        (lambda: bm.odds(2.5, 3), ValueError, "2.5 dice.*Did you mean 2 or 3"),
        (lambda: bm.odds(-1, 3), ValueError, "from 0 to 1,000"),
        (lambda: bm.odds(float("nan"), 3), ValueError, "whole number"),
        (lambda: bm.odds(3), TypeError, "Use 0 for no defence"),
        (lambda: bm.odds("orcs", "archers"), TypeError, "duel_odds"),
        (lambda: bm.odds(3, 3, die=6), TypeError, "bm.Die"),
        (lambda: bm.Distribution({0: -1}), ValueError, "from 0 up"),
        (lambda: bm.Distribution([1, float("nan")]), ValueError, "value missing"),
        (lambda: bm.Distribution({}), ValueError, "at least one outcome"),
        (lambda: bm.compare(HITS, HITS), TypeError, "Give each a name"),
        (lambda: bm.compare(a=HITS, b=0.5), TypeError, "b is a float"),
        (lambda: bm.odds(1001, 3), ValueError, "limit is 1,000 dice"),
        (lambda: bm.odds(3, 10**30), ValueError, "limit is 1,000 dice"),
        (lambda: HITS.simulate(10**7 + 1), ValueError, "limit is 10,000,000 rolls"),
        (lambda: HITS.rvs(float("inf")), ValueError, "limit is 10,000,000 rolls"),
        (lambda: HITS.observe(range(10**9)), ValueError, "limit is 10,000,000 rolls"),
        (lambda: bm.odds(1000, 1000).joint, ValueError, "100,000 pairs"),
        (
            lambda: bm.Distribution(range(2000)) + bm.Distribution(range(2000)),
            ValueError,
            "2,000,000",
        ),
    ],
)
def test_a_mistake_gets_a_message_that_guesses_the_intent(mistake, error, guess):
    with pytest.raises(error, match=guess):
        mistake()


def test_the_limits_themselves_work():
    assert bm.odds(1000, 0).hits.mean() == 500
    assert len(HITS.simulate(1e7, seed=1)) == 10_000_000


def test_defense_passes_for_defence():
    assert bm.odds(attack=3, defense=2) == bm.odds(np.int64(3), 2)


@pytest.mark.parametrize(
    ("library", "method"),
    [("pandas", "to_pandas"), ("scipy.stats", "to_scipy"), ("matplotlib.pyplot", "plot")],
)
def test_a_missing_library_is_named(library, method, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ImportError, match=f"pip install {library.partition('.')[0]}"):
        getattr(HITS, method)()


@pytest.mark.parametrize(
    ("compare", "ways"),
    [(operator.gt, 15), (operator.ge, 21), (operator.lt, 15), (operator.le, 21)],
)
def test_comparing_two_distributions_names_the_call_that_gives_the_chance(compare, ways):
    d6 = bm.Distribution(range(1, 7))
    with pytest.raises(TypeError, match=r"so 'a [<>]=? b' is neither") as refusal:
        compare(d6, d6)
    advice = str(refusal.value).partition("use ")[2].removesuffix(".")
    assert eval(advice, {"a": d6, "b": d6}) == Fraction(ways, 36)


def test_the_largest_roll_of_an_awkward_die_agrees_with_scipy():
    hits, counts = bm.odds(1000, 1000, die=bm.Die(97, 89, 83)).hits, np.arange(1001)
    shields = stats.binom.pmf(counts, 1000, 89 / 269)
    for k in (0, 30, 90):
        at_most = shields @ stats.binom.cdf(counts + k, 1000, 97 / 269)
        assert float(hits.cdf(k)) == pytest.approx(at_most)
