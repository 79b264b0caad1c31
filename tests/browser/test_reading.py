"""An example, opened in JupyterLab as a clone has it: untrusted, and with nothing run."""

import nbformat
import pytest
from committed import FOLDER, committed
from playwright.sync_api import expect


def open_example(lab, notebook, name):
    nbformat.write(committed(FOLDER / name), lab.root / name)
    notebook.open(name)


def test_a_lesson_has_a_picture_of_its_board(lab):
    with lab.notebook("") as notebook:
        open_example(lab, notebook, "lesson-2-conditioning.ipynb")
        after_board = notebook.page.locator('.jp-CodeCell:has-text("bm.Game(") + .jp-MarkdownCell')
        after_board.locator("summary").click()
        picture = after_board.locator("img").first
        expect(picture).to_be_visible()
        assert (
            picture.evaluate("picture => picture.decode().then(() => picture.naturalWidth)") > 600
        )


@pytest.mark.parametrize(
    ("name", "cells", "shown"),
    [("play.ipynb", [4], "game"), ("campaign.ipynb", [1, 2], "campaign")],
)
def test_the_board_is_still_live_after_saving_and_reloading(lab, name, cells, shown):
    with lab.notebook("") as notebook:
        open_example(lab, notebook, name)
        for index in cells:
            notebook.run(index)
        notebook.execute(f"{shown}.widget.speed = 'instant'")
        notebook.board().settle()
        notebook.board().press("Step")
        units = notebook.board().units()
        notebook.command("docmanager:save")
        notebook.page.goto(f"{lab.url}/lab/workspaces/reloaded-{name[:4]}/tree/{name}")
        notebook.wait_for_kernel()
        assert notebook.board().units() == units
        notebook.board().press("Step")
