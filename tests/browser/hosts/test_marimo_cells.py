"""marimo's cells, which re-run by themselves."""

import re

import pytest
from playwright.sync_api import expect

from notebook_hosts import ROOT, in_marimo

MANUAL = (ROOT / "docs/hosts.md").read_text("utf-8")
RECIPE = re.findall(
    r"```py\n(.*?)```", MANUAL.partition("## marimo")[2].partition("\n## ")[0], re.S
)
CELLS = [
    *RECIPE,
    "lab = mo.ui.anywidget(bm.DiceLab())\nlab.record([3])\nlab",
    'mo.md(f"The class has rolled {len(lab.tally.values)}.")',
    'editor = mo.ui.anywidget(bm.Scenario({"c7": "archers"}).edit())\neditor',
    'mo.md(f"The editor has {len(editor.scenario.units)} units.")',
    """other = bm.Game(cards=["imperial knights"], seed=0)
again = mo.ui.button(value=0, on_click=lambda runs: runs + 1, label="Show again")
again""",
    'mo.vstack([mo.md(f"Shown again {again.value} times."), other])',
]


@pytest.fixture(scope="module")
def notebook(shared_chromium, tmp_path_factory):
    with in_marimo(shared_chromium, tmp_path_factory.mktemp("marimo"), CELLS, "run") as notebook:
        expect(notebook.page.locator(".bm-root")).to_have_count(4, timeout=180_000)
        yield notebook


def test_the_manuals_cell_follows_the_board(notebook):
    board, page = notebook.board(0), notebook.page
    expect(page.get_by_text("Turn 1, with 1 events")).to_be_visible()
    board.order("i6", "i7")
    expect(page.get_by_text("Turn 1, with 2 events")).to_be_visible()
    board.press("End turn")
    expect(page.get_by_text("Turn 2, with")).to_be_visible()


def test_cells_follow_the_dice_lab_and_the_editor(notebook):
    lab, editor = notebook.board(1), notebook.board(2)
    lab.root.get_by_role("textbox").fill("1 0 2")
    lab.button("Add").click()
    expect(notebook.page.get_by_text("The class has rolled 4.")).to_be_visible()
    editor.button("Orcs").click()
    editor.hex("e7").click()
    expect(notebook.page.get_by_text("The editor has 2 units.")).to_be_visible()


def test_a_game_is_still_live_when_the_cell_that_shows_it_has_run_again(notebook):
    notebook.board(3).order("i6", "i7")
    notebook.page.get_by_role("button", name="Show again").click()
    expect(notebook.page.get_by_text("Shown again 1 times.")).to_be_visible()
    board = notebook.board(3)
    board.order("k6", "k7")
    assert {"i7", "k7"} <= board.units().keys()
