"""The site that a teacher builds, as a pupil finds it, with no other host in reach."""

import json

import pytest
from playwright.sync_api import expect

import bm_widget as bm

from jupyter_lab import PANEL
from notebook_hosts import ROOT, in_jupyterlite, window

LESSONS = sorted(ROOT.glob("examples/lesson-*.ipynb"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_a_lesson_runs_as_it_is_without_its_answers(shared_chromium, site, lesson):
    with window(shared_chromium, site) as notebook:
        notebook.page.locator(f"a[href$='{lesson.name}']").click()
        notebook.wait_for_kernel()
        notebook.command("notebook:run-all-cells")

        cells = notebook.page.evaluate(f"{PANEL}.model.toJSON().cells")
        written = json.loads(lesson.read_text("utf-8"))["cells"]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        assert [cell["source"] for cell in code] == [
            "".join(cell["source"]) for cell in written if cell["cell_type"] == "code"
        ]
        for heading in ("## Answers", "## For the teacher"):
            assert (heading in str(written), heading in str(cells)) == (True, False)
        outputs = [output for cell in code for output in cell["outputs"]]
        assert [out for out in outputs if "ename" in out or out.get("name") == "stderr"] == []
        assert [cell["execution_count"] for cell in code] == [*range(1, len(code) + 1)]

        shows_widget = ["widget-view+json" in str(cell.get("outputs")) for cell in cells]
        notebook.page.evaluate(f"{PANEL}.content.scrollToItem({shows_widget.index(True)})")
        expect(notebook.board().root.get_by_role("button").first).to_be_visible()
        assert notebook.elsewhere == []


def test_the_welcome_page_leads_to_puzzles_and_a_reload_says_to_run_the_cell(shared_chromium, site):
    with window(shared_chromium, site) as notebook:
        page = notebook.page
        for title in ("The tutorial", "A quick battle"):
            expect(page.get_by_role("link", name=title)).to_be_visible()
        page.get_by_role("link", name="Puzzles").click()
        notebook.wait_for_kernel()
        notebook.command("notebook:run-all-cells")
        board = notebook.board()
        board.hex("d3").click()
        expect(board.root).to_contain_text("Your move wins 33% of the time", timeout=30_000)
        notebook.command("docmanager:save")
        page.reload()
        expect(page.locator(".jp-OutputArea")).to_contain_text("run this cell", timeout=90_000)


@pytest.fixture(scope="module")
def kernel(shared_chromium, site):
    page = "notebooks/index.html?path=empty.ipynb"
    with in_jupyterlite(shared_chromium, site, ["import bm_widget as bm"], page) as notebook:
        yield notebook


def test_a_study_runs_in_one_process_and_gives_the_same_games(kernel):
    source = 'bm.Scenario({"c7": "imperial knights", "e7": "orcs"})'
    cell = f"study = bm.simulate({source}, 200, seed=0, n_jobs=2)"
    assert kernel.value("__import__('sys').platform") == "emscripten"
    assert "Warning" not in kernel.execute(cell)
    here = bm.simulate(eval(source), 200, seed=0, n_jobs=1, progress=False)
    assert kernel.value("dict(study.wins)") == here.wins


def test_a_long_study_shows_its_progress_without_a_thread(kernel):
    slow_bot = "lambda view, actions: __import__('time').sleep(0.02) or actions[0]"
    scenario = 'bm.Scenario({"c7": "imperial knights", "e7": "orcs"})'
    said = kernel.execute(f"study = bm.simulate({scenario}, 20, seed=0, chaos={slow_bot})")
    assert "Warning" not in said
    assert kernel.value("study.n") == 20


def test_a_seed_gives_the_same_battle_which_is_saved_and_loaded(kernel):
    game = bm.Game(imperial="greedy", chaos="greedy", seed=7)
    game.play()
    kernel.execute(
        """game = bm.Game(imperial="greedy", chaos="greedy", seed=7, autosave="auto.json")
game.play()
game.save("friday.json")
game.save("friday.json")"""
    )
    for name in ("auto.json", "friday.json"):
        assert kernel.value(f"str(bm.load({name!r}).log)") == str(game.log)
