"""The command that builds a site."""

import argparse
import json
import sys
from collections import Counter
from glob import glob
from pathlib import Path

from bm_widget.lite.tools import SiteError, is_notebook
from bm_widget.storage.examples import example_notebooks


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bm_widget.lite",
        description="Build a JupyterLite site, where notebooks run in a browser with no install.",
    )
    parser.add_argument(
        "files",
        nargs="*",
        help="the notebooks, and any files that they read (default: the example lessons)",
    )
    parser.add_argument(
        "--answers", action="store_true", help="keep the answers and the notes for the teacher"
    )
    parser.add_argument("--out", type=Path, default="site", help="the folder (default: site)")
    given = parser.parse_args(arguments)
    try:
        files = _find_files(given.files) or example_notebooks("lesson-*")
        _check_destination(given.out, files)
        _build(files, given.out, given.answers)
    except (SiteError, OSError) as error:
        sys.exit(str(error))
    answers = "included" if given.answers else "left out. To include them, add --answers"
    print(
        f"Built {given.out}, with {', '.join(file.name for file in files)}.\n"
        f"Cells marked as answers or as notes for the teacher are {answers}.\n"
        "Put the folder on any web host, or try it at http://localhost:8000 with:\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{given.out}"'
    )


def _find_files(patterns: list[str]) -> list[Path]:
    files: list[Path] = []
    for pattern in patterns:
        # A Windows shell leaves a pattern as it was typed.
        found = [pattern] if Path(pattern).exists() else sorted(glob(pattern))
        if not found:
            raise SiteError(f"No file matches {pattern}.")
        files += [Path(name).absolute() for name in found]
    files = [*dict.fromkeys(files)]
    names = Counter(file.name for file in files)
    for file in files:
        if not file.is_file():
            raise SiteError(f"{file} is a folder. Name the files in it, as in {file / '*.ipynb'}.")
        if names[file.name] > 1:
            raise SiteError(f"Two files are called {file.name}, and the site has one folder.")
        if file.name.startswith("."):
            raise SiteError(f"JupyterLite would hide {file.name}, as its name begins with a dot.")
        if is_notebook(file) and not _holds_notebook(file):
            raise SiteError(f"{file} is not a Jupyter notebook.")
    return files


def _holds_notebook(file: Path) -> bool:
    try:
        content = json.loads(file.read_bytes())
    except ValueError:
        return False
    match content:
        case {"cells": list(cells), "metadata": dict(), "nbformat": 4}:
            keys = {"cell_type", "metadata", "source"}
            return all(isinstance(cell, dict) and keys <= cell.keys() for cell in cells)
    return False


def _check_destination(out: Path, files: list[Path]) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise SiteError(f"{out} is a file. Give --out a folder.")
    is_site = any(out.glob("static/pyodide/bm_widget-*.whl"))
    if not is_site and any(not part.name.startswith(".") for part in out.iterdir()):
        raise SiteError(f"{out} holds other files. Give --out a new folder, or an earlier site.")
    for file in files:
        if file.resolve().is_relative_to(out.resolve()):
            raise SiteError(f"{file} is inside the site, which is rebuilt. Keep it somewhere else.")


def _build(files: list[Path], out: Path, answers: bool) -> None:
    try:
        from bm_widget.lite.site import build_site
    except ModuleNotFoundError as error:
        raise SiteError(
            f"Building a site needs {str(error.name).partition('.')[0]}. "
            'Install the package with its "lite" extra. In a clone: pip install ".[lite]"'
        ) from None
    print("Fetching Pyodide and the packages, and building the site...", flush=True)
    build_site(files, out, answers)


if __name__ == "__main__":
    main()
