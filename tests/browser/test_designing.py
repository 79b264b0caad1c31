"""Making a scenario in the editor: painting, its forms and its Test button."""

from playwright.sync_api import expect

import bm_widget as bm

DUEL = 'bm.Scenario({"a1": "archers", "f5": "orcs"}, map=bm.Map.open(6, 5))'


def drag(board, *hexes):
    """With one jump of the pointer to each hex, as a fast hand gives."""
    mouse = board.root.page.mouse
    with board.changing():
        for number, hex in enumerate(hexes):
            box = board.hex(hex).bounding_box()
            mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            if not number:
                mouse.down()
        mouse.up()


def box(board, label):
    return board.root.get_by_role("dialog").get_by_label(label, exact=True)


def test_a_scenario_is_made_by_mouse_and_by_keyboard(lab):
    with lab.notebook(f"import bm_widget as bm; editor = {DUEL}.edit(); editor") as notebook:
        notebook.run(0)
        board, keys = notebook.board(), notebook.page.keyboard
        board.button("River").click()
        drag(board, "a3", "f3")
        board.button("Forest").click()
        drag(board, "a1", "c1", "a1")
        board.press("Undo")
        drag(board, "e5", "f5")

        board.hex("a5").hover()
        board.button("Imperial zone").press("Enter")
        keys.press("t")
        expect(board.button("Chaos zone")).to_have_attribute("aria-pressed", "true")
        with board.changing():
            keys.down("Shift")
            keys.press("ArrowRight")
            keys.press("ArrowRight")
            keys.up("Shift")

        board.button("Imperial: New kind…").click()
        expect(box(board, "Name")).to_be_focused()
        keys.type("Young eagles")  # Y and U are the map's keys too.
        box(board, "Flying").check()
        box(board, "Move").fill("0")
        keys.press("Enter")
        expect(board.root.get_by_role("alert")).to_contain_text("Move: Expected a whole number")
        keys.press("Escape")
        expect(board.button("Imperial: New kind…")).to_be_focused()
        keys.press("Enter")
        expect(box(board, "Name")).to_have_value("Young eagles")
        box(board, "Move").fill("3")
        with board.changing():
            board.button("Apply").dblclick()
        expect(board.root.get_by_role("dialog")).to_have_count(0)
        with board.changing():
            board.hex("b1").click()

        eagles = {"side": "imperial", "combat": 3, "move": 3, "flying": True}
        assert bm.Scenario.loads(notebook.value("editor.scenario.dumps()")) == bm.Scenario(
            {"a1": "archers", "b1": "young eagles", "f5": "orcs"},
            map="......\n......\n~~~~~~\n......\n......",
            terrain={"e5": "forest", "f5": "forest"},
            zones={"chaos": "a5:c5"},
            rules={"units": {"young eagles": eagles}, "deck": {"young eagles": 3}},
        )
        assert [error for error in notebook.errors if "blob:" in error] == []


def test_a_test_is_stopped_finished_and_dropped_by_a_change(lab):
    cell = (
        "import bm_widget as bm; from bm_widget.ui.editor import balance_job as job\n"
        f"job.GAMES = 10**6; editor = {DUEL}.edit(); editor"
    )
    with lab.notebook(cell) as notebook:
        notebook.run(0)
        board = notebook.board()
        balance = board.root.get_by_label("Balance")
        board.button("Test").dblclick()
        expect(balance).to_contain_text("games between greedy bots")
        expect(balance.get_by_role("progressbar")).to_be_visible()
        board.new_gesture()
        board.button("Stop").click()
        expect(balance).to_contain_text("Stopped at")

        board.new_gesture()
        board.button("Test").click()
        board.button("Ogre").click()
        with board.changing():
            board.hex("b2").click()
        expect(balance).to_have_count(0)

        notebook.execute("job.GAMES = 20")
        board.button("Test").click()
        expect(balance).to_contain_text("Chaos is favoured.", timeout=30_000)
        notebook.execute("editor.undo()")
        expect(balance).to_have_count(0)


def test_no_widget_changes_the_layout_of_one_shown_before_it(lab):
    sizes = "root => [...root.querySelectorAll('.bm-panel > *')].map(part => part.offsetHeight)"
    cells = f"import bm_widget as bm; {DUEL}.edit()", "bm.Game(seed=0)", "bm.DiceLab()"
    with lab.notebook(*cells) as notebook:
        notebook.run(0)
        editor = notebook.board().root
        alone = editor.evaluate(sizes)
        for cell in (1, 2):
            notebook.run(cell)
            expect(notebook.page.locator(".bm-root")).to_have_count(cell + 1)
            assert editor.evaluate(sizes) == alone
        assert max(alone) > 200
