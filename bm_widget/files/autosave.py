"""A file that follows a game, for as long as nothing else has written to it."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bm_widget.files.atomic import write_atomically


class Autosave:
    def __init__(self, path: Path, content: bytes | None, text: Callable[[], str]) -> None:
        self._path = path
        self._text = text
        self._kept = content  # What the file was last known to hold.

    def write(self) -> None:
        """A game left over from an earlier run of a cell must not wipe out the newer one."""
        with suppress(FileNotFoundError):
            if self._path.read_bytes() != self._kept:
                raise FileExistsError(
                    f"Something else has written to {self._path} since this game did, so it is "
                    "left alone. Run the cell again to go on from the file."
                )
        text = self._text()
        write_atomically(self._path, text)
        self._kept = text.encode()

    def is_at(self, path: Path) -> bool:
        return os.path.realpath(path) == os.path.realpath(self._path)

    def expect(self, text: str) -> None:
        """The game has been saved to this very file by hand."""
        self._kept = text.encode()
