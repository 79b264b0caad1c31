"""A guest's click against a click in the notebook, with 40 spectators too; and 40 pupils at once.

The host is real JupyterLab, and the player is Chromium. The spectators and pupils are WebSocket
clients, since 40 browsers would measure only this machine's cores. All use the loopback address.

Run it with the test extra installed and a Chromium on the PATH: python benchmarks/network.py
"""

import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from board import timed_click
from guests import Guest, Pupil
from playwright.sync_api import expect

from jupyter_lab import NO_BROWSER, BoardView, find_chromium, open_lab

CLICKS, BLOCK = 100, 10
CROWD, ROLLS = 40, 25

# Three copies of one battle, so that every place gets the same clicks.
GAMES = """import bm_widget as bm
games = {place: bm.Game(chaos="greedy", seed=7) for place in ("notebook", "guest", "watched")}
display(*games.values())"""


def click_the_hinted_action(notebook, place, page, board):
    hint = f"[(h := games[{place!r}].hint('greedy')).verb, h.origin, h.target]"
    verb, origin, target = notebook.value(hint)
    if origin:
        board.hex(origin).click()
    clicked = board.hex(target) if target else board.button(verb.capitalize())
    _, to_frame = timed_click(page, clicked, board.root)
    board.root.get_by_role("application").press("Escape")  # Skips the rest of the animation.
    return to_frame


def watch(spectator):
    """Everything that is sent until the link is withdrawn. It is read only afterwards."""
    spectator.socket.settimeout(None)
    while (frame := spectator.socket.recv_data())[0] == 1:
        spectator.heard.append(frame[1])
    return spectator.heard


def entries_in(heard):
    scenes = (json.loads(message).get("state", {}).get("_scene") for message in heard)
    return {entry["id"] for scene in scenes if scene for entry in scene["log"]}


def clicks(lab):
    with lab.notebook(GAMES) as notebook, ThreadPoolExecutor(CROWD) as pool:
        notebook.run(0)
        places = {"notebook": (notebook.page, notebook.board())}
        for place in ("guest", "watched"):
            page = lab.browser.new_context(viewport=notebook.page.viewport_size).new_page()
            page.goto(notebook.value(f"games[{place!r}].invite('imperial').url"))
            places[place] = page, BoardView(page.locator("section.bm-root"))
        url = notebook.value("(watching := games['watched'].invite()).url")
        crowd = [pool.submit(watch, Guest(url)) for _ in range(CROWD)]
        laps = {place: [] for place in places}
        try:
            # In alternating blocks, so that all feel the same load on the machine.
            for _ in range(CLICKS // BLOCK):
                for place, shown in places.items():
                    for _ in range(BLOCK):
                        if not notebook.value(f"bool(games[{place!r}].outcome)"):
                            laps[place].append(click_the_hinted_action(notebook, place, *shown))
                    time.sleep(1)
        finally:
            notebook.execute("watching.close()")
        events = {*range(notebook.value("len(games['watched'].log)"))}
        whole = sum(entries_in(each.result()) == events for each in crowd)
    names = {"notebook": "In the notebook", "guest": "A guest", "watched": f"With {CROWD} watching"}
    for place, times in laps.items():
        median = statistics.median(times)
        print(
            f"{names[place]:>17}: median {median:.1f} ms from click to frame over {len(times)} "
            f"clicks, {median / statistics.median(laps['notebook']):.2f} times the notebook's; "
            f"9 in 10 within {statistics.quantiles(times, n=10)[-1]:.1f} ms"
        )
    print(f"{whole} of {CROWD} spectators were sent all {len(events)} events of the log")


def pupils(lab):
    sent = {f"Pupil {n}": [(n + roll) % 4 for roll in range(ROLLS)] for n in range(CROWD)}
    together = Barrier(CROWD)

    def send_rolls(name):
        pupil, waits = Pupil(url, name), []
        for roll in sent[name]:
            together.wait()
            start = time.perf_counter()
            assert pupil.enter("rolls", str(roll)) == {"accepted": True}
            waits.append(1000 * (time.perf_counter() - start))
        return waits

    with lab.notebook(
        'import bm_widget as bm; dice = bm.DiceLab(autosave="7b.json"); dice'
    ) as book:
        results = book.run(0).locator(".bm-results")
        url = book.value("dice.invite().url")
        with ThreadPoolExecutor(CROWD) as pool:
            waits = [wait for each in pool.map(send_rolls, sent) for wait in each]
        expect(results).to_have_attribute("data-tallied", str(CROWD * ROLLS), timeout=60_000)
        kept = [
            book.value(f"{{name: rolls.values for name, rolls in {where}.tally.groups.items()}}")
            for where in ("dice", "bm.load('7b.json')")
        ]
    print(
        f"{CROWD} pupils at once, {ROLLS} times: median wait {statistics.median(waits):.0f} ms, "
        f"longest {max(waits):.0f} ms. All {CROWD * ROLLS:,} rolls are on the chart; "
        f"in order in the tally and its autosave: {kept == [sent, sent]}"
    )


if __name__ == "__main__":
    if not find_chromium():
        sys.exit(NO_BROWSER)
    with tempfile.TemporaryDirectory() as folder, open_lab(folder) as jupyter:
        clicks(jupyter)
        pupils(jupyter)
