"""Run the example notebooks, and keep outputs that can be read with no kernel.

Jupyter trusts a saved notebook only if the user has run every cell that has a rich output, and
it shows no widget in one that it does not trust. So a code cell keeps only printed text, and its
boards and charts go into a Markdown cell after it, as PNG pictures that open on a click.

With the test extra and a Chromium: python tools/refresh_examples.py [NOTEBOOK ...]
"""

import base64
import io
import sys
import tempfile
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
PICTURE_TAG = "picture"
WIDGET = "application/vnd.jupyter.widget-view+json"


def outputs_of(path: Path) -> list[list[NotebookNode]]:
    """Each cell's outputs. It runs in an empty folder, so as to resume no one's campaign."""
    with tempfile.TemporaryDirectory() as folder:
        notebook = nbformat.read(path, 4)
        NotebookClient(notebook, timeout=None, resources={"metadata": {"path": folder}}).execute()
    return [cell.get("outputs", []) for cell in notebook.cells]


def is_progress_bar(output: NotebookNode) -> bool:
    return output.get("name") == "stderr" or "%|" in output.get("data", {}).get("text/plain", "")


def photograph(page: Page, markup: str) -> str:
    page.set_content(FRAME.format(markup))
    picture = Image.open(io.BytesIO(page.locator("#output").screenshot())).convert("RGB")
    png = io.BytesIO()
    picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(png, "PNG", optimize=True)
    return base64.b64encode(png.getvalue()).decode()


def markup_of(output: NotebookNode) -> str:
    data = output.get("data", {})
    return data.get("text/html") or data.get("image/svg+xml", "")


def printed(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """A widget has only its picture."""
    texts = [
        output["text"] if "text" in output else output.data["text/plain"] + "\n"
        for output in outputs
        if WIDGET not in output.get("data", {})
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
        metadata={"tags": [PICTURE_TAG]},
    )


def refresh(path: Path) -> None:
    notebook, outputs = nbformat.read(path, 4), outputs_of(path)
    cells = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 1040, "height": 600})
        for cell, made in zip(notebook.cells, outputs, strict=True):
            if PICTURE_TAG not in cell.metadata.get("tags", []):
                cells.append(cell)
            if cell.cell_type == "code":
                shown = [output for output in made if not is_progress_bar(output)]
                cell.outputs = printed(shown)
                cell.execution_count = None  # The reader has yet to run it.
                if markups := [each for each in map(markup_of, shown) if "<svg" in each]:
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
