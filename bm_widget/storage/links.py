"""The links that are open, kept privately so that a resumed game can have its old ones back.

A save holds no token, and nothing else that names a link. So a link is found by its game's history.
"""

import json
import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bm_widget.storage.folders import state_folder
from bm_widget.storage.writer import replace_file

MAX_RECORDS = 200


class LinkRecord(NamedTuple):
    token: str
    port: int
    side: str | None
    autosave: str  # The game's file, if it has one.
    history: list[str]  # From `digests`.

    def write(self) -> None:
        if not (path := _path(self.token)).exists():
            state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            for oldest in _newest_first()[MAX_RECORDS - 1 :]:
                oldest.unlink(missing_ok=True)
        replace_file(path, json.dumps(self._asdict()).encode(), private=True)


def digests(history: Sequence[object]) -> list[str]:
    return [_digest(json.dumps(part, default=str)) for part in history]


def recall(wanted: LinkRecord, in_use: Collection[str]) -> LinkRecord | None:
    """The link of that side in an earlier or later state of that game.

    Games with the same seed may start alike. The one with the same autosave is then preferred, then
    the one that has most in common, and then the newest. Work with another autosave, or with
    nothing in common, is other work, and its guests must not be let in.
    """

    def likeness(record: LinkRecord) -> tuple[bool, int]:
        pairs = [*zip(record.history, wanted.history, strict=False)]
        same_file = bool(wanted.autosave) and record.autosave == wanted.autosave
        other_file = bool(wanted.autosave and record.autosave) and not same_file
        if other_file or any(a != b for a, b in pairs):
            return False, 0
        return same_file, len(pairs)

    records = []
    for path in _newest_first():
        with suppress(OSError, ValueError, TypeError):
            record = LinkRecord(**json.loads(path.read_bytes()))
            if any(likeness(record)) and record.side == wanted.side and record.token not in in_use:
                records.append(record)
    return max(records, key=likeness, default=None)


def forget(token: str) -> None:
    _path(token).unlink(missing_ok=True)


def _newest_first() -> list[Path]:
    with suppress(OSError):  # Another kernel may just have removed one.
        return sorted((state_folder() / "links").glob("*.json"), key=os.path.getmtime, reverse=True)
    return []


def _path(token: str) -> Path:
    return state_folder() / "links" / f"{_digest(token)}.json"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
