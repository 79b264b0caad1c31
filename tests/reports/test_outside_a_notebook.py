"""Every result can be printed to a Windows pipe, and every picture turned into a PNG."""

import io
from ctypes.util import find_library
from functools import cache

import numpy as np
import pytest
from matplotlib.image import imread

import bm_widget as bm

from needs import need, need_module

SKIRMISH = bm.Scenario({"c7": "archers", "d7": "orcs"})
ODDS = bm.odds(3, 3)
SAMPLE = ODDS.hits.simulate(100, seed=0)
QUIET = {"n_jobs": 1, "progress": False}


@cache
def study():
    return bm.simulate(SKIRMISH, 4, seed=0, **QUIET)


@cache
def played():
    game = bm.Game(SKIRMISH, seed=0)
    game.play()
    return game


EXPLAINED = {
    "attack": lambda: ODDS,
    "distribution": lambda: ODDS.hits.given(bool),
    "shot": lambda: bm.cannon_odds(4),
    "duel": lambda: bm.duel_odds("orcs", "archers"),
    "deck": bm.Deck,
    "cards": lambda: bm.Deck().count("orcs", draws=3),
    "cards put back": lambda: bm.Deck().count("orcs", draws=3, replace=True),
    "wait": lambda: bm.Deck().wait("orcs"),
}
DRAWN = EXPLAINED | {
    "game": played,
    "scenario": lambda: SKIRMISH,
    "sample": lambda: SAMPLE,
    "chi-square": SAMPLE.chi_square,
    "interval": lambda: SAMPLE.proportion(bool),
    "running mean": SAMPLE.running_mean,
    "comparison": lambda: bm.compare(plain=ODDS, charge=bm.odds(4, 3)),
    "luck": lambda: played().luck(),
    "study": study,
    "kinds": lambda: study().by_kind,
    "falls": lambda: study().falls,
    "studies": lambda: bm.compare(one=study(), other=study()),
    "sweep": lambda: bm.sweep(lambda _: {"scenario": SKIRMISH}, [1, 2], n=2, seed=0, **QUIET),
    "review": lambda: played().review(2, **QUIET),
}
PRINTED = (
    DRAWN
    | {f"working of {name}": lambda make=make: make().explain() for name, make in EXPLAINED.items()}
    | {"log": lambda: played().log, "rules": bm.Rules, "campaign": bm.Campaign, "lab": bm.DiceLab}
)


@pytest.mark.parametrize("make", PRINTED.values(), ids=PRINTED)
def test_it_prints_to_a_windows_pipe(make):
    pipe, result = io.TextIOWrapper(io.BytesIO(), encoding="cp1252"), make()
    print(result, repr(result), file=pipe, flush=True)
    assert pipe.buffer.getvalue().strip()


def test_a_users_own_letters_are_printed_as_they_are():
    assert "Σπάρτη → Αθήνα" in str(bm.Distribution(["Σπάρτη → Αθήνα"]))


@pytest.mark.parametrize("make", DRAWN.values(), ids=DRAWN)
def test_cairosvg_draws_it(make):
    need(find_library("cairo"), "CairoSVG needs Cairo (on Debian: apt-get install libcairo2).")
    need_module("cairosvg")
    from cairosvg import svg2png

    pixels = imread(io.BytesIO(svg2png(make().to_svg().encode(), background_color="white")))
    colour = np.ptp(pixels[..., :3], axis=-1)
    assert (colour > 0.1).mean() > 0.001
