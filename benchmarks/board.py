"""Click to painted frame in real JupyterLab, against a bare anywidget; and the size of an update.

Run it with the test extra installed and a Chromium on the PATH: python benchmarks/board.py
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

import bm_widget as bm

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from jupyter_lab import NO_BROWSER, find_chromium, open_lab

CLICKS = 200
BLOCK = 10

BARE = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "bare";
        const draw = () => { button.textContent = button.dataset.revision = model.get("count") };
        button.onpointerup = () => model.send({});
        model.on("change:count", draw);
        draw();
    } }"""
    count = traitlets.Int().tag(sync=True)

bare = Bare()
bare.on_msg(lambda widget, content, buffers: setattr(widget, "count", widget.count + 1))
bare
'''

# From the mouse button's release, to the kernel's reply in the DOM, to the end of that frame.
STOPWATCH = """element => {
    window.lap = new Promise(resolve => {
        let start;
        const begin = event => { start = event.timeStamp };
        addEventListener("pointerup", begin, { capture: true, once: true });
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            const dom = performance.now() - start;
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => resolve([dom, performance.now() - start]);
                port2.postMessage(null);
            });
        });
        watcher.observe(element, { attributeFilter: ["data-revision"] });
    });
}"""


def timed_click(page, target, watched):
    target.hover()
    page.wait_for_timeout(120)
    watched.evaluate(STOPWATCH)
    page.mouse.down()
    page.mouse.up()
    return page.evaluate("window.lap")


def click_the_hinted_action(notebook, board):
    """Play through a real battle, so that moves, attacks, tiles and the bot's turns count."""
    verb, origin, target = notebook.value("[(h := game.hint()).verb, h.origin, h.target]")
    if origin:
        board.hex(origin).click()
    clicked = board.hex(target) if target else board.button(verb.capitalize())
    lap = timed_click(notebook.page, clicked, board.root)
    board.root.get_by_role("application").press("Escape")  # Skips the rest of the animation.
    if notebook.value("bool(game.outcome)"):
        board.button("New game").first.click()
        board.press("Start")
    return lap


def latency():
    game = 'import bm_widget as bm; game = bm.Game(chaos="greedy", seed=7); game'
    laps = {"bare anywidget": [], "board": []}
    with (
        tempfile.TemporaryDirectory() as folder,
        open_lab(folder) as lab,
        lab.notebook(game, BARE) as notebook,
    ):
        notebook.run(0)
        notebook.run(1)
        board, bare = notebook.board(), notebook.page.locator(".bare")
        # In alternating blocks, so that both feel the same load on the machine.
        for _ in range(CLICKS // BLOCK):
            laps["board"] += [click_the_hinted_action(notebook, board) for _ in range(BLOCK)]
            notebook.page.wait_for_timeout(1000)
            laps["bare anywidget"] += [timed_click(notebook.page, bare, bare) for _ in range(BLOCK)]

    medians = {}
    for name, times in laps.items():
        to_dom, to_frame = zip(*times, strict=True)
        medians[name] = statistics.median(to_frame)
        print(
            f"{name:>15}: median {statistics.median(to_dom):.1f} ms to the DOM and "
            f"{medians[name]:.1f} ms to the frame; "
            f"9 frames in 10 within {statistics.quantiles(to_frame, n=10)[-1]:.1f} ms"
        )
    ratio = medians["board"] / medians["bare anywidget"]
    print(f"Click to painted frame: {ratio:.2f} times the bare widget's")


def update_sizes(game, actions):
    sizes = []
    board = game.widget
    board.comm.send = lambda data, buffers=None: sizes.append(len(json.dumps(data)))
    for _ in range(actions):
        if game.outcome:
            break
        game.act(game.hint())
    board.close()
    return sizes


def sizes():
    for idle_turns in (0, 5000):
        found = []
        for seed in range(20):
            game = bm.Game(seed=seed)
            for _ in range(idle_turns):
                game.end_turn()
            game.seats["chaos"] = "greedy"
            found += update_sizes(game, 1000)
        print(
            f"Updates in 20 battles begun at turn {idle_turns + 1}: "
            f"median {statistics.median(found) / 1000:.1f} KB, largest {max(found) / 1000:.1f} KB"
        )


if __name__ == "__main__":
    if not find_chromium():
        sys.exit(NO_BROWSER)
    latency()
    sizes()
