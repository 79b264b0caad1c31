"""The example notebooks as git has them, since playing one in JupyterLab saves over it."""

import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest

FOLDER = Path(__file__).parent.parent / "examples"
NAMES = ["play", "campaign", "modules", "design"]
EXAMPLES = [*(FOLDER / f"{name}.ipynb" for name in NAMES), *sorted(FOLDER.glob("lesson-*.ipynb"))]


def committed(path):
    """What is staged, so that a change can be tested before it is committed."""
    if not (shutil.which("git") and (FOLDER.parent / ".git").exists()):
        pytest.skip("Outside a git checkout, the examples may have been run and saved.")
    text = subprocess.check_output(["git", "show", f":./{path.name}"], cwd=FOLDER, encoding="utf-8")
    return nbformat.reads(text, 4)
