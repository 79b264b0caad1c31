"""The files of the Save and Open buttons. A name typed in a browser never leaves their folder."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from bm_widget.core import checks
from bm_widget.storage.document import Document
from bm_widget.storage.folders import Folders
from bm_widget.storage.kinds import Kind, kind_of

MAX_NAME = 100
MAX_VISITORS_SAVES = 50
_BYTES_READ = 100_000  # Enough to tell a file's kind.
_FORBIDDEN = re.compile(r'^\.|[/\\:*?"<>|\x00-\x1f]')


def listed(folders: Folders, document: Document) -> list[Path]:
    """The files that the document can open, newest first."""
    kinds = [document.kind, Kind.SCENARIO] if document.has_scenario else [document.kind]
    times = {}
    for path in folders.saves.glob("*"):
        with suppress(OSError):
            if path.suffix.lower() in _suffixes(document) and path.is_file():
                with path.open("rb") as file:
                    if kind_of(file.read(_BYTES_READ)) in kinds:
                        times[path] = path.stat().st_mtime
    return sorted(times, key=times.__getitem__, reverse=True)


def path_to_open(folders: Folders, document: Document, name: object) -> Path:
    for path in listed(folders, document):
        if path.name == name:
            return path
    raise ValueError(f"There is no longer a file called {name!r:.100}.")


def path_to_save(folders: Folders, document: Document, typed: object) -> Path:
    name = checks.text(typed, "the name").strip()
    if not name:
        raise ValueError("Type a name for the file.")
    if len(name) > MAX_NAME or _FORBIDDEN.search(name):
        raise ValueError(
            f"A name has at most {MAX_NAME} characters, does not begin with a dot, "
            'and has none of / \\ : * ? " < > |'
        )
    if not name.lower().endswith(_suffixes(document)):
        name += _usual_suffix(document)
    path = folders.saves / name
    if folders.for_visitor:
        folders.create()
        if not path.exists() and len([*folders.saves.iterdir()]) >= MAX_VISITORS_SAVES:
            raise ValueError(
                f"This site keeps {MAX_VISITORS_SAVES} files for you. Use the name of an old one."
            )
    return path


def unused_name(folders: Folders, document: Document) -> str:
    stem = "-".join(re.findall(r"\w+", document.name.lower()))[:60] or document.kind
    suffix = _usual_suffix(document)
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(name for name in names if not (folders.saves / name).exists())


def _suffixes(document: Document) -> tuple[str, ...]:
    return (".json", ".toml") if document.has_scenario else (".json",)


def _usual_suffix(document: Document) -> str:
    return ".toml" if document.has_scenario and document.has_scenario() else ".json"
