"""The example notebooks can be read with no kernel. tools/refresh_examples.py makes them so."""

import ast
import re

import pytest
from committed import EXAMPLES, FOLDER, committed
from nbformat.sign import NotebookNotary

import bm_widget as bm

each_example = pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)


def outputs_in(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@each_example
def test_every_cell_that_shows_something_has_its_text_or_a_picture(path):
    cells = committed(path).cells
    for cell, after in zip(cells, [*cells[1:], {}], strict=True):
        if cell.cell_type == "code" and not cell.source.endswith(".undo()"):
            shows = isinstance(ast.parse(cell.source).body[-1], ast.Expr)
            assert cell.outputs or after.get("attachments") or not shows
    assert any(cell.get("attachments") for cell in cells)


@each_example
def test_jupyter_will_trust_it_whichever_cells_the_reader_runs(path, tmp_path):
    notebook = committed(path)
    assert "widgets" not in notebook.metadata
    assert NotebookNotary(data_dir=str(tmp_path)).check_cells(notebook)


@each_example
def test_it_is_small_and_names_no_ones_folders(path):
    notebook = committed(path)
    assert len(str(notebook)) < 450_000
    for output in outputs_in(notebook):
        assert not re.search(r"(?<![\w<])/[a-z]+/\w|\b[A-Z]:\\|site-packages", output.text)


def test_the_expansion_that_the_design_notebook_makes_is_the_one_that_ships():
    """tests/notebooks checks that running the notebook still prints this."""
    printed = outputs_in(committed(FOLDER / "design.ipynb"))[-1].text
    assert bm.Scenario.loads(printed) == bm.scenario("wildwood")
