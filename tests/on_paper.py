"""Pages that once did not fit on paper, and reading a PDF of one."""

import re
import subprocess
from collections import Counter
from xml.etree import ElementTree

import bm_widget as bm

from needs import need_program

PUPILS = ["Zoë & Łukąsz", "中文 #1_%", 'Ann "{x}" \\y', *(f"Pupil {n}" for n in range(4, 41))]
PAGES = {
    "5 dice": lambda: bm.odds(5, 5).explain(),
    "12 dice": lambda: bm.odds(12, 12).explain(),
    "12 dice, blank": lambda: bm.odds(12, 12).explain(answers=False),
    "duel": lambda: bm.duel_odds("imperial knights", "orcs").explain(),
    "shot": lambda: bm.cannon_odds(6).explain(),
    "deck": lambda: bm.Deck().explain(),
    "two dice": lambda: bm.dice("2d20").at_least(30).explain(),
    "bayes": lambda: bm.dice("d6").update(lambda k: bm.odds(k, 3).hits.pmf(1)).explain(),
    "tree": lambda: bm.puzzles()[18].game().solve("win", turns=2).explain(),
    "sheets": lambda: bm.worksheets(PUPILS[:3], n=20, seed=1),
    "key": lambda: bm.worksheets(PUPILS, n=9, seed=1).key(),
}


def read_pdf(path):
    """The text of each page, having checked that no word is within 8 mm of an edge."""
    found = subprocess.check_output([need_program("pdftotext"), "-bbox", path, "-"], text=True)
    pages = ElementTree.fromstring(re.sub("[\x00-\x08\x0b-\x1f]", "", found)).findall(".//{*}page")
    for page in pages:
        for word in page:
            assert float(word.get("xMax")) < float(page.get("width")) - 22, word.text
            assert float(word.get("yMax")) < float(page.get("height")) - 22, word.text
    return [" ".join(word.text or "" for word in page) for page in pages]


def missing_numbers(page, printed):
    """The numbers of three digits or more that the page's plain text has more often than paper."""

    def numbers(text):
        return Counter(re.findall(r"\d{3,}", text))

    return numbers(repr(page)) - numbers(" ".join(printed))
