"""Living in a notebook: views, reloads, kernels, screens and themes."""

import pytest
from playwright.sync_api import expect

from jupyter_lab import KERNEL

KNIGHTS = 'bm.Game(cards=["imperial knights"], seed=0)'


def test_two_views_follow_each_other_and_a_call_moves_both(show):
    notebook, first = show(
        KNIGHTS, "import ipywidgets; ipywidgets.HBox([game.widget])", "game.move('k6', 'k7')"
    )
    notebook.run(1)
    second = notebook.board(1)
    second.order("i6", "i7")
    expect(notebook.run(2)).to_contain_text("Imperial knights move from k6 to k7.")
    for board in (first, second):
        expect(board.unit("i7")).to_have_count(1)
        expect(board.unit("k7")).to_have_count(1)
    assert second.root.bounding_box()["width"] > 800
    expect(notebook.page.locator(".bm-root [id]")).to_have_count(0)


def test_after_a_reload_the_board_is_whole_and_live(show):
    notebook, board = show(KNIGHTS)
    board.order("i6", "i7")
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    board = notebook.board()
    expect(board.log).to_contain_text("move from i6 to i7")
    board.order("k6", "k7")
    assert (
        notebook.value("[game.unit_at(hex).kind for hex in ('i7', 'k7')]")
        == ["imperial knights"] * 2
    )


def test_a_click_waits_for_a_busy_kernel_and_is_played_once(show, tmp_path):
    release = tmp_path / "release"
    notebook, board = show(
        KNIGHTS,
        f"""import os, time
print("busy")
while not os.path.exists({str(release)!r}):
    time.sleep(0.05)""",
    )
    expect(notebook.run(1, wait=False)).to_contain_text("busy")
    board.hex("i6").click()
    board.hex("i7").hover()
    assert "i7" in board.marked("step")
    board.hex("i7").click()
    expect(board.root.get_by_role("alert")).to_have_text("Waiting for the kernel…")
    board.button("End turn").click()

    release.touch()
    expect(board.unit("i7")).to_have_count(1)
    expect(board.details).to_contain_text("The game had moved on since that click")
    expect(board.root.get_by_role("alert")).to_have_count(0)
    assert notebook.value("game.turn") == 1


def test_a_board_says_when_its_kernel_has_been_restarted(show):
    notebook, board = show(KNIGHTS)
    notebook.page.evaluate(f"() => {KERNEL}.restart()")
    expect(board.root.get_by_role("alert")).to_contain_text("Disconnected")
    notebook.wait_for_kernel()
    board.hex("i6").click()
    board.hex("i7").click()
    expect(board.root.get_by_role("alert")).to_contain_text("Run the cell again")
    notebook.run(0)
    notebook.board().order("i6", "i7")
    expect(notebook.board().unit("i7")).to_have_count(1)


def test_an_exception_is_shown_on_the_board_which_goes_on_working(show):
    _, board = show('bm.Game(cards=["lord knights", "orcs"], chaos=lambda view, actions: 1 / 0)')
    board.button("End turn").click()
    expect(board.details).to_contain_text("ZeroDivisionError: division by zero")
    board.order("f5", "f6")
    expect(board.unit("f6")).to_have_count(1)


def test_the_last_of_10000_updates_arrives(show):
    notebook, board = show(KNIGHTS, "for _ in range(10_000):\n    game.end_turn()")
    notebook.run(1)
    expect(board.root).to_have_attribute("data-turn", "10001")


def test_a_users_text_is_shown_as_text(show):
    hostile = "<img src=x onerror=alert(1)>"
    _, board = show(
        f'bm.Game(bm.scenario("borderlands").replace(name={hostile!r}, briefing="<b>Bold</b>"))'
    )
    expect(board.details).to_contain_text(f"{hostile}<b>Bold</b>")
    expect(board.root.locator("img")).to_have_count(0)


def inside(box, frame):
    return all(
        frame[start] - 1 <= box[start] and box[start] + box[size] <= frame[start] + frame[size] + 1
        for start, size in [("x", "width"), ("y", "height")]
    )


def test_the_board_fits_a_small_screen_and_reflows_on_a_narrow_one(show):
    notebook, board = show(KNIGHTS)
    parts = board.root.locator(".bm-board, .bm-card, .bm-box, button, select, input").all()
    # A whole 1366 x 768 screen, and what a browser's own bars leave of it.
    for height in (768, 650):
        notebook.resize(1366, height)
        board.root.evaluate("root => root.scrollIntoView({ block: 'center' })")
        frame = notebook.page.locator(".jp-WindowedPanel-outer").bounding_box()
        assert inside(board.root.bounding_box(), frame)
        assert all(inside(part.bounding_box(), board.root.bounding_box()) for part in parts)

    notebook.command("application:toggle-left-area")
    notebook.resize(600, 900)
    expect(board.root.locator(".bm-panel")).to_have_css("display", "grid")
    assert all(inside(part.bounding_box(), board.root.bounding_box()) for part in parts)
    assert board.hex("c7").bounding_box()["width"] > 32
    board.order("i6", "i7")


def test_the_board_follows_the_theme(show):
    notebook, board = show(KNIGHTS)
    for theme, ground in [("Dark", "rgb(28, 31, 36)"), ("Light", "rgb(255, 255, 255)")]:
        notebook.command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
        expect(board.prompt).to_have_css("background-color", ground, timeout=20_000)


@pytest.mark.parametrize(("preference", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_move_glides_unless_motion_is_reduced(show, preference, glides):
    notebook, board = show(KNIGHTS, speed="normal", reduced_motion=preference)
    notebook.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...given) {
                window.glided = this.dataset.at;
                return animate.apply(this, given);
            };
        }"""
    )
    board.order("i6", "i7")
    assert notebook.page.evaluate("window.glided") == ("i7" if glides else None)
