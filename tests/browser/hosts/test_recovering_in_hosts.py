"""Recovery copies where the kernel goes with the page: on Voila, and on the class site."""

from playwright.sync_api import expect

from notebook_hosts import in_jupyterlite, in_voila, window

CELL = 'import bm_widget as bm\ngame = bm.Game(seed=1)\ngame.widget.speed = "instant"\ngame'


def start_tutorial(board):
    board.button("New").click()
    board.press("Take the tutorial (10 minutes)")
    return board


def test_a_visitor_to_voila_is_offered_their_own_battle_and_no_other(shared_chromium, tmp_path):
    with in_voila(shared_chromium, tmp_path, [CELL]) as first:
        first.board().press("Step")
        units = first.board().units()
        with window(shared_chromium, first.page.url) as second:
            board = second.board()
            board.button("Open").click()
            expect(board.root.get_by_label("Recovery copies")).to_contain_text("There are none.")
            expect(board.root.get_by_label("Earlier work")).to_have_count(0)
        first.page.reload()
        first.board().press("Resume")
        assert first.board().units() == units


def test_a_pupil_on_the_class_site_keeps_their_battle_and_their_tutorial(shared_chromium, site):
    with in_jupyterlite(shared_chromium, site, [CELL]) as notebook:
        board = notebook.board()
        board.press("Step")
        board.press("Step")
        units = board.units()
        assert notebook.value("[copy.title for copy in bm.recent()]") == ["The Borderlands, turn 3"]
        start_tutorial(board).press("Skip this step")
        notebook.execute("pass")  # The kernel writes the progress just after it has replied.
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.command("docmanager:save")
        notebook.page.reload()
        notebook.wait_for_kernel()
        notebook.run(0)
        notebook.board().press("Resume")
        assert notebook.board().units() == units
        expect(start_tutorial(notebook.board()).root).to_contain_text("Step 2 of")


def test_each_visitor_to_voila_keeps_their_own_place_in_the_tutorial(shared_chromium, tmp_path):
    with in_voila(shared_chromium, tmp_path, ["import bm_widget as bm\nbm.tutorial()"]) as first:
        expect(first.board().root).to_contain_text("Step 1 of")
        first.board().press("Skip this step")
        with window(shared_chromium, first.page.url) as second:
            second.board().order("b3", "c3")
            expect(second.board().root).to_contain_text("Press End turn")
        first.page.reload()
        expect(first.board().root).to_contain_text("Step 2 of")
