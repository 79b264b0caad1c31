"""Each real host, as a context in which a notebook of some cells is open and has been run."""

import subprocess
import sys
import textwrap
from contextlib import contextmanager
from pathlib import Path

from jupyter_lab import Notebook, free_port, open_lab, serving, write_notebook
from needs import need_module

ROOT = Path(__file__).parent.parent
PATIENCE = 180_000


@contextmanager
def window(browser, url, **options):
    """A page that can reach its own server alone. What else it asks for is in `elsewhere`."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
    context.set_default_timeout(PATIENCE)
    notebook = Notebook(context.new_page())
    notebook.elsewhere = []

    def refuse(route):
        notebook.elsewhere.append(route.request.url)
        route.abort()

    context.route(lambda address: not address.startswith(("http://127.0.0.1:", "blob:")), refuse)
    try:
        notebook.page.goto(url)
        yield notebook
    finally:
        context.close()


@contextmanager
def in_jupyter(server, cells):
    with server.notebook(*cells) as notebook:
        notebook.command("notebook:run-all-cells")
        yield notebook


@contextmanager
def in_notebook_7(browser, folder, cells):
    need_module("notebook")
    with open_lab(folder, browser, "notebook") as server, in_jupyter(server, cells) as notebook:
        yield notebook


@contextmanager
def in_voila(browser, folder, cells, theme="light"):
    need_module("voila")
    write_notebook(folder / "app.ipynb", cells)
    port = free_port()
    arguments = ["app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    with (
        serving(folder, port, "voila", *arguments, f"--theme={theme}") as url,
        window(browser, url) as notebook,
    ):
        yield notebook


@contextmanager
def in_marimo(browser, folder, cells, mode="edit", theme="light"):
    need_module("marimo")
    script = "import marimo\n\napp = marimo.App()\n"
    for cell in cells:
        script += f"\n\n@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n    return\n"
    (folder / "app.py").write_text(script)
    settings = f'[runtime]\nauto_instantiate = true\n[display]\ntheme = "{theme}"\n'
    (folder / ".marimo.toml").write_text(settings)
    port = free_port()
    arguments = [mode, "app.py", "--headless", "--no-token", "--host=127.0.0.1", f"--port={port}"]
    arguments += ["--skip-update-check"] * (mode == "edit")
    with serving(folder, port, "marimo", *arguments) as url, window(browser, url) as notebook:
        yield notebook


def build_lessons_site(folder):
    """The manual's command. The site is in a sub-folder of its server, as on most web hosts."""
    need_module("jupyterlite_pyodide_kernel")
    write_notebook(folder / "empty.ipynb", [""])
    command = [sys.executable, "-m", "bm_widget.lite", "examples/lesson-*.ipynb"]
    subprocess.run(
        [*command, folder / "empty.ipynb", "--out", folder / "class"], cwd=ROOT, check=True
    )


@contextmanager
def serving_site(folder):
    port = free_port()
    with serving(folder, port, "http.server", port, "--bind", "127.0.0.1") as url:
        yield f"{url}/class"


@contextmanager
def in_jupyterlite(browser, site, cells=(), page="lab/index.html?path=empty.ipynb"):
    with window(browser, f"{site}/{page}") as notebook:
        notebook.wait_for_kernel()
        notebook.page.evaluate(
            """cells => jupyterapp.shell.currentWidget.model.sharedModel.insertCells(
                0, cells.map(source => ({ cell_type: "code", source })))""",
            list(cells),
        )
        notebook.command("notebook:run-all-cells")
        yield notebook
