"""The example notebooks can be read with no kernel. tools/refresh_examples.py makes them so."""

import ast
import re

import pytest
from committed import EXAMPLES, committed

each_example = pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)


def outputs_in(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@each_example
def test_every_cell_that_shows_something_has_its_output(path):
    notebook = committed(path)
    for cell in notebook.cells:
        if cell.cell_type == "code" and not cell.source.endswith(".undo()"):
            assert cell.outputs or not isinstance(ast.parse(cell.source).body[-1], ast.Expr)
    assert any("image/png" in output.get("data", {}) for output in outputs_in(notebook))


@each_example
def test_it_holds_only_what_an_untrusted_notebook_may_show(path):
    notebook = committed(path)
    assert "widgets" not in notebook.metadata
    for output in outputs_in(notebook):
        assert output.output_type == "display_data" or output.get("name") == "stdout"
        forms = output.get("data", {})
        assert {*forms} <= {"text/plain", "text/html", "image/png"}
        assert not re.search("<(svg|script)", forms.get("text/html", ""))


@each_example
def test_it_is_small_and_names_no_ones_folders(path):
    notebook = committed(path)
    assert len(str(notebook)) < 450_000
    for output in outputs_in(notebook):
        words = [text for form, text in output.get("data", {}).items() if form != "image/png"]
        for text in [*words, output.get("text", "")]:
            assert not re.search(r"(?<![\w<])/[a-z]+/\w|\b[A-Z]:\\|site-packages", text), text
