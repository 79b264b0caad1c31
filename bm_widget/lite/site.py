"""Building the site with JupyterLite, and putting it in its place."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from bm_widget.lite.notebooks import GAMES, for_pupils, game_notebook
from bm_widget.lite.runtime import assemble_runtime
from bm_widget.lite.tools import SiteError, is_notebook, run
from bm_widget.lite.welcome import welcome_page
from bm_widget.ui.assets import asset

EXTENSIONS = [PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
NOTEBOOK_APPS = ["lab", "notebooks"]


def build_site(files: list[Path], out: Path, answers: bool) -> None:
    """Build in a temporary folder, so that a failure leaves an earlier site as it was."""
    notebooks = {name: game_notebook(name) for name in GAMES}
    notebooks |= {file.name: for_pupils(file, answers) for file in files if is_notebook(file)}
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        (source / "files").mkdir(parents=True)
        for name, notebook in notebooks.items():
            (source / "files" / name).write_text(json.dumps(notebook), "utf-8")
        for file in files:
            if not is_notebook(file):
                shutil.copyfile(file, source / "files" / file.name)
        _configure(source, assemble_runtime(source / "static" / "pyodide"))
        command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={built}"]
        run("build the site with JupyterLite", command, source)
        (built / "index.html").write_text(welcome_page(notebooks), "utf-8")
        for app in NOTEBOOK_APPS:
            _add_script(built / app / "index.html")
        # GitHub Pages would otherwise leave out files whose names begin with an underscore.
        (built / ".nojekyll").touch()
        _replace(out, built)


def _add_script(page: Path) -> None:
    script = f"<script>{asset('site.js')}</script>"
    page.write_text(page.read_text("utf-8").replace("</body>", f"{script}</body>"), "utf-8")


def _replace(out: Path, built: Path) -> None:
    """Replace only the files that a build makes, so that others, such as `.git`, are kept."""
    out.mkdir(parents=True, exist_ok=True)
    for part in built.iterdir():
        if (out / part.name).is_dir():
            shutil.rmtree(out / part.name)
        shutil.move(part, out / part.name)


def _configure(source: Path, packages: list[str]) -> None:
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    page = {
        "appName": "Battle Masters",
        "exposeAppInBrowser": True,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    build = {
        # Other extensions on this machine may want a server.
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(_find_extension(name)) for name in EXTENSIONS],
        "no_sourcemaps": True,
    }
    for name, content in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }.items():
        (source / name).write_text(json.dumps(content), "utf-8")


def _find_extension(name: str) -> Path:
    for folder in map(Path, jupyter_path("labextensions", name)):
        if (folder / "package.json").exists():
            return folder
    raise SiteError(f"The Jupyter extension {name} is not installed. Install this package again.")
