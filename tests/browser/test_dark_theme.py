"""What must stand out on a dark page."""

import re

from exported import open_export
from playwright.sync_api import expect

import bm_widget as bm


def style(element, name):
    return element.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def lightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / (3 * 255)


def test_the_primary_button_and_the_names_of_pale_hexes_stand_out(lab, tmp_path):
    with open_export(lab.browser, bm.Game("castle"), tmp_path, color_scheme="dark") as (_, board):
        play, back = (style(board.button(name), "backgroundColor") for name in ("Play", "Back"))
        assert lightness(play) - lightness(back) > 0.4
        names = board.root.locator(".bm-names")
        assert style(names, "stroke") != "none"
        assert lightness(style(names, "fill")) - lightness(style(names, "stroke")) > 0.6


def test_the_names_lie_over_the_marks_of_a_zone(show):
    _, board = show('bm.Game("castle", chaos="greedy", seed=1)')
    expect(board.root.locator('[data-mark="spot"] ~ .bm-names')).to_have_count(1)
