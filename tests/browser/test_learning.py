"""The tutorial in JupyterLab, by keyboard and by touch."""

from playwright.sync_api import expect
from test_axe import AUDIT, AXE

# For each step, the keys of each task. N picks a unit, T a marked hex, and the arrows any hex.
KEYS = [
    ["ArrowRight ArrowRight Enter", "e", "n n t Enter"],
    ["n ArrowRight Enter", "t Enter"],
    ["n ArrowRight Enter"],
    ["n ArrowRight ArrowRight Enter", "n n ArrowRight ArrowRight ArrowRight Enter"],
    ["n n ArrowRight Enter", "n ArrowDown Enter", "t Enter"],
    ["n ArrowRight ArrowRight ArrowRight Enter", "t Enter", "t Enter"],
    ["p", "n ArrowLeft Enter", "t Enter"],
    ["n ArrowUp ArrowRight Enter"],
]
CELL = "import bm_widget as bm; board = bm.tutorial(); board.speed = 'instant'; board"
FITS = """root => {
    const words = root.querySelector(".bm-guide-words");
    return words.scrollHeight <= words.clientHeight && root.getBoundingClientRect().bottom < 740;
}"""


def test_every_step_is_done_by_keyboard_and_the_place_survives_a_restart(lab):
    with lab.notebook(CELL) as notebook:
        notebook.run(0)
        board = notebook.board()
        board.root.locator(".bm-board").focus()

        def type_in(keys):
            with board.changing():
                for key in keys.split():
                    notebook.page.keyboard.press(key)
            assert board.root.evaluate(FITS)

        for tasks in KEYS:
            for keys in tasks:
                type_in(keys)
            expect(board.button("Next step")).to_be_focused()
            type_in("Enter")
        type_in("e")
        units = board.units()
        notebook.restart_kernel()
        notebook.run(0)
        expect(notebook.board().root.get_by_label("Guidance")).to_contain_text("Step 9 of 9")
        assert notebook.board().units() == units


def test_new_leads_to_the_tutorial_and_back_by_touch_and_no_roll_is_given_away(show):
    notebook, board = show("bm.Game(seed=1)", speed="slow", has_touch=True)
    notebook.page.evaluate(AXE.read_text("utf-8"))
    units, guidance = board.units(), board.root.get_by_label("Guidance")
    board.button("New").tap()
    with board.changing():
        board.button("Take the tutorial (10 minutes)").tap()
    with board.changing():
        board.button("Skip this step").dblclick()
    expect(guidance).to_contain_text("Step 2 of 9")
    with board.changing():
        board.hex("b3").tap()
    expect(guidance).to_contain_text("does not touch the Orcs")
    assert (board.marked("advised"), board.root.evaluate(AUDIT)) == (["d3"], [])
    with board.changing():
        board.hex("d3").tap()
    with board.changing(watch=False):
        board.hex("e3").tap()
    assert "2 hits" not in guidance.inner_text()
    expect(guidance).to_contain_text("2 hits", timeout=30_000)
    assert board.root.evaluate(AUDIT) == []
    with board.changing():
        board.button("Leave the tutorial").tap()
    expect(guidance).to_have_count(0)
    assert board.units() == units


def test_the_exact_hint_and_the_rules_by_keyboard(show):
    notebook, board = show("bm.puzzles()[18].game()")
    keyboard, page = notebook.page.keyboard, board.root.get_by_role("dialog")
    board.root.locator(".bm-board").focus()
    keyboard.press("h")
    expect(board.root).to_contain_text("to win in this turn, 57%. The next best gives 50%.")
    board.button("Compare the actions").press("Enter")
    expect(page).to_contain_text("989573/1990656")
    keyboard.press("Escape")
    expect(page).to_have_count(0)
    keyboard.press("?")
    expect(page).to_contain_text("Each shield cancels a skull")
