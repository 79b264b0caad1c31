"""Puzzles in JupyterLab, by keyboard alone."""

from playwright.sync_api import expect
from test_axe import AUDIT, AXE
from test_keys_and_touch import Keys

CELL = "import bm_widget as bm; shown = bm.puzzles(); shown.speed = 'instant'\nshown"


def test_a_wrong_move_its_tree_the_right_one_and_a_restart(lab):
    with lab.notebook(CELL) as notebook:
        notebook.run(0)
        board = notebook.board()
        keys, guide = Keys(notebook, board), board.root.get_by_role("region", name="Guidance")
        battlefield = board.root.get_by_role("application")
        keys.tab_to(battlefield)
        keys.play("n", "ArrowRight", "Enter")
        expect(guide).to_contain_text("Your move wins 33% of the time, and the best 51%.")

        keys.work(board.button("Show the tree"), "Shift+Tab")
        expect(board.root.get_by_role("dialog")).to_contain_text("1765/3456")
        notebook.page.evaluate(AXE.read_text("utf-8"))
        notebook.page.add_style_tag(content="html, body { height: 100% }")
        assert board.root.evaluate(AUDIT) == []
        notebook.page.keyboard.press("Escape")

        with board.changing():
            keys.work(board.button("Try again"), "Shift+Tab")
        keys.tab_to(battlefield)
        keys.play("n", "ArrowDown", "ArrowRight", "Enter")
        keys.play("t", "Enter")
        expect(guide).to_contain_text("Right. Your move wins 51% of the time")
        assert board.root.evaluate(AUDIT) == []

        notebook.restart_kernel()
        notebook.run(0)
        expect(guide).to_contain_text("1 of 20 solved")
        expect(guide.locator("strong")).to_have_text("The bigger prize")
