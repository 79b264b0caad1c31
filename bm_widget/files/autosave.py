"""A file that follows a game, for as long as nothing else has written to it."""

import errno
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
                cause = "Something else has written to the autosave since, so it is left alone"
                raise FileExistsError(errno.EEXIST, cause, str(self._path))
        text = self._text()
        write_atomically(self._path, text)
        self._kept = text.encode()

    def expect(self, text: str) -> None:
        """The game has been saved by hand, perhaps to this very file."""
        if self._path.is_file() and self._path.read_bytes() == text.encode():
            self._kept = text.encode()
