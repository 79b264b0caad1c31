"""Long use, frantic use and interrupts in a real notebook. benchmarks/endurance.py goes further."""

import random
from itertools import pairwise

from playwright.sync_api import expect
from stamina import ENDLESS, REOPEN, SHOW_BATTLE, play, read_gauges, reopen

from jupyter_lab import KERNEL


def growth(notebook, use):
    """The lesser of two rounds. A leak shows in both, and a one-off of the page's own in one."""
    readings = [read_gauges(notebook)]
    for _ in range(2):
        use()
        readings.append(read_gauges(notebook))
    return {name: min(b[name] - a[name] for a, b in pairwise(readings)) for name in readings[0]}


def test_the_page_does_not_grow_as_a_battle_goes_on(lab):
    with lab.notebook(ENDLESS + SHOW_BATTLE) as notebook:
        notebook.run(0)
        board = notebook.board()
        play(board, 60)  # Fills the log.
        grown = growth(notebook, lambda: play(board, 120))
        assert notebook.value("len(game.log)") > 180
    # Marks and dice come and go, so the count of nodes wavers.
    assert grown["DOM nodes"] < 400, grown
    assert grown["listeners"] < 60, grown
    assert grown["browser KB"] < 1200, grown  # Less than one scene for each action.


def test_closed_boards_leave_the_page_and_the_kernel(lab):
    boards = 12

    def open_and_close():
        for _ in range(boards):
            reopen(notebook, 0)
            notebook.board().button("Settings").dispatch_event("click")

    with lab.notebook(REOPEN) as notebook:
        notebook.execute("import bm_widget as bm; make = lambda: bm.Game(seed=0).widget")
        open_and_close()
        grown = growth(notebook, open_and_close)
        notebook.board().press("End turn")
        assert notebook.errors == []
    assert grown["kernel widgets"] == 0, grown
    assert grown["DOM nodes"] < 600, grown  # One board has over 1,000.
    assert grown["listeners"] < 60, grown
    # JupyterLab keeps 30 KB of any widget. Our model, or a copy of our code, would add over 150.
    assert grown["browser KB"] < 100 * boards, grown


def shows_the_game(notebook, board):
    units = notebook.value("{unit.hex: unit.kind for unit in game.units}")
    turn, last = notebook.value("[game.turn, str(game.log[-1])]")
    expect(board.root).to_have_attribute("data-turn", str(turn), timeout=60_000)
    expect(board.log.get_by_role("listitem").last).to_contain_text(last, timeout=60_000)
    board.settle()
    return board.units() == units


def test_a_storm_of_clicks_and_keys_leaves_a_whole_game_and_a_working_board(show):
    notebook, board = show('bm.Game(chaos="greedy", seed=7)', speed="normal")
    page, luck = notebook.page, random.Random(0)
    board.order(*notebook.value("[game.actions[0].origin, game.actions[0].target]"))
    field = board.root.get_by_role("application").bounding_box()
    for _ in range(40):
        x = field["x"] + luck.uniform(0.1, 0.9) * field["width"]
        y = field["y"] + luck.uniform(0.1, 0.9) * field["height"]
        page.mouse.click(x, y, click_count=luck.randint(1, 3))
        for key in luck.choice([["n", "t", "Enter", "Enter"], ["e", "e"], ["u"], ["Escape"]]):
            page.keyboard.press(key)

    # The kernel takes its messages in order, so it has dealt with every click before it answers.
    assert shows_the_game(notebook, board)
    notebook.execute("replayed = {}; exec(game.to_python(), replayed)")
    assert notebook.value("replayed['game'].units == game.units and game.turn > 1")
    board.press("Step")
    assert shows_the_game(notebook, board)


# When it finds the file, it takes it away and thinks until it is interrupted.
DAWDLER = """
import pathlib, time

def dawdler(view, actions):
    if pathlib.Path({order!r}).exists():
        pathlib.Path({order!r}).unlink()
        for _ in range(6000):
            time.sleep(0.01)
    return actions[0]

game.seats["chaos"] = dawdler
"""


def test_an_interrupt_of_a_click_or_a_cell_undoes_it_and_the_board_plays_on(show, tmp_path):
    notebook, board = show('bm.Game(cards=["archers", "orcs", "archers"], seed=0)', "game.step()")
    order = tmp_path / "dawdle"
    with board.changing():
        notebook.execute(DAWDLER.format(order=str(order)))

    def interrupt(start):
        order.touch()
        start()
        for _ in range(1200):
            if not order.exists():
                break
            notebook.page.wait_for_timeout(50)
        notebook.page.evaluate(f"() => {KERNEL}.interrupt()")

    interrupt(board.button("End turn").click)
    expect(board.details).to_contain_text("The kernel was interrupted.", timeout=30_000)
    interrupt(lambda: notebook.run(1, wait=False))
    expect(notebook.page.locator(".jp-Cell").nth(1)).to_contain_text(
        "KeyboardInterrupt", timeout=30_000
    )
    assert notebook.value("[game.turn, len(game.log)]") == [1, 1]
    assert shows_the_game(notebook, board)
    board.press("End turn")
    assert notebook.value("game.turn") == 3
    assert shows_the_game(notebook, board)
