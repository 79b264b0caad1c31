"""An example, opened in JupyterLab as a clone has it: untrusted, and with nothing run."""

import nbformat
from committed import FOLDER, committed
from playwright.sync_api import expect


def test_a_lesson_shows_its_charts_and_its_board(lab):
    lesson = committed(FOLDER / "lesson-2-conditioning.ipynb")
    nbformat.write(lesson, lab.root / "lesson.ipynb")
    with lab.notebook("") as notebook:
        notebook.page.evaluate(
            "() => { jupyterapp.commands.execute('docmanager:open', { path: 'lesson.ipynb' }) }"
        )
        pictures = notebook.page.locator(".jp-OutputArea img")
        expect(pictures).to_have_count(str(lesson).count("'image/png'"), timeout=60_000)
        board = notebook.page.locator(".jp-CodeCell", has_text="bm.Game(").locator("img")
        expect(board).to_be_visible()
        assert board.evaluate("picture => picture.decode().then(() => picture.naturalWidth)") > 600
