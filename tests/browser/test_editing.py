"""The editor, and a study's progress bar and interrupt."""

from playwright.sync_api import expect

from jupyter_lab import KERNEL


def tool(board, name):
    return board.root.get_by_label("Tools").get_by_role("button", name=name, exact=True)


def put(board, hex, **where):
    with board.changing():
        board.hex(hex).click(**where)


def test_a_position_is_edited_copied_and_played(lab):
    cell = 'import bm_widget as bm\neditor = bm.Scenario({"c7": "archers"}).edit()\neditor'
    with lab.notebook(cell, permissions=["clipboard-read", "clipboard-write"]) as notebook:
        notebook.run(0)
        board = notebook.board()
        faults = board.root.get_by_label("Problems")
        expect(faults).to_contain_text("Chaos has no unit")

        with board.changing():
            tool(board, "Orcs").drag_to(board.hex("c3"))
        expect(faults).to_contain_text("c3: No unit can stand in the river")
        assert board.marked("fault") == ["c3"]
        with board.changing():
            board.hex("c3").drag_to(board.hex("e7"))
        expect(faults).to_contain_text("ready to play")
        with board.changing():
            board.root.get_by_label("Wounds").select_option("2")
        with board.changing():
            board.root.get_by_label("Elite").click()

        tool(board, "Wall").click()
        put(board, "c7")
        put(board, "a9")
        board.press("Undo")
        tool(board, "Hedge").click()
        put(board, "h8", position={"x": 6, "y": 25})
        tool(board, "Neutral point").click()
        put(board, "g10")
        put(board, "a10")
        with board.changing():
            notebook.page.keyboard.press("Delete")
        wanted = """bm.Scenario(
            {"c7": "archers", "e7": bm.Unit("orcs", 2, True)}, terrain={"c7": "wall"},
            hedges=[("g8", "h8")], modules=["control_points"],
            opening={"control_points": {"points": ["g10"]}})"""
        assert notebook.value(f"editor.scenario == {wanted}")

        board.button("Code").click()
        expect(board.root.get_by_label("Python")).not_to_be_empty()
        board.button("Copy").click()
        notebook.execute(notebook.page.evaluate("navigator.clipboard.readText()"))
        assert notebook.value("scenario == editor.scenario")
        board.button("Close").click()

        board.root.get_by_label("Chaos player").select_option("human")
        board.press("Play")
        board.press("End turn")
        assert notebook.value("editor.game.turn") == 2
        board.button("Settings").click()
        board.button("This game as code").click()
        expect(board.root.get_by_label("Python")).to_have_value(
            notebook.value("editor.game.to_python()")
        )
        board.button("Close").click()
        board.press("Edit")
        assert board.units() == {"c7": "archers", "e7": "orcs"}
        assert [error for error in notebook.errors if "blob:" in error] == []


def test_a_study_shows_its_progress_and_keeps_its_games_when_stopped(lab):
    with lab.notebook("import bm_widget as bm\nstudy = bm.simulate(n=100_000)\nstudy") as notebook:
        output = notebook.run(0, wait=False)
        expect(output).to_contain_text("game/s", timeout=60_000)
        notebook.page.evaluate(f"() => {KERNEL}.interrupt()")
        expect(output).to_contain_text("The median game took", timeout=60_000)
        expect(output).not_to_contain_text("Traceback")
        assert notebook.value("study.interrupted and sum(study.wins.values()) == study.n > 0")


def test_the_palette_can_be_made_out(lab):
    with lab.notebook('import bm_widget as bm\nbm.Scenario({"c7": "archers"}).edit()') as notebook:
        notebook.run(0)
        board = notebook.board()
        expect(tool(board, "Courtyard")).to_contain_text("yard")
        assert tool(board, "Siege tower").locator("path").bounding_box()["height"] > 18
        assert tool(board, "Archers").locator(".bm-base").bounding_box()["width"] > 30
