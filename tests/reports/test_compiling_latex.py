"""The LaTeX, compiled with nothing but TeX Live's base."""

import subprocess

import pytest

import bm_widget as bm

from needs import need_program
from on_paper import PAGES, PUPILS, missing_numbers, read_pdf


def compiled(page, folder):
    page.to_latex(folder / "page.tex")
    command = [need_program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout
    assert "Overfull" not in run.stdout
    return read_pdf(folder / "page.pdf")


@pytest.mark.parametrize("name", PAGES)
def test_it_compiles_and_nothing_runs_off_the_paper(name, tmp_path):
    page = PAGES[name]()
    assert not missing_numbers(page, compiled(page, tmp_path))


def test_each_sheet_starts_a_page_and_a_classes_key_takes_two(tmp_path):
    sheets = bm.worksheets(PUPILS[:30], seed=1, title="Week 3")
    assert sum(page.startswith("Week 3 Name:") for page in compiled(sheets, tmp_path)) == 30
    assert len(compiled(sheets.key(), tmp_path)) == 2
