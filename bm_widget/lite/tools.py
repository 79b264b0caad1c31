"""What the command and the builder share. It needs none of the `lite` extra."""

import subprocess
from pathlib import Path


class SiteError(Exception):
    """The site cannot be built, for a reason that the user can fix."""


def is_notebook(file: Path) -> bool:
    return file.suffix.lower() == ".ipynb"


def run(purpose: str, command: list[str], folder: Path) -> None:
    """Run a program in `folder`. Its output is shown only if it fails."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise SiteError(f"Could not {purpose}:\n{done.stdout.strip()}")
