"""A print-and-play file as Chromium prints it. pdftotext says where each word lands."""

import subprocess
from collections import Counter
from math import dist
from xml.etree import ElementTree

import pytest

import bm_widget as bm

from needs import need_program

PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}
MM = 25.4 / 72

# Whatever sticks out of the page, card, counter or box of text that should hold it.
SPILLS = """() => [
    ["main", "main > div > * > *, .bm-cut-out > *"],
    [".bm-card, .bm-counter, .bm-unit-card", "svg, span, p"],
    ["svg", ".bm-fitted, .bm-map-heading, .bm-badge"],
].flatMap(([holder, held]) => [...document.querySelectorAll(held)].filter((each) => {
    const inner = each.getBoundingClientRect();
    const outer = each.parentElement.closest(holder)?.getBoundingClientRect() ?? inner;
    return inner.width && Math.max(outer.left - inner.left, inner.right - outer.right,
        outer.top - inner.top, inner.bottom - outer.bottom) > 1;
})).map((each) => each.textContent.slice(0, 40))"""


@pytest.fixture
def on_paper(shared_chromium, tmp_path):
    """Gives each page's size, and its words with their centres, in millimetres."""
    pdftotext = need_program("pdftotext")

    def on_paper(scenario, tray, choice="Everything", **options):
        path, pdf, requests = tmp_path / "game.html", tmp_path / "game.pdf", []
        bm.print_and_play(scenario, path, **options)
        with shared_chromium.new_context(offline=True) as context:
            page = context.new_page()
            page.on("request", lambda request: requests.append(request.url))
            page.goto(path.as_uri())
            page.get_by_label(choice).check()
            page.emulate_media(media="print")
            assert page.evaluate(SPILLS) == []
            page.pdf(path=pdf, format=tray, prefer_css_page_size=True)
        assert requests == [path.as_uri()]
        found = ElementTree.fromstring(subprocess.check_output([pdftotext, "-bbox", pdf, "-"]))
        return [read_page(page) for page in found.findall(".//{*}page")]

    return on_paper


def read_page(page):
    def middle(word, axis):
        return (float(word.get(f"{axis}Min")) + float(word.get(f"{axis}Max"))) / 2 * MM

    size = float(page.get("width")) * MM, float(page.get("height")) * MM
    return size, [(word.text, (middle(word, "x"), middle(word, "y"))) for word in page]


def places(words, text):
    return [place for word, place in words if word == text]


@pytest.mark.parametrize(
    ("paper", "tray", "size"),
    [(None, "A4", "A4"), (None, "Letter", "Letter"), ("a4", "Letter", "A4")],
)
def test_the_borderlands_is_18_pages_at_true_size(on_paper, paper, tray, size):
    pages = on_paper("borderlands", tray, paper=paper)
    assert len(pages) == 4 + 4 + 10
    assert all(each == pytest.approx(PAPERS[size], abs=0.5) for each, _ in pages)
    maps, cards = [words for _, words in pages[4:8]], [words for _, words in pages[8:]]

    assert dist(*places(maps[0], "a1"), *places(maps[0], "f1")) == pytest.approx(5 * 32, abs=0.3)
    assert {word for words in maps for word, _ in words} >= set(bm.scenario("borderlands").map)

    # A sheet that is flipped on its long edge has its left and right exchanged. Of the two words
    # of "Ogre card", "Ogre" is the first, so the middle of a card is a little to its right.
    fronts, backs = places(cards[-2], "Move"), places(cards[-1], "Ogre")
    (front_x, front_y), (back_x, back_y) = *fronts, *backs
    assert PAPERS[size][0] - front_x == pytest.approx(back_x + 5, abs=1.5)
    assert front_y == pytest.approx(back_y, abs=10)
    assert sum(len(places(words, "Battle")) for words in cards[1::2]) == 59


def test_the_cards_can_be_printed_by_themselves(on_paper):
    pages = on_paper("generals", "A4", "The two-sided cards")
    assert [words[5][0] for _, words in pages] == ["fronts", "backs"] * 5


def test_long_names_and_a_long_briefing_are_not_clipped(on_paper):
    names = ["w" * 90, "the most ancient order of " * 9 + "knights", "龍騎兵" * 12]
    rules = bm.Rules().replace(
        sides={"chaos": "W" * 24},
        units={
            name: {"side": "chaos", "combat": 100, "defence": 99, "lives": 100} for name in names
        },
        deck={" + ".join([*names, "orcs", "goblins"]) + ": charge": 2},
    )
    units = dict(zip(["a1", "b1", "c1", "d1", "e1"], [*names, "orcs", "archers"], strict=True))
    scenario = bm.Scenario(
        units, map=bm.Map.open(20, 3), name="M" * 99, briefing="Onward " * 1500, rules=rules
    )
    pages = on_paper(scenario, "Letter")
    assert Counter(word for _, words in pages for word, _ in words)["Onward"] == 1500
    assert all(words[3:] for _, words in pages)  # More than a page's number.
