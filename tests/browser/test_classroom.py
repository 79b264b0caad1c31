"""Worksheets as Chromium prints them, and exercises, charts and the lab in JupyterLab."""

import pytest
from playwright.sync_api import expect
from test_axe import AUDIT, AXE

import bm_widget as bm

from on_paper import PAGES, PUPILS, missing_numbers, read_pdf

CHART = ".jp-OutputArea img[alt^='The exact chance']"


@pytest.fixture(scope="module")
def printed(shared_chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    with shared_chromium.new_context(offline=True) as context:
        tab = context.new_page()

        def printed(page, paper):
            page.to_html(folder / "page.html")
            tab.goto((folder / "page.html").as_uri())
            tab.pdf(path=folder / "page.pdf", format=paper)
            return read_pdf(folder / "page.pdf")

        yield printed


@pytest.mark.parametrize("name", PAGES)
def test_nothing_runs_off_the_paper(printed, name):
    page = PAGES[name]()
    for paper in ("A4", "Letter"):
        assert not missing_numbers(page, printed(page, paper))


def test_sheets_and_answers_are_told_apart_on_paper(printed):
    sheets = bm.worksheets(PUPILS[:30], seed=1, title="Week 3")
    assert sum(page.startswith("Week 3 Name:") for page in printed(sheets, "A4")) == 30
    assert len(printed(sheets.key(), "A4")) == 2
    answers, blank = (printed(bm.odds(3, 3).explain(shown), "A4")[0] for shown in (True, False))
    assert "boxed cells destroy" in answers
    assert (answers[:6], blank[:17]) == ("3 dice", "Worksheet: 3 dice")


def test_an_exercise_is_answered_by_keyboard_and_recalled_after_a_restart(lab):
    cell = 'import bm_widget as bm; bm.Exercise("The chance of a kill?", bm.odds(3, 3).kill)'
    with lab.notebook(cell) as notebook:
        notebook.run(0)
        exercise = notebook.page.locator(".bm-root")
        for typed, verdict in (("1/8", "forgets the shields"), ("7,2 %", "Right")):
            exercise.get_by_role("textbox").fill(typed)
            notebook.page.keyboard.press("Enter")
            expect(exercise).to_contain_text(verdict)
        exercise.get_by_role("button", name="working").click()
        expect(exercise).to_contain_text("Both rolls together")
        notebook.page.evaluate(AXE.read_text("utf-8"))
        assert exercise.evaluate(AUDIT) == []
        notebook.restart_kernel()
        notebook.run(0)
        expect(exercise.get_by_role("textbox")).to_have_value("7,2 %")


def test_a_chart_grows_in_presentation_mode_and_survives_without_trust(lab):
    with lab.notebook("import bm_widget as bm; bm.odds(3, 3)") as notebook:
        notebook.run(0)
        page, chart = notebook.page, notebook.page.locator(CHART)
        usual = chart.bounding_box()["width"]
        notebook.command("application:toggle-presentation-mode")
        assert chart.bounding_box()["width"] > max(1.15 * usual, 800)
        page.evaluate("jupyterapp.shell.currentWidget.content.model.cells.get(0).trusted = false")
        expect(page.locator(".jp-RenderedHTML.jp-mod-trusted")).to_have_count(0)
        expect(chart).to_have_js_property("naturalWidth", 600)


def test_the_lab_rolls_ordinary_dice_and_opens_a_file_on_a_small_projector(lab, tmp_path):
    (file := tmp_path / "7b.csv").write_text("Name;Sum\nZoë;7\nLi;12\nZoë;3\n", "cp1252")
    with lab.notebook("import bm_widget as bm; bm.DiceLab()", width=1024, height=768) as notebook:
        notebook.run(0)
        root = notebook.page.locator(".bm-lab")
        expect(root.get_by_role("button", name="Roll 100", exact=True)).to_be_in_viewport(ratio=1)
        root.get_by_label("What to roll").select_option("Ordinary dice")
        expect(root).to_contain_text("Exact chance of a sum of at least 7: 7/12")
        root.get_by_label("Outcome", exact=True).press("ArrowRight")
        expect(root).to_contain_text("Exact chance of a sum of at least 8: 5/12")
        with notebook.page.expect_file_chooser() as chooser:
            root.get_by_role("button", name="Open a CSV file").click()
        chooser.value.set_files(file)
        expect(root).to_contain_text("1 of 3 real rolls")
        expect(root.get_by_role("row", name="Zoë")).to_contain_text("5.00")
        notebook.page.evaluate(AXE.read_text("utf-8"))
        assert root.evaluate(AUDIT) == []
