"""Each example runs in a real kernel, and shows what its committed outputs say that it does."""

import pytest
from committed import EXAMPLES, committed
from refresh_examples import digest, drawings, outputs_of, printed

ADVICE = "The output is out of date. Run tools/refresh_examples.py, and stage the notebook."


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_it_runs_and_its_text_and_pictures_are_up_to_date(path):
    notebook = committed(path)
    following = [*(cell.metadata for cell in notebook.cells[1:]), {}]
    for cell, after, made in zip(notebook.cells, following, outputs_of(notebook), strict=True):
        assert cell.get("outputs", []) == printed(made), ADVICE
        markups = drawings(made)
        assert after.get("drawn_from") == (digest(markups) if markups else None), ADVICE
