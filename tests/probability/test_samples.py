from fractions import Fraction
from math import sqrt

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bm_widget as bm

HITS = bm.odds(3, 3).hits
DIE = bm.Distribution({"skull": 3, "shield": 1, "blank": 2})


def test_counts_expectations_and_the_running_mean():
    sample = HITS.observe([2, 0, 1, 1])
    assert sample.counts == {0: 1, 1: 2, 2: 1, 3: 0}
    assert sample.expected == {
        k: Fraction(4 * ways, 1728) for k, ways in enumerate((538, 615, 450, 125))
    }
    assert (sample.running_mean(), sample.mean()) == ([2, 1, 1, 1], 1)
    assert sample.to_pandas()["observed"].tolist() == [1, 2, 1, 0]


@pytest.mark.parametrize(
    "typed",
    [
        "2 0 1 1",
        "2,0, 1 ,1,",
        "\ufeff2\r\n0\r\n\r\n1\r\n1\r\n",
        "2;0\t1\xa01",
        '"2.0" 0 01 +1',
        [2.0, "0", 1, 1],
        np.array([2, 0, 1, 1]),
        pd.Series([2, 0, 1, 1]),
    ],
)
def test_rolls_read_the_same_however_they_are_typed(typed):
    assert repr(HITS.observe(typed).values) == "[2, 0, 1, 1]"


@pytest.mark.parametrize(
    "read", [bm.Distribution, lambda given: bm.Distribution(HITS.observe(given).counts)]
)
def test_a_pandas_column_is_values_and_its_value_counts_are_counts(read):
    table = pd.DataFrame({"hits": [1, 2, 2, 3]})
    expected = bm.Distribution({1: 1, 2: 2, 3: 1})
    assert read(table["hits"]) == read(table["hits"].value_counts()) == expected
    with pytest.raises(ValueError, match="Pick one column"):
        read(table)
    with pytest.raises(ValueError, match=r"to_dict\(\).*tolist\(\)"):
        read(table.groupby("hits").size())


def test_faces_and_pairs_can_be_observed():
    assert DIE.observe("Skull, SKULL blank").counts == {"skull": 2, "shield": 0, "blank": 1}
    assert bm.odds(1, 1).joint.observe([[1, 0], (1, 0)]).counts[1, 0] == 2


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: HITS.observe([1, 2, 7]), "Roll 3 is 7, which cannot happen"),
        (lambda: HITS.observe("1 two"), "Roll 2 is 'two'"),
        (lambda: HITS.observe("1201"), "Roll 1 is '1201'"),
        (lambda: HITS.observe([1, float("nan")]), "Roll 2 is nan"),
        (lambda: HITS.observe({1: 2.5}), "2.5 rolls"),
        (lambda: HITS.observe(" "), "no rolls"),
        (lambda: HITS.observe({1: 3}).running_mean(), "order is not known"),
        (lambda: bm.Distribution([1]).simulate(6).chi_square(), "nothing to test"),
        (lambda: HITS.simulate(6, seed=1).proportion(bool, level=95), "Did you mean 0.95"),
        (
            lambda: HITS.simulate(6, seed=1).proportion(bool, method="wilsen"),
            "Did you mean 'wilson'",
        ),
    ],
)
def test_a_slip_is_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


@given(st.integers(2, 40), st.integers(0, 99), st.integers(0, 60))
def test_the_chi_square_test_agrees_with_scipy(faces, seed, loading):
    die = bm.Distribution(range(faces))
    sample = die.observe(die.rvs(10 * faces, seed=seed) + [0] * loading)
    ours, theirs = sample.chi_square(), stats.chisquare(list(sample.counts.values()))
    assert (ours.df, ours.pooled) == (faces - 1, [])
    assert (ours.statistic, ours.p_value) == pytest.approx(
        (theirs.statistic, theirs.pvalue), rel=1e-9, abs=0
    )


def test_thin_cells_are_pooled_and_it_says_so():
    # 32 rolls of five coins expect 1, 5, 10, 10, 5 and 1.
    test = bm.odds(5, 0).hits.observe({0: 2, 1: 3, 2: 12, 3: 7, 4: 8}).chi_square()
    theirs = stats.chisquare([5, 12, 7, 8], [6, 10, 10, 6])
    assert (test.pooled, test.df) == ([(0, 1), (4, 5)], 3)
    assert (test.statistic, test.p_value) == pytest.approx((theirs.statistic, theirs.pvalue))
    assert "pooled, so that each expects at least 5 rolls: [0 or 1] and [4 or 5]" in str(test)


@pytest.mark.parametrize(
    ("counts", "label"),
    [({"skull": 9000}, "<0.1%"), ({"skull": 30, "shield": 10, "blank": 20}, ">99.9%")],
)
def test_a_p_value_is_never_shown_as_certain(counts, label):
    assert f"is {label}." in str(DIE.observe(counts).chi_square())


@given(st.integers(0, 50), st.integers(0, 50), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_intervals_agree_with_scipy(skulls, blanks, level):
    blanks += not skulls
    sample, size = DIE.observe({"skull": skulls, "blank": blanks}), skulls + blanks
    wilson = sample.proportion(lambda face: face == "skull", level=level)
    assert wilson.value == skulls / size
    assert (wilson.low, wilson.high) == pytest.approx(
        stats.binomtest(skulls, size).proportion_ci(level, "wilson")
    )
    wald = sample.proportion(lambda face: face == "skull", level=level, method="wald")
    half = stats.norm.ppf((1 + level) / 2) * sqrt(skulls * blanks / size**3)
    assert (wald.low, wald.high) == pytest.approx(
        np.clip([wilson.value - half, wilson.value + half], 0, 1)
    )
