"""The example notebooks that ship with the package."""

import os
from pathlib import Path

from bm_widget.core.package_data import DATA
from bm_widget.storage.writer import replace_file

_IN_A_WHEEL = DATA / "examples"  # hatch_build.py puts them here.
_IN_A_CLONE = DATA.parent.parent / "examples"


def example_notebooks(pattern: str = "*") -> list[Path]:
    folder = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CLONE
    if found := sorted(folder.glob(f"{pattern}.ipynb")):
        return found
    raise FileNotFoundError(f"The examples are missing from {folder}. Install this package again.")


def copy_examples(folder: Path) -> tuple[list[str], list[str]]:
    """Gives the names of those copied, and of those left out because the name was taken."""
    examples = example_notebooks()
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Give the name of a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    copied, taken = [], []
    for example in examples:
        if os.path.lexists(folder / example.name):
            taken.append(example.name)
        else:
            replace_file(folder / example.name, example.read_bytes())
            copied.append(example.name)
    return copied, taken
