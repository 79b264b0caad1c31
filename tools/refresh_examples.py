"""Run the example notebooks, and keep outputs that can be read with no kernel.

A notebook from a clone is untrusted, so JupyterLab shows neither its widgets nor its SVG. Each
board and chart is therefore kept as a PNG, beside its text.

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


def readable(page: Page, output: NotebookNode) -> NotebookNode:
    if "data" not in output:
        return output
    data = {"text/plain": output.data["text/plain"]}
    markup = output.data.get("text/html") or output.data.get("image/svg+xml", "")
    if "<svg" in markup:
        data["image/png"] = photograph(page, markup)
    elif markup:
        data["text/html"] = markup
    return nbformat.v4.new_output("display_data", data)


def refresh(path: Path) -> None:
    notebook, outputs = nbformat.read(path, 4), outputs_of(path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 1040, "height": 600})
        for cell, made in zip(notebook.cells, outputs, strict=True):
            if cell.cell_type == "code":
                cell.outputs = [readable(page, each) for each in made if not is_progress_bar(each)]
                cell.execution_count = None  # The reader has yet to run it.
    notebook.metadata.pop("widgets", None)
    nbformat.write(notebook, path)
    print(f"{path.name}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    if not find_chromium():
        sys.exit(NO_BROWSER)
    for each in [*map(Path, sys.argv[1:])] or sorted(ROOT.glob("examples/*.ipynb")):
        refresh(each)
