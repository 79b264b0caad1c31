"""Work made by mouse, through a restart of the kernel."""

import pytest
from playwright.sync_api import expect

IMPORT = "import bm_widget as bm\n"


def rerun(notebook):
    """Restart the kernel, and give the widget that the first cell then shows."""
    notebook.restart_kernel()
    expect(notebook.board().root.get_by_role("alert")).to_contain_text("Your work is kept")
    notebook.run(0)
    return notebook.board()


@pytest.fixture
def run(lab):
    with lab.notebook("") as notebook:

        def run(source):
            notebook.page.evaluate(
                "source => jupyterapp.shell.currentWidget.model.cells.get(0)"
                ".sharedModel.setSource(source)",
                IMPORT + source,
            )
            notebook.run(0)
            return notebook, notebook.board()

        yield run


def test_a_battle_is_offered_after_a_restart_and_can_be_saved_and_opened(show, lab):
    notebook, board = show('bm.Game(chaos="greedy")')
    board.press("Step")
    board.press("Step")
    units, turn = board.units(), notebook.value("game.turn")
    board = rerun(notebook)
    expect(board.root.get_by_label("Earlier work")).to_contain_text(f"Borderlands, turn {turn},")
    board.press("Resume")
    assert (board.units(), notebook.value("game.turn")) == (units, turn)
    expect(board.root.get_by_label("Earlier work")).to_have_count(0)

    board.button("Save").click()
    board.root.get_by_label("File name").press_sequentially("week end")
    notebook.page.keyboard.press("Enter")
    expect(board.root.get_by_role("dialog")).to_contain_text("Saved as week end.json")
    notebook.page.keyboard.press("Escape")
    assert notebook.value("[game.turn, bm.load('week end.json').turn]") == [turn, turn]
    board.press("Step")
    board.button("Open").click()
    with board.changing():
        board.root.get_by_role("button", name="week end.json").dblclick()
    assert notebook.value("game.turn") == turn


def test_new_says_what_it_replaced_and_undo_brings_it_back(show):
    notebook, board = show('bm.Game(chaos="greedy", autosave="new.json")')
    board.press("Step")
    before = notebook.value("str(game.log)")
    board.button("New").click()
    board.press("Start")
    expect(board.root.get_by_label("Earlier work")).to_contain_text("This replaced The Borderlands")
    board.press("Undo")
    assert notebook.value("[str(game.log), str(bm.load('new.json').log)]") == [before, before]


def test_a_board_says_when_a_newer_run_has_taken_its_autosave(show):
    notebook, board = show('bm.Game(autosave="old.json")')
    notebook.execute('newer = bm.Game(autosave="old.json")')
    expect(board.root.get_by_role("alert")).to_contain_text("replaced by a newer run")


def test_a_draft_is_offered_after_a_restart(run):
    notebook, editor = run("editor = bm.Scenario().edit()\neditor")
    editor.button("Orcs").click()
    with editor.changing():
        editor.hex("d7").click()
    editor = rerun(notebook)
    editor.press("Resume")
    assert editor.units() == {"d7": "orcs"}


def test_a_tally_is_offered_after_a_restart(run):
    notebook, lab = run("lab = bm.DiceLab()\nlab")
    lab.root.get_by_label("Attack dice").fill("5")
    lab.root.get_by_label("Hits of several rolls").fill("4 5 0")
    lab.button("Add").click()
    expect(lab.root.locator(".bm-results")).to_have_attribute("data-tallied", "3")
    lab = rerun(notebook)
    lab.button("Resume").click()
    expect(lab.root.locator(".bm-results")).to_have_attribute("data-tallied", "3")
    assert notebook.value("[lab.attack, *lab.tally.values]") == [5, 4, 5, 0]
