"""The kernel's half of the dice lab."""

import json
import re
from base64 import b64encode

import ipywidgets
import pytest
import traitlets
from scipy import stats

import bm_widget as bm

from helpers import Browser


def shown(browser):
    return json.dumps(browser.state["_view"], ensure_ascii=False)


def test_its_traits_link_to_sliders_both_ways():
    lab, slider = bm.DiceLab(attack=3, defence=3), ipywidgets.IntSlider(3)
    browser = Browser(lab)
    ipywidgets.link((slider, "value"), (lab, "attack"))
    slider.value, lab.defence, lab.lives = 4, 4, 2
    assert "3175/6912" in shown(browser)
    lab.attack = 6
    assert slider.value == 6


@pytest.mark.parametrize(
    ("mode", "exact"), [("exactly", "25/96"), ("at least", "575/1728"), ("at most", "1603/1728")]
)
def test_the_answer_spells_out_its_event(mode, exact):
    assert f'"Exact chance of {mode} 2 hits: ", "{exact}"' in shown(
        Browser(bm.DiceLab(mode=mode, hits=2))
    )


@pytest.mark.parametrize(("batches", "size"), [(1, 10_000), (600, 1)])
def test_rolls_of_the_die_as_set_converge_on_its_odds(batches, size):
    lab = bm.DiceLab(attack=2, defence=1, die=bm.Die(skull=1, shield=1, blank=0), seed=1)
    for _ in range(batches):
        lab.roll(size)
    # Two coins less one: no hit 4 times in 8, one hit 3 times and two hits once.
    expected = [batches * size * ways / 8 for ways in (4, 3, 1)]
    assert stats.chisquare([*lab.sample.counts.values()], expected).pvalue > 0.01


def test_one_roll_shows_its_faces_and_a_seed_repeats_it():
    views = []
    for _ in range(2):
        browser = Browser(lab := bm.DiceLab(attack=5, seed=4))
        browser.send("roll", rolls=1)
        views.append(browser.state["_view"])
    attack, defence = views[0]["last"]["dice"]
    assert (len(attack), len(defence), views[0]) == (5, 3, views[1])
    assert lab.sample.counts[max(0, attack.count("skull") - defence.count("shield"))] == 1


def test_a_tally_survives_a_slider_a_clear_and_a_slip():
    browser = Browser(lab := bm.DiceLab())
    browser.send("record", hits=2)
    browser.send("record", hits="1 0, 3")
    lab.record({1: 2})
    browser.send("take back roll")
    assert "Roll 2 is '9'" in browser.send("record", hits="1 9")["refusal"]
    lab.roll(10)
    lab.attack = 4
    with pytest.raises(ValueError, match="No real roll is recorded for these dice"):
        lab.tally.chi_square()
    lab.attack = 3
    browser.send("clear")
    assert lab.tally.values == [2, 1, 0, 3, 1]
    with pytest.raises(ValueError, match="not been rolled"):
        lab.sample.mean()


def test_while_guessing_no_exact_figure_leaves_python():
    browser = Browser(lab := bm.DiceLab(guessing=True))
    lab.roll(100)
    for leak in ("575/1728", "125/1728", '"exact"'):
        assert leak not in shown(browser) + json.dumps(lab._repr_mimebundle_())
    assert "0 to 100" in browser.send("reveal", guess="lots")["refusal"]
    browser.send("reveal", guess=" 40,0 %")
    assert "575/1728" in shown(browser)
    assert "6.7 points too high" in shown(browser)
    lab.hits = 1
    assert browser.state["_view"]["hidden"]


@pytest.mark.parametrize(
    ("trait", "value", "message"),
    [
        ("attack", 2.5, "Did you mean 2 or 3"),
        ("defence", 1001, "limit is 1,000"),
        ("lives", 0, "from 1"),
        ("skull", 0, "at least one face"),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(trait, value, message):
    lab = bm.DiceLab(die=bm.Die(skull=1, shield=0, blank=0))
    before = lab.odds
    with pytest.raises(traitlets.TraitError, match=message):
        setattr(lab, trait, value)
    assert lab.odds == before


def test_its_display_carries_a_picture_and_text():
    data, _ = bm.DiceLab()._repr_mimebundle_()
    assert "125/1728" in data["text/plain"]
    assert data["image/svg+xml"].startswith("<svg")


@pytest.mark.parametrize(("guess", "read"), [("1/3", "33.33%"), (" 575 / 1,728", "33.28%")])
def test_a_guess_may_be_a_fraction(guess, read):
    browser = Browser(bm.DiceLab(guessing=True))
    for wrong in ("1/0", "4/3", "1/2/3", "/", "1/3%", "nan/1"):
        assert "fraction from 0 to 1" in browser.send("reveal", guess=wrong)["refusal"]
    browser.send("reveal", guess=guess)
    assert f"Your guess of {read}" in shown(browser)


@pytest.mark.parametrize(
    ("guess", "read"),
    [
        ("0.33", "33%"),
        (",33", "33%"),
        ("0.33%", "0.33%"),
        ("33", "33%"),
        ("1.5", "1.5%"),
        ("0", "0%"),
        ("1%", "1%"),
        ("1/100", "1%"),
    ],
)
def test_a_bare_guess_below_one_is_a_chance(guess, read):
    browser = Browser(bm.DiceLab(guessing=True))
    assert "1% or 100%" in browser.send("reveal", guess="1")["refusal"]
    browser.send("reveal", guess=guess)
    browser.send("reveal", guess="99")  # Too late: the answer is out.
    assert f"Your guess of {read} is" in shown(browser)


def test_it_never_asks_for_more_hits_than_dice():
    browser = Browser(lab := bm.DiceLab(attack=6, hits=5))
    lab.attack = 2
    assert "at least 2 hits, with 2 dice" in browser.state["_view"]["question"]
    with pytest.raises(traitlets.TraitError, match="2 dice cannot score 5 hits"):
        lab.hits = 5
    with pytest.raises(ValueError, match="2 dice cannot score 5 hits"):
        bm.DiceLab(attack=2, hits=5)
    assert (lab.hits, bm.DiceLab(attack=1).hits) == (2, 1)


def test_whatever_is_taken_out_of_a_tally_can_be_put_back():
    lab = bm.DiceLab()
    for batch in ([1, 2], "3 0 0"):
        lab.record(batch)
    lab.take_back()
    assert lab.tally.values == [1, 2]
    lab.empty_tally()
    lab.empty_tally()
    with pytest.raises(ValueError, match="nothing to take back"):
        lab.take_back()
    lab.record(2)
    lab.put_back()
    assert lab.tally.values == [1, 2, 2]
    lab.put_back()
    assert lab.tally.values == [1, 2, 3, 0, 0, 2]
    with pytest.raises(ValueError, match="No rolls have been taken out"):
        lab.put_back()


def test_a_command_counts_once_and_for_the_dice_that_it_names():
    browser = Browser(lab := bm.DiceLab(attack=2))
    for _ in range(2):
        assert browser.send("record", hits="4 0", key="a", settings={"attack": 4})["accepted"]
    assert browser.state["_view"]["tallied"] == 0
    lab.attack = 4
    assert lab.tally.values == [4, 0]


D6 = bm.Distribution(range(1, 7))


@pytest.mark.parametrize(
    ("combine", "outcome", "answer"),
    [("sum", 10, "1/6"), ("difference", 4, "1/6"), ("highest", 6, "11/36")],
)
def test_ordinary_dice(combine, outcome, answer):
    lab = bm.DiceLab(seed=1)
    lab.kind, lab.combine, lab.outcome = "ordinary", combine, outcome
    lab.roll(5000)
    lab.roll()
    view = Browser(lab).state["_view"]
    assert f"at least {outcome}, with 2 dice of 6 sides" in view["question"]
    assert f'"{answer}"' in json.dumps(view["answer"])
    assert f"the {combine} is" in view["last"]["result"]
    assert lab.sample.chi_square().p_value > 0.001


@pytest.mark.parametrize(
    ("given", "rolls"),
    [
        (D6 + D6, ["7", "12"]),
        (D6.sample_mean(3), ["10/3", "2"]),
        (D6.joint(D6), ["(1, 2)", "(6, 6)"]),
        (bm.Distribution({"heads up": 2, "tails": 1}), ["tails", "heads up"]),
        (bm.Distribution([-0.5, 0.1]), ["0.1", "-0.5"]),
    ],
)
def test_any_distribution_is_tallied_and_saved(given, rolls, tmp_path):
    browser = Browser(lab := bm.DiceLab(given, outcome=rolls[0]))
    for roll in rolls:
        assert "refusal" not in browser.send("record", hits=roll)
    lab.roll(20)
    lab.kind = "ordinary"
    lab.record(3)
    lab.save(tmp_path / "lab.json")
    opened = bm.load(tmp_path / "lab.json")
    assert opened.tally.values == [3]
    opened.kind = lab.kind = "own"
    assert [*map(str, opened.tally.values)] == rolls
    assert (opened.distribution, opened.sample.counts) == (lab.distribution, lab.sample.counts)


def test_a_question_stays_possible_as_the_dice_change():
    lab = bm.DiceLab(D6 + D6, outcome=12)
    with pytest.raises(traitlets.TraitError, match="cannot happen"):
        lab.outcome = 13
    lab.kind, lab.dice = "ordinary", 1
    assert int(lab.outcome) in range(1, 7)
    with pytest.raises(ValueError, match="at most 1,001 outcomes"):
        bm.DiceLab(bm.Distribution(range(2000)))


def test_a_class_file_adds_one_batch_with_each_pupil(tmp_path):
    def add(text):
        return browser.send("add file", name="7b.csv", base64=b64encode(text.encode()).decode())

    browser = Browser(lab := bm.DiceLab(guessing=True))
    assert "row 3, column 2" in add("pupil;hits\nZoë;1\nSam;9\n")["refusal"]
    assert "lab.read_csv('7b.csv', layout=" in add("0,3\n1,2\n2,2\n3,1\n")["refusal"]
    add("pupil;hits\nZoë;1\nSam;0\nZoë;2\n")
    assert "Zoë" in str(browser.state["_view"]["pupils"])
    lab.save(tmp_path / "lab.json")
    assert bm.load(tmp_path / "lab.json").tally.groups["Zoë"].values == [1, 2]
    lab.tally.to_csv(tmp_path / "again.csv")
    lab.take_back()
    lab.read_csv(tmp_path / "again.csv")
    assert lab.tally.values == [1, 0, 2]


@pytest.mark.parametrize("dice", [3, 5, 8, 12])
def test_every_bar_has_its_label(dice):
    lab = bm.DiceLab(dice, seed=0)
    lab.roll(100)
    lab.record([0, 1])
    assert len(re.findall(r"'≈[<>\d]+%'", str(Browser(lab).state["_view"]["chart"]))) == 2 * (
        dice + 1
    )
