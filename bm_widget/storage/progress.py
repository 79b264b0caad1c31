"""How far a learner has got in a tutorial or a set of puzzles, kept beside the recovery copies."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bm_widget.storage.folders import Folders
from bm_widget.storage.writer import read_file, replace_file

_HEADER = {"format": "bm-widget progress", "version": 1}


class ProgressFile:
    """JSON values by key. With no `folders`, or if the disk fails, they are kept in memory."""

    def __init__(self, name: str, folders: Folders | None = None) -> None:
        self.folders = folders
        self.warning = ""
        self._file_name = f"{name}.progress"
        self._unwritten: dict[str, Any] = {}

    def read(self) -> dict[str, Any]:
        """A file that is missing or damaged holds nothing."""
        if self.folders:
            with suppress(OSError, ValueError, TypeError, KeyError):
                stored = json.loads(read_file(self.folders.recovery / self._file_name))
                return {**stored["entries"], **self._unwritten}
        return dict(self._unwritten)

    def update(self, entries: Mapping[str, Any]) -> None:
        """Other keys stay as they are in the file, which another board may also be writing."""
        self._unwritten |= entries
        if not self.folders:
            return
        try:
            self.folders.create()
            text = json.dumps({**_HEADER, "entries": self.read()})
            replace_file(self.folders.recovery / self._file_name, text.encode(), private=True)
        except OSError as error:
            cause = error.strerror or error
            self.warning = f"Your progress will be lost when the kernel stops ({cause})."
        else:
            self._unwritten, self.warning = {}, ""
