"""A name such as `<img src=x>` stays text in every picture and page."""

import re
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hostile import KIND, OPTIONS, RULES, SCENARIO, bot, hostile, hostile_game

import bm_widget as bm


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.comments, self.text = [], set(), [], ""
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_comment(self, comment):
        self.comments.append(comment)

    def handle_data(self, text):
        self.text += text


def finished():
    game = hostile_game()
    game.play()
    return game


def campaign():
    war = bm.Campaign(imperial=bot, chaos=bot, **OPTIONS)
    war.game.play()
    return war


def study():
    return bm.simulate(SCENARIO, 4, imperial=bot, n_jobs=1, **OPTIONS)


def named():
    return bm.Distribution({hostile("outcome"): 1, "plain": 2}, name=hostile("quantity"))


def sweep():
    values = [hostile("value"), "plain"]
    return bm.sweep(lambda _: {"scenario": SCENARIO}, values, n=2, n_jobs=1, **OPTIONS)


# What is displayed, and the hostile names that must be there to read.
SHOWN = {
    "game": (hostile_game, ["name", "kind", "label", "art"]),
    "finished game": (finished, ["reason"]),
    "campaign": (campaign, ["reason"]),
    "scenario": (lambda: SCENARIO, ["name"]),
    "editor": (lambda: SCENARIO.edit(RULES), ["name"]),
    "odds": (lambda: hostile_game().odds("c7", "d7"), ["module"]),
    "working": (lambda: hostile_game().odds("c7", "d7").explain(), ["module"]),
    "duel": (lambda: bm.duel_odds(KIND, "archers", rules=RULES), ["kind"]),
    "duel's working": (lambda: bm.duel_odds(KIND, "archers", rules=RULES).explain(), ["kind"]),
    "cards": (lambda: bm.Deck(rules=RULES).count(KIND, draws=3).explain(), ["kind"]),
    "distribution": (named, ["outcome", "quantity"]),
    "distribution's working": (lambda: named().explain(), ["outcome", "quantity"]),
    "sample": (lambda: named().simulate(50, seed=0), ["outcome"]),
    "chi-square": (lambda: named().simulate(50, seed=0).chi_square(), ["outcome"]),
    "comparison": (lambda: bm.compare(**{hostile("entry"): bm.odds(2, 2)}), ["entry"]),
    "study": (study, ["name", "module"]),
    "kinds": (lambda: study().by_kind, ["kind"]),
    "falls": (lambda: study().falls, []),
    "studies": (lambda: bm.compare(**{hostile("study"): study(), "b": study()}), ["study"]),
    "sweep": (sweep, ["value"]),
    "review": (lambda: finished().review(4, n_jobs=1, progress=False), []),
}


OUR_IMAGE = re.compile(r'<img src="data:image/svg\+xml;base64,([^"]*)" alt="[^"<]*" style="[^"]*">')


@pytest.mark.parametrize("shown", SHOWN)
def test_a_name_stays_text_in_every_form_that_a_notebook_is_sent(shown):
    from IPython.core.formatters import DisplayFormatter

    make, names = SHOWN[shown]
    forms, _ = DisplayFormatter().format(make())
    marked_up = [forms[mime] for mime in ("text/html", "image/svg+xml") if mime in forms]
    assert marked_up
    # Our own images are opened up, and checked like the rest.
    images = [b64decode(svg).decode() for svg in OUR_IMAGE.findall(forms.get("text/html", ""))]
    pages = [Parsed(OUR_IMAGE.sub("", markup)) for markup in [*marked_up, *images]]
    for page in pages:
        assert not {"img", "script"} & {*page.tags}
        assert "onerror" not in page.attributes
        assert page.comments == []
    for name in names:
        assert hostile(name) in "".join(page.text for page in pages).lower()
    if "image/svg+xml" in forms:
        ElementTree.fromstring(forms["image/svg+xml"])
    # Outside mathematics, < prints as another letter; and Markdown would take it for a tag.
    assert not re.search(r"<[^$]", forms.get("text/latex", ""))


def test_the_exported_file_has_one_script_and_one_comment_which_are_its_own():
    page = Parsed(finished().to_html())
    assert (page.tags.count("script"), page.tags.count("img")) == (1, 0)
    assert ["Preact" in comment for comment in page.comments] == [True]
    assert page.text.count(hostile("name")) == 3  # The title, the heading and the text board.


def test_a_page_written_to_a_file_keeps_its_title_as_text(tmp_path):
    named().explain().to_html(tmp_path / "page.html")
    page = Parsed((tmp_path / "page.html").read_text("utf-8"))
    assert not {"img", "script"} & {*page.tags}
    assert hostile("quantity") in page.text.lower()


def test_latex_prints_a_command_and_does_not_obey_it():
    name = r"\input{secret} $x$ 50% #1 a_b ^^5c ~ &"
    latex = bm.Distribution({name: 1, "plain": 2}, name=name).explain().to_latex()
    caret = r"\textasciicircum{}"
    assert (
        rf"\textbackslash{{}}input\{{secret\}} \$x\$ 50\% \#1 a\_b {caret}{caret}5c "
        r"\textasciitilde{} \&"
    ) in latex
    assert r"\input" not in latex
