"""Whether long use slows JupyterLab or fills it: 2,000 actions on a board, and 200 boards closed.

Run it with the test extra installed and a Chromium on the PATH: python benchmarks/endurance.py
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from stamina import ENDLESS, REOPEN, SHOW_BATTLE, play, read_gauges, reopen

from jupyter_lab import NO_BROWSER, find_chromium, open_lab

ACTIONS = 2000
BOARDS = 200
BOARD = "import bm_widget as bm; make = lambda: bm.Game(seed=0).widget"
BARE = """
import anywidget

class make(anywidget.AnyWidget):
    _esm = "export default { render({ el }) { el.innerHTML = '<p class=bare>Bare</p>' } }"
"""


def print_gauges(heading, before, after):
    print(heading)
    for name, start in before.items():
        print(f"{name:>16}: {start:,} to {after[name]:,}, {after[name] / start:.2f} times")


def print_times(what, timed, worn, fresh, rounds):
    """In alternating rounds, so that both notebooks feel the same load on the machine."""
    laps = [(timed(worn), timed(fresh)) for _ in range(rounds)]
    old, new = (
        statistics.median(ms for lap in each for ms in lap) for each in zip(*laps, strict=True)
    )
    print(f"{what}: {old:.0f} ms, against {new:.0f} ms in a new notebook, {old / new:.2f} times")


def warmed_board(notebook):
    notebook.run(0)
    play(board := notebook.board(), 100)
    return board


def one_board(lab):
    with lab.notebook(ENDLESS + SHOW_BATTLE) as worn:
        board, before = warmed_board(worn), read_gauges(worn)
        play(board, ACTIONS)
        print_gauges(f"After {ACTIONS:,} actions on one board", before, read_gauges(worn))
        # From the same position, since a melee has more odds to work out than an opening.
        position = f"battle = bm.Scenario.loads({worn.value('game.position.dumps()')!r})"
        with lab.notebook(ENDLESS + position + SHOW_BATTLE) as fresh:
            print_times("An action", lambda each: play(each, 10), board, warmed_board(fresh), 30)


def timed_opening(notebook):
    start = time.perf_counter()
    reopen(notebook, 0)
    return [1000 * (time.perf_counter() - start)]


def warm_up(notebook, maker, selector=".bm-root"):
    notebook.execute(maker)
    for _ in range(10):
        reopen(notebook, 0, selector)


def open_and_close(notebook, name, maker, selector=".bm-root"):
    warm_up(notebook, maker, selector)
    before = read_gauges(notebook)
    for _ in range(BOARDS):
        reopen(notebook, 0, selector)
    print_gauges(f"After {BOARDS} {name} opened and closed", before, read_gauges(notebook))


def many_boards(lab):
    with lab.notebook(REOPEN) as worn:
        open_and_close(worn, "boards", BOARD)
        with lab.notebook(REOPEN) as fresh:
            warm_up(fresh, BOARD)
            print_times("Opening a board", timed_opening, worn, fresh, 30)
    with lab.notebook(REOPEN) as control:
        open_and_close(control, "bare anywidgets", BARE, ".bare")


if __name__ == "__main__":
    if not find_chromium():
        sys.exit(NO_BROWSER)
    with tempfile.TemporaryDirectory() as folder, open_lab(folder) as lab:
        one_board(lab)
        many_boards(lab)
