import copy
import gc
import pickle
import re
import statistics
import weakref
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import bm_widget as bm
from bm_widget.reports.blocks import Table, plain_text
from bm_widget.reports.page import parts_of

D6 = bm.dice("d6")
HITS = bm.odds(3, 3).hits
weights = st.dictionaries(st.integers(-5, 9), st.integers(1, 20), min_size=1, max_size=5)


def chances(die):
    if isinstance(die, icepool.Die):
        return {k: die.probability(k) for k in die.outcomes() if die.quantity(k)}
    return {k: die.pmf(k) for k in die.outcomes}


def tables(page):
    return [block for block in parts_of(page).blocks if isinstance(block, Table)]


def cells(table):
    return [[plain_text(cell) for cell in row] for row in table.rows]


@settings(max_examples=40)
@given(weights, st.integers(1, 6), st.integers(1, 6))
def test_several_rolls_agree_exactly_with_icepool(faces, rolls, keep):
    ours, theirs, keep = bm.Distribution(faces), icepool.Die(faces), min(keep, rolls)
    assert chances(ours.sum_of(rolls)) == chances(rolls @ theirs)
    assert chances(ours.highest_of(rolls, keep)) == chances(theirs.highest(rolls, keep))
    assert chances(ours.lowest_of(rolls, keep)) == chances(theirs.lowest(rolls, keep))
    ends = theirs.pool(rolls).expand().map(lambda rolled: max(rolled) - min(rolled), star=False)
    assert chances(ours.difference_of(rolls)) == chances(ends)
    means = {Fraction(k, rolls): p for k, p in chances(rolls @ theirs).items()}
    assert chances(ours.sample_mean(rolls)) == means
    assert (ours.median(), tuple(ours.modes())) == (theirs.median(), theirs.mode())


@pytest.mark.parametrize(
    "faces", [[0.1, 0.2, 0.7], [-1, 4, 999_999], [Fraction(1, 3), 1], [True, False]]
)
def test_decimals_fractions_and_far_apart_prizes(faces):
    die = bm.Distribution(faces)
    for ours, function in [
        (die.sum_of, sum),
        (die.highest_of, max),
        (die.difference_of, lambda r: max(r) - min(r)),
    ]:
        exact = [Fraction(str(face + 0)) for face in faces]
        counts = Counter(float(function(rolled)) for rolled in product(exact, repeat=3))
        found = {float(k): p * len(faces) ** 3 for k, p in chances(ours(3)).items()}
        assert found == counts
    assert die.sample_mean(3).mean() == die.mean()
    assert repr(die.sample_mean(3))


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("2d6", 2 @ icepool.d6),
        (" 3D6+2 ", 3 @ icepool.d6 + 2),
        ("d8 − d6", icepool.d8 - icepool.d6),
        ("10 - 2d4", 10 - 2 @ icepool.d4),
    ],
)
def test_dice_are_written_as_players_write_them(text, same):
    assert chances(bm.dice(text)) == chances(same)


def test_the_mean_of_a_thousand_rolls_is_exact():
    means = D6.sample_mean(1000)
    assert (means.mean(), means.var()) == (Fraction(7, 2), Fraction(35, 12_000))
    assert means.pmf(1.001) == Fraction(1000, 6**1000)
    coins = bm.Distribution({0: 5, 1: 1}).sample_mean(1000)
    assert float(coins.at_most(0.15)) == pytest.approx(stats.binom.cdf(150, 1000, 1 / 6))


def test_a_mean_is_compared_with_the_decimal_that_was_typed():
    means, sums = D6.sample_mean(30), 30 @ icepool.d6
    for total in range(90, 121):
        mean = total / 30
        assert means.pmf(mean) == sums.probability(total)
        assert means.at_least(mean) == sums.probability(">=", total)
    near = sums.probability("<=", 108) - sums.probability("<", 102)
    assert means.probability(lambda m: abs(m - 3.5) <= 0.1) == near
    assert means.probability(lambda m: m <= 3.3) == sums.probability("<=", 99)


def test_median_and_mode():
    assert (D6.median(), D6.ppf(0.5), D6.mode(), len(D6.modes())) == (3.5, 3, 1, 6)
    assert (HITS.median(), HITS.mode()) == (1, 1)
    assert bm.Distribution([0.1, 0.2]).median() == Fraction(3, 20)
    assert bm.Distribution(["tails", "heads"]).mode() == "tails"


@pytest.mark.parametrize("two_dice", [D6 + D6, sum([D6, D6]), D6.sum_of(2), bm.dice("2d6")])
def test_two_dice_explain_themselves_with_the_grid(two_dice):
    grid = tables(two_dice.explain())[0]
    assert cells(grid) == [[str(a), *(str(a + b) for b in range(1, 7))] for a in range(1, 7)]
    working = two_dice.at_least(10).explain()
    assert tables(working)[0].marked == {(3, 6), (4, 5), (4, 6), (5, 4), (5, 5), (5, 6)}
    assert "P(10) + P(11) + P(12) = 1/12 + 1/18 + 1/36 = 1/6" in repr(working)


@pytest.mark.parametrize(
    ("made", "function"),
    [
        (D6.highest_of(2), max),
        (D6.difference_of(), lambda a, b: abs(a - b)),
        (D6 - D6, lambda a, b: a - b),
        (D6.sample_mean(2), lambda a, b: Fraction(a + b, 2)),
        (D6.joint(D6).map(lambda a, b: a * b), lambda a, b: a * b),
    ],
)
def test_any_function_of_two_dice_has_a_grid(made, function):
    results = [[function(a, b) for b in range(1, 7)] for a in range(1, 7)]
    assert [row[1:] for row in cells(tables(made.explain())[0])] == [
        [*map(str, r)] for r in results
    ]
    assert made == bm.Distribution([result for row in results for result in row])


def test_explain_keeps_every_step_in_order():
    odd = HITS.given(lambda h: h >= 1).map(lambda h: h % 2, name="odd")
    steps = r"attacker's skulls.*Conditioning.*595/864.*odd .*1, 3 +123/238 \+ 25/238 = 74/119"
    assert re.search(steps, repr(odd.explain()), re.DOTALL)
    assert "1 - P(0) = 1 - 269/864 = 595/864" in repr(HITS.at_least(1).explain())
    sheet = repr(odd.at_least(1).explain(answers=False))
    assert "74/119" not in sheet
    assert "62.2%" not in sheet


@pytest.mark.parametrize(
    ("chance", "last_line"),
    [
        (D6.at_most(2), "P(at most 2) = P(1) + P(2) = 1/6 + 1/6 = 1/3 (33.3%)"),
        (D6.sf(5), "P(more than 5) = P(6) = 1/6 (16.7%)"),
        (D6.pmf(4), "P(exactly 4) = 1/6 (16.7%)"),
        (D6.at_least(7), "No outcome counts, so P(at least 7) = 0%"),
        (bm.dice("d20").cdf(10), "P(at most 10) = 1/2 (50.0%)"),
        (D6.probability(lambda k: k != 3), "P(the event) = 1 - P(3) = 1 - 1/6 = 5/6 (83.3%)"),
        (D6.mean(), "Mean = sum of k × P(k) = 7/2 (3.500)"),
        (bm.odds(3, 3).kill, "P(at least 3 hits) = P(3) = 125/1728 (7.2%)"),
    ],
)
def test_a_result_shows_its_working_and_is_still_a_fraction(chance, last_line):
    assert repr(chance.explain()).splitlines()[-1] == last_line
    plain = Fraction(chance.numerator, chance.denominator)
    assert isinstance(chance, Fraction)
    assert (repr(chance), hash(chance), f"{chance:.1%}") == (
        str(plain),
        hash(plain),
        f"{float(plain):.1%}",
    )
    for twin in (
        pickle.loads(pickle.dumps(chance)),
        copy.deepcopy(chance),
        statistics.mean([chance]),
    ):
        assert twin == plain


def test_a_long_chain_keeps_few_steps_and_no_earlier_distribution_or_function():
    def function(k):
        return k % 6 + 1

    first = D6.map(function)
    gone, last = [weakref.ref(first), weakref.ref(function)], first
    for _ in range(1000):
        last = last.map(function).given(lambda k: k > 0)
    del first, function
    gc.collect(0)
    assert [ref() for ref in gone] == [None, None]
    text = repr(last.explain())
    assert text.count("Only the last 12 steps") == 1
    assert text.count("Conditioning") == 6


def test_bayes_and_its_table():
    prior = bm.Distribution({3: 1, 4: 1}, name="dice")
    posterior = prior.update(lambda dice: bm.odds(dice, 3).hits.pmf(2))
    skull, shield = icepool.coin(1, 2), icepool.coin(1, 6)
    three, four = ((dice @ skull - 3 @ shield).probability(2) for dice in (3, 4))
    assert chances(posterior) == {3: three / (three + four), 4: four / (three + four)}

    ill = bm.Distribution({"ill": 1, "well": 99}).update({"ill": 0.9, "well": 0.1})
    assert cells(tables(ill.explain())[0]) == [
        ["ill", "1/100", "9/10", "9/1000", "1/12 (8.3%)"],
        ["well", "99/100", "1/10", "99/1000", "11/12 (91.7%)"],
        ["total", "1", "", "27/250", "100%"],
    ]
    twice = ill.update({"ill": 0.9, "well": 0.1})
    assert (twice.pmf("ill"), repr(twice.explain()).count("Bayes")) == (Fraction(9, 20), 2)
    assert D6.update(lambda k: k > 4) == bm.Distribution([5, 6])


def test_a_users_names_stay_text_in_the_working():
    page = bm.Distribution(["<b>", "50%"], name="<i>").map(len).at_least(3).explain()
    assert not re.search("<[bi]>", page.to_html())
    assert not re.search(r"50%", page.to_latex())


@pytest.mark.parametrize(
    ("mistake", "error", "guess"),
    [
        (lambda: bm.dice(6), TypeError, '"d6"'),
        (lambda: bm.dice("6"), ValueError, "number of dice, d, and their sides"),
        (lambda: bm.dice("4d6kh3"), ValueError, "highest_of"),
        (lambda: bm.dice("d6 +"), ValueError, "cannot read"),
        (lambda: bm.dice("d0"), ValueError, "sides"),
        (lambda: bm.dice("d1001"), ValueError, "1,000 sides"),
        (lambda: D6.sample_mean(0), ValueError, "from 1 to 1,000"),
        (lambda: D6.sample_mean(1001), ValueError, "limit is 1,000 rolls"),
        (lambda: bm.dice("d1000").sum_of(1000), ValueError, "too many to work out exactly"),
        (lambda: bm.dice("d1000").difference_of(1000), ValueError, "too many"),
        (lambda: D6.highest_of(1000, keep=900), ValueError, "too many"),
        (lambda: D6.highest_of(3, 4), ValueError, "cannot keep 4 of 3 rolls"),
        (lambda: D6.highest(3), AttributeError, r"highest_of\(n\)"),
        (lambda: D6.joint(2), TypeError, r"a\.joint\(b\)"),
        (lambda: D6.joint(*[D6] * 6), ValueError, "100,000"),
        (lambda: bm.Distribution(["a"]).sample_mean(2), TypeError, "numbers"),
        (lambda: D6.update(lambda k: 0), ValueError, "impossible in every case"),
        (lambda: D6.update(lambda k: 90), ValueError, "Did you mean 0.9"),
        (lambda: D6.update(lambda k: HITS), TypeError, r"\.pmf\(2\)"),
        (lambda: D6.update({1: 0.5}), ValueError, "for 2 too"),
        (lambda: D6.update(0.5), TypeError, "dict or a function"),
    ],
)
def test_a_mistake_is_named(mistake, error, guess):
    with pytest.raises(error, match=guess):
        mistake()
