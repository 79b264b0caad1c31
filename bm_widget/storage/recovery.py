"""Recovery copies: ordinary saves, written automatically after each change made in a widget.

Each has a small `.info` file beside it, so that listing them reads no save.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from bm_widget.storage.document import Document
from bm_widget.storage.folders import Folders, recovery_folders
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import replace_file

MAX_COPIES = 50  # Of each kind, in a folder.

_WRITTEN_HERE: set[Path] = set()


@dataclass(frozen=True)
class RecoveryCopy:
    """`bm.load` opens it. Its `kind` is "game", "campaign", "draft" or "lab"."""

    path: Path
    kind: str
    when: datetime
    title: str
    origin: str = field(repr=False)  # The notebook and the scenario that its widget began with.
    declined: bool = field(repr=False)  # Whether an offer to resume it has been turned down.

    def __fspath__(self) -> str:
        return str(self.path)

    def decline(self) -> None:
        _write_info(self.path, self.kind, self.title, self.origin, declined=True)


def recent() -> list[RecoveryCopy]:
    """The recovery copies of boards, editors and dice labs, newest first."""
    return _newest_first([copy for folder in recovery_folders() for copy in copies_in(folder)])


def copies_in(folder: Path) -> list[RecoveryCopy]:
    copies = []
    for path in folder.glob("*.json"):
        with suppress(OSError, ValueError, TypeError):  # Another kernel may just have removed it.
            when = datetime.fromtimestamp(path.stat().st_mtime)
            copies.append(RecoveryCopy(path, when=when, **json.loads(_info(path).read_bytes())))
    return _newest_first(copies)


def copy_to_offer(folder: Path, document: Document, origin: str) -> RecoveryCopy | None:
    """The newest copy from the same cell; or failing that, the newest from an earlier kernel."""
    copies = [copy for copy in copies_in(folder) if copy.kind == document.kind]
    earlier = [copy for copy in copies if copy.path not in _WRITTEN_HERE]
    copy = next(iter([copy for copy in copies if copy.origin == origin] or earlier), None)
    if not copy or copy.declined:
        return None
    is_resumed = copy.path.read_bytes() == document.text().encode()  # By an autosave, say.
    return None if is_resumed else copy


class RecoveryWriter:
    """Keeps the copy of one game, draft or tally. No two share a file, even in two kernels."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._title = self._origin = ""

    def write(self, folders: Folders, kind: Kind, title: str, origin: str, text: str) -> None:
        if not (self.path and self.path.exists()):
            folders.create()
            _remove_oldest(folders.recovery, kind)
            self.path = folders.recovery / f"{kind}-{os.urandom(8).hex()}.json"
            self._title = ""
            _WRITTEN_HERE.add(self.path)
        self._origin = origin or self._origin  # Only a game's first board knows it.
        if title != self._title:
            _write_info(self.path, kind, title, self._origin, declined=False)
            self._title = title
        replace_file(self.path, text.encode(), private=True)

    def start_another(self) -> None:
        """Leave the copy as it is, and write the next change to a new one."""
        self.path = None


def _remove_oldest(folder: Path, kind: Kind) -> None:
    for copy in [copy for copy in copies_in(folder) if copy.kind == kind][MAX_COPIES - 1 :]:
        copy.path.unlink(missing_ok=True)
        _info(copy.path).unlink(missing_ok=True)


def _write_info(path: Path, kind: str, title: str, origin: str, declined: bool) -> None:
    info = {"kind": kind, "title": title, "origin": origin, "declined": declined}
    replace_file(_info(path), json.dumps(info).encode(), private=True)


def _info(path: Path) -> Path:
    return path.with_suffix(".info")


def _newest_first(copies: list[RecoveryCopy]) -> list[RecoveryCopy]:
    return sorted(copies, key=lambda copy: copy.when, reverse=True)
