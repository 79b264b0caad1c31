"""Recovery copies where the kernel goes with the page: on Voila, and on the class site."""

from playwright.sync_api import expect

from notebook_hosts import in_jupyterlite, in_voila, window

CELL = 'import bm_widget as bm\ngame = bm.Game(seed=1)\ngame.widget.speed = "instant"\ngame'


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


def test_a_pupil_on_the_class_site_is_offered_their_battle_after_a_reload(shared_chromium, site):
    with in_jupyterlite(shared_chromium, site, [CELL]) as notebook:
        board = notebook.board()
        board.press("Step")
        board.press("Step")
        units = board.units()
        assert notebook.value("[copy.title for copy in bm.recent()]") == ["The Borderlands, turn 3"]
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.command("docmanager:save")
        notebook.page.reload()
        notebook.wait_for_kernel()
        notebook.run(0)
        notebook.board().press("Resume")
        assert notebook.board().units() == units
