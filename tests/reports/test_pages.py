"""How results and their working are shown."""

import re
from xml.etree import ElementTree

import matplotlib
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

import bm_widget as bm

matplotlib.use("agg")

ODDS = bm.odds(3, 3)
SAMPLE = ODDS.hits.simulate(200, seed=1)
DUEL = bm.duel_odds("imperial knights", "orcs")
HOSTILE = r"<img src=x> & 50% of $\input{x}_"


def played():
    game = bm.Game(seed=1)
    game.play(turns=25)
    return game


EXPLAINED = {
    "attack": ODDS,
    "hits": ODDS.hits,
    "shields": ODDS.shields,
    "joint": ODDS.joint,
    "given": ODDS.hits.given(lambda h: h >= 1),
    "many dice": bm.odds(200, 100),
    "no dice": bm.odds(0, 0),
    "halves": bm.Distribution({-0.5: 1, 0.25: 2}),
    "faces": bm.Distribution({"skull": 3, "shield": 1}),
    "shot": bm.cannon_odds(4),
    "adjacent shot": bm.cannon_odds(1),
    "hopeless shot": bm.cannon_odds(12),
    "short shot": bm.cannon_odds(
        4, rules=bm.Rules().replace(cannon_tiles={"flying": 1, "bouncing": 0, "explosion": 0})
    ),
    "live shot": bm.Game(cards=["cannon"]).odds("g6", "f11"),
    "duel": DUEL,
    "long duel": bm.duel_odds("ogre", "ogre"),
    "after": DUEL.after(3),
    "deck": bm.Deck(),
    "count": bm.Deck().count("orcs", draws=3),
    "wait": bm.Deck().wait("orcs"),
}
SHOWN = EXPLAINED | {
    "sample": SAMPLE,
    "one roll": ODDS.hits.observe([1]).running_mean(),
    "running mean": SAMPLE.running_mean(),
    "test": SAMPLE.chi_square(),
    "interval": SAMPLE.proportion(lambda h: h >= 2),
    "comparison": bm.compare(plain=ODDS, charge=bm.odds(4, 3), skulls=ODDS.skulls),
    "shots": bm.compare(near=bm.cannon_odds(2), far=bm.cannon_odds(5)),
    "luck": played().luck(),
    "no luck yet": bm.Game().luck(),
}


def words(markup):
    return " ".join(ElementTree.fromstring(markup).itertext())


@pytest.mark.parametrize("result", SHOWN.values(), ids=SHOWN)
def test_every_result_has_a_chart_that_needs_nothing_else(result):
    data, _ = DisplayFormatter().format(result)
    assert data["text/plain"] == str(result)
    assert ElementTree.fromstring(data["image/svg+xml"]).find("{*}title").text
    assert words(data["text/html"])
    assert not re.search(r"<script|<style|href|url\(|\bid=|\bnan\b", data["text/html"])
    axes = result.plot(Figure().subplots())
    assert axes.patches or axes.lines


@pytest.mark.parametrize("result", EXPLAINED.values(), ids=EXPLAINED)
def test_every_exact_result_has_its_working_and_a_worksheet(result):
    working, sheet = result.explain(), result.explain(answers=False)
    assert "______" in str(sheet)
    assert "______" not in str(working)
    assert "%" not in words(sheet.to_html())
    assert r"\%" not in sheet.to_latex()
    latex = working.to_latex()
    assert (latex.count("{"), latex.count("$") % 2) == (latex.count("}"), 0)
    assert set(latex) <= set(map(chr, range(128))) | {"…"}
    assert len(result.to_pandas()) > 0


@pytest.mark.parametrize(
    ("name", "steps", "answer"),
    [
        (
            "attack",
            ["C(3, k) × (1/2)", "C(3, k) × (1/6)", "125/216", "25/192", "(2, 0) (3, 1)"],
            "125/1728",
        ),
        ("shot", ["3/10", "2/9", "5/8", "Explosion on hex 3"], "7/24"),
        ("given", ["595/864"], "45/119"),
        ("count", ["C(7, k) × C(52, 3 − k) / C(59, 3)"], "22100/32509"),
        ("duel", ["3* v 3", "first wins", "W(s)"], "81.4%"),
    ],
)
def test_the_working_shows_its_steps_and_the_worksheet_keeps_the_answer_back(name, steps, answer):
    working, sheet = EXPLAINED[name].explain(), EXPLAINED[name].explain(answers=False)
    for step in [*steps, answer]:
        assert step in words(working.to_html())
    latex = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", answer).replace("%", r"\%")
    assert latex in working.to_latex()
    assert latex not in sheet.to_latex()
    assert answer not in sheet.to_html() + str(sheet)


def test_a_worksheet_is_written_as_a_whole_document(tmp_path):
    sheet = ODDS.explain(answers=False)
    assert sheet.to_html(tmp_path / "a.html") is None  # Or a notebook would print all of it.
    assert sheet.to_latex(tmp_path / "a.tex") is None
    assert sheet.to_html() in (html := (tmp_path / "a.html").read_text("utf-8"))
    assert sheet.to_latex() in (latex := (tmp_path / "a.tex").read_text("utf-8"))
    assert (html[:15], latex[:14]) == ("<!doctype html>", r"\documentclass")


def test_bars_are_in_proportion_to_the_chances():
    chart = ElementTree.fromstring(bm.Distribution({0: 1, 1: 3, 2: 4}).to_svg())
    heights = [float(bar.get("height")) for bar in chart.iter() if bar.get("data-figure")]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 3, 4], rel=1e-3)
    assert [bar.get_height() for bar in bm.Distribution({0: 1, 1: 3}).plot().patches] == [
        0.25,
        0.75,
    ]


def test_an_estimate_looks_different_from_an_exact_figure():
    looks = {
        bar.get("data-figure"): bar.get("fill-opacity")
        for bar in ElementTree.fromstring(SAMPLE.to_svg()).iter()
        if bar.get("data-figure")
    }
    assert looks == {"exact": None, "estimate": "0.15"}
    assert "~" in str(SAMPLE)
    assert "≈" in SAMPLE._repr_html_()
    assert "~" not in str(ODDS) + str(ODDS.explain())
    assert "≈" not in ODDS._repr_html_() + ODDS.to_svg()


def test_nothing_uncertain_is_shown_as_certain():
    odds = bm.odds(25, 1, lives=1)
    for text in (str(odds), str(odds.explain()), str(bm.compare(a=odds))):
        assert "<0.1%" in text or ">99.9%" in text
        assert not re.search(r"(?<![\d.])(0|100)(\.0)?%", text)


def test_a_users_text_stays_text():
    named = bm.Distribution({HOSTILE: 1, "b": 1}, name=HOSTILE)
    for markup in (
        named._repr_html_(),
        named.to_svg(),
        named.explain().to_html(),
        bm.compare(**{HOSTILE: ODDS})._repr_html_(),
    ):
        assert HOSTILE in words(markup)
    assert (
        r"$<$img src=x$>$ \& 50\% of \$\textbackslash{}input\{x\}\_" in named.explain().to_latex()
    )


def test_a_comparison_is_a_table_too():
    comparison = bm.compare(plain=ODDS, charge=bm.odds(4, 3))
    assert comparison["plain"] is ODDS
    assert comparison.to_pandas().loc[4].tolist() == pytest.approx([0, 125 / 216 / 16])
