"""Run the example notebooks, and keep outputs that can be read with no kernel.

Jupyter trusts a saved notebook only if the user has run every cell that has a rich output, and
it shows no widget in one that it does not trust. So a code cell keeps only printed text, and its
boards and charts go into a Markdown cell after it, as PNG pictures that open on a click.

With the test extra and a Chromium: python tools/refresh_examples.py [NOTEBOOK ...]
"""

import base64
import hashlib
import io
import sys
import tempfile
from copy import deepcopy
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from jupyter_lab import NO_BROWSER, find_chromium  # noqa: E402

FRAME = '<div id="output" style="width: fit-content; padding: 8px; font: 14px system-ui">{}</div>'
COLOURS = 96
# A game with no seed draws six random bytes for one. Zeros make its outputs repeat.
FIXED_SEEDS = "import os; os.urandom = lambda n, real=os.urandom: bytes(n) if n == 6 else real(n)"
WIDGET = "application/vnd.jupyter.widget-view+json"


def outputs_of(notebook: NotebookNode) -> list[list[NotebookNode]]:
    """Each cell's outputs. It runs in an empty folder, so as to resume no one's campaign."""
    copy = deepcopy(notebook)
    copy.cells.insert(0, nbformat.v4.new_code_cell(FIXED_SEEDS))
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(copy, timeout=None, resources={"metadata": {"path": folder}}).execute()
    return [
        [output for output in cell.get("outputs", []) if not is_progress_bar(output)]
        for cell in copy.cells[1:]
    ]


def is_progress_bar(output: NotebookNode) -> bool:
    return output.get("name") == "stderr" or "%|" in output.get("data", {}).get("text/plain", "")


def photograph(page: Page, markup: str) -> str:
    page.set_content(FRAME.format(markup))
    picture = Image.open(io.BytesIO(page.locator("#output").screenshot())).convert("RGB")
    png = io.BytesIO()
    picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(png, "PNG", optimize=True)
    return base64.b64encode(png.getvalue()).decode()


def drawings(outputs: list[NotebookNode]) -> list[str]:
    """The markup of each board and chart."""
    bundles = [output.get("data", {}) for output in outputs]
    markups = [data.get("text/html") or data.get("image/svg+xml", "") for data in bundles]
    return [markup for markup in markups if "<svg" in markup or "<img" in markup]


def digest(markups: list[str]) -> str:
    """Kept with a picture, so that a test can tell when it is out of date."""
    return hashlib.sha256("".join(markups).encode()).hexdigest()[:16]


def printed(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """A widget that has a picture needs no text."""
    texts = [
        output["text"] if "text" in output else output.data["text/plain"] + "\n"
        for output in outputs
        if not (WIDGET in output.get("data", {}) and drawings([output]))
    ]
    return [nbformat.v4.new_output("stream", text="".join(texts))] if texts else []


def picture_cell(page: Page, code_cell: NotebookNode, markups: list[str]) -> NotebookNode:
    pictures = {
        f"output-{number}.png": {"image/png": photograph(page, markup)}
        for number, markup in enumerate(markups, 1)
    }
    images = "".join(f"![What the cell above shows](attachment:{name})\n\n" for name in pictures)
    return nbformat.v4.new_markdown_cell(
        f"<details><summary>A picture of what this cell shows</summary>\n\n{images}</details>",
        id=f"{code_cell.id}-picture",
        attachments=pictures,
        metadata={"drawn_from": digest(markups)},
    )


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    outputs, cells = outputs_of(notebook), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 1040, "height": 600})
        for cell, made in zip(notebook.cells, outputs, strict=True):
            if "drawn_from" not in cell.metadata:
                cells.append(cell)
            if cell.cell_type == "code":
                cell.outputs = printed(made)
                cell.execution_count = None  # The reader has yet to run it.
                if markups := drawings(made):
                    cells.append(picture_cell(page, cell, markups))
    notebook.cells = cells
    notebook.metadata.pop("widgets", None)
    nbformat.write(notebook, path)
    print(f"{path.name}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    if not find_chromium():
        sys.exit(NO_BROWSER)
    for each in [*map(Path, sys.argv[1:])] or sorted(ROOT.glob("examples/*.ipynb")):
        refresh(each)
