"""The site's notebooks: the teacher's, as pupils should get them, and three for playing."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from bm_widget.lite.answers import without_answers

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_WIDGET = "application/vnd.jupyter.widget-view+json"

# The title, summary and code of each notebook that every site has.
GAMES = {
    "tutorial.ipynb": (
        "The tutorial",
        "Learn the game on the board, in about ten minutes.",
        "bm.tutorial()",
    ),
    "battle.ipynb": (
        "A quick battle",
        "Six units a side, against the computer. About fifteen minutes.",
        'game = bm.Game("quick", chaos="greedy")\ngame',
    ),
    "puzzles.ipynb": (
        "Puzzles",
        "Find the best move. You are judged on your choice, and not on the dice.",
        "bm.puzzles()",
    ),
}


def game_notebook(name: str) -> NotebookNode:
    title, summary, code = GAMES[name]
    how = "Click the cell below and press **Shift+Enter**."
    notebook: NotebookNode = v4.new_notebook(metadata={"kernelspec": _KERNEL})
    notebook.cells = [
        v4.new_markdown_cell(f"# {title}\n\n*{summary}* {how}"),
        v4.new_code_cell(f"import bm_widget as bm\n\n{code}"),
    ]
    return notebook


def for_pupils(file: Path, answers: bool) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(file, as_version=4)
    notebook.metadata.kernelspec = _KERNEL  # Or each pupil would be asked to choose one.
    # A saved widget would not work without its kernel, and may hold what the teacher typed.
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if "outputs" in cell:
            cell.outputs = [out for out in cell.outputs if _WIDGET not in out.get("data", ())]
            cell.execution_count = None
    if not answers:
        notebook.cells = [*without_answers(notebook.cells)]
    return notebook
