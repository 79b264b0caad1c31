"""Autosave: a file that is rewritten after each change to a game, an editor or a dice lab.

If several of those in one kernel name the same file, only the newest may write to it.
"""

from pathlib import Path
from typing import Protocol
from weakref import WeakSet, WeakValueDictionary

from bm_widget.core.errors import OverwriteError
from bm_widget.storage.kinds import Kind
from bm_widget.storage.writer import PathLike, read_existing, real_path, replace_file, require_kind

_OWNERS: "WeakValueDictionary[Path, Autosave]" = WeakValueDictionary()


class Watcher(Protocol):
    """A widget that tells its user when the autosave stops."""

    def _autosave_replaced(self) -> None: ...


class Autosave:
    """`content` is what the file held when the work was resumed from it, or None if it is new."""

    def __init__(self, path: Path, content: bytes | None) -> None:
        self.path = path.absolute()
        self.replaced = False  # Whether something newer in this kernel has taken the file over.
        self.watchers = WeakSet[Watcher]()
        self._own_contents = [content]
        if older := _OWNERS.get(real_path(path)):
            older.release()
        _OWNERS[real_path(path)] = self

    def write(self, text: str) -> None:
        if self.replaced:
            raise OverwriteError(
                f"This has been replaced by a newer run, which now saves to {self.path}. "
                "Go on with that one, or save this to another file."
            )
        found, content = read_existing(self.path), text.encode()
        if found is not None and found not in self._own_contents:
            raise OverwriteError(
                f"Something else has written to {self.path} since this did, so it is left alone. "
                "Run the cell again to go on from the file, or save this to another."
            )
        if found == content:
            return
        # Both count as ours until the write is known to be over, since it may be interrupted.
        self._own_contents = [found, content]
        replace_file(self.path, content)
        self._own_contents = [content]

    def release(self) -> None:
        """Stop writing to the file, since something else now does."""
        self.replaced = True
        _OWNERS.pop(real_path(self.path), None)
        for watcher in [*self.watchers]:
            watcher._autosave_replaced()


def save_file(
    path: PathLike, text: str, kind: Kind, own: Autosave | None, last_seen: int | None = None
) -> None:
    """Save when the user asks. `own` is the autosave of the game, editor or lab being saved.

    The autosave of another is overwritten only if its hash is `last_seen`, which is that of the
    file that this one last read or wrote.
    """
    found = read_existing(path)
    require_kind(path, found, kind)
    if own and real_path(path) == real_path(own.path):
        own.write(text)
        return
    owner = _OWNERS.get(real_path(path))
    if owner and found and hash(found) != last_seen:
        raise OverwriteError(
            f"{path} is a newer autosave, of something that is still open, so it is not replaced. "
            "Use another name."
        )
    replace_file(path, text.encode())
    if owner:
        owner.release()
