"""Long use of boards in a notebook, and what the browser and the kernel hold afterwards."""

# Nobody dies and nothing is won, so the battle goes on for as long as it is played.
ENDLESS = """
import bm_widget as bm
tough = bm.Rules().replace(units={kind: {"lives": 99} for kind in bm.Rules().units})
battle = bm.scenario("borderlands").remove("cannon").remove("ogre").replace(objectives={})
"""
SHOW_BATTLE = """
game = bm.Game(battle, rules=tough, seed=0)
game.widget.speed = "instant"
display(game)
"""

# Clicks as a player would, from the marks alone. Gives each action's milliseconds to the reply.
_PLAY = """async (root, actions) => {
    const pick = marks => {
        const found = root.querySelectorAll(marks);
        window.luck = ((window.luck ?? 1) * 48271) % 2147483647;
        return found[luck % found.length];
    };
    const click = mark => {
        const hex = root.querySelector(`[data-hex="${mark.dataset.at}"]`);
        const { x, y, width, height } = hex.getBoundingClientRect();
        const at = { clientX: x + width / 2, clientY: y + height / 2 };
        for (const type of ["pointerdown", "pointerup"])
            hex.dispatchEvent(new PointerEvent(type, { ...at, isPrimary: true, bubbles: true }));
    };
    const times = [];
    while (times.length < actions) {
        const ready = pick('[data-mark="ready"]');
        if (ready) click(ready);
        await new Promise(requestAnimationFrame);
        const mark = pick('[data-mark="target"]') ?? pick('[data-mark="step"]');
        const start = performance.now();
        await new Promise((resolve, reject) => {
            const timer = setTimeout(() => reject(new Error(root.innerText)), 60_000);
            new MutationObserver((_, watcher) => {
                watcher.disconnect();
                clearTimeout(timer);
                resolve();
            }).observe(root, { attributeFilter: ["data-revision"] });
            if (mark) click(mark);
            else root.querySelector(".bm-prompt button:last-child").click();
        });
        times.push(performance.now() - start);
    }
    return times;
}"""

# A cell that shows what `make` gives. The next run closes it.
REOPEN = """
if "shown" in globals():
    shown.close()
display(shown := make())
"""


def play(board, actions):
    return board.root.evaluate(_PLAY, actions)


def reopen(notebook, cell, selector=".bm-root"):
    """Run a REOPEN cell, and wait for what it shows."""
    notebook.run(cell).locator(selector).wait_for(timeout=60_000)


def read_gauges(notebook):
    """What is left once the kernel and the browser have collected their garbage."""
    notebook.execute("import comm, gc; gc.collect()")
    objects, widgets = notebook.value("[len(gc.get_objects()), len(comm.get_comm_manager().comms)]")
    browser = notebook.page.context.new_cdp_session(notebook.page)
    for _ in range(3):
        notebook.page.wait_for_timeout(200)
        browser.send("HeapProfiler.collectGarbage")
    page, heap = browser.send("Memory.getDOMCounters"), browser.send("Runtime.getHeapUsage")
    browser.detach()
    return {
        "kernel objects": objects,
        "kernel widgets": widgets,
        "DOM nodes": page["nodes"],
        "listeners": page["jsEventListeners"],
        "browser KB": (heap["usedSize"] + heap.get("backingStorageSize", 0)) // 1000,
    }
