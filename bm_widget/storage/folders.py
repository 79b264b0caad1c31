"""Where a widget keeps files: the user's own folders, or on a shared page one for each visitor."""

import hashlib
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

MAX_VISITORS = 200

_KEY_OF_THIS_PROCESS = os.urandom(16)  # Used until a browser has sent its own key.


class Folders(NamedTuple):
    recovery: Path
    saves: Path  # For the Save and Open buttons.
    for_visitor: bool

    def create(self) -> None:
        """Make the folders, private to the user. Past the limit, the oldest visitors' go."""
        root = state_folder()
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self.for_visitor and not self.saves.exists():
            others = sorted(root.glob("visitors/*/recovery"), key=os.path.getmtime, reverse=True)
            for unused in others[MAX_VISITORS - 1 :]:
                shutil.rmtree(unused.parent, ignore_errors=True)
            for folder in (root / "visitors", self.saves.parent, self.saves):
                folder.mkdir(mode=0o700, exist_ok=True)
        self.recovery.mkdir(mode=0o700, exist_ok=True)


def folders_for(browser_key: str | None) -> Folders:
    """`browser_key` is a random text that the browser keeps. It identifies a visitor."""
    if not is_shared_page():
        return Folders(state_folder() / "recovery", Path.cwd(), for_visitor=False)
    secret = browser_key.encode(errors="replace") if browser_key else _KEY_OF_THIS_PROCESS
    home = state_folder() / "visitors" / hashlib.sha256(secret).hexdigest()[:32]
    return Folders(home / "recovery", home / "saves", for_visitor=True)


def recovery_folders() -> list[Path]:
    return [state_folder() / "recovery", *state_folder().glob("visitors/*/recovery")]


def state_folder() -> Path:
    if sys.platform == "emscripten":
        return Path("/drive/.bm-widget")  # In JupyterLite, nothing else outlives the kernel.
    import platformdirs

    return platformdirs.user_state_path("bm-widget", appauthor=False)


def is_shared_page() -> bool:
    """Whether the person at the widget may be a stranger. An unknown host counts as shared."""
    if any(name.startswith("VOILA_") for name in os.environ):
        return True
    if (marimo := sys.modules.get("marimo")) and marimo.running_in_notebook():
        return bool(marimo.app_meta().mode != "edit")
    if kernel := sys.modules.get("ipykernel.kernelapp"):
        return not kernel.IPKernelApp.initialized()
    return sys.platform != "emscripten"
