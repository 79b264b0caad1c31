"""What keeps a widget's work: recovery copies, the offer to resume, and Save and Open."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import traitlets

from bm_widget.core import checks
from bm_widget.core.errors import IllegalActionError
from bm_widget.storage import named_saves
from bm_widget.storage.autosave import Autosave
from bm_widget.storage.document import Document
from bm_widget.storage.folders import Folders, folders_for
from bm_widget.storage.recovery import RecoveryCopy, RecoveryWriter, copies_in, copy_to_offer
from bm_widget.storage.writer import PathLike, read_file
from bm_widget.ui.widgets.base import RpcWidget

Reply = dict[str, Any]


class Replaced(NamedTuple):
    """Work that a click has just replaced. It is held here too, in case no copy can be written."""

    title: str
    text: str


class SavingWidget(RpcWidget):
    """A widget that loses nothing made by mouse or keyboard."""

    _files = traitlets.Any({"offer": None, "trouble": "", "kept": False}).tag(sync=True)

    _browser_key: str | None = None
    _origin = ""
    _offer: RecoveryCopy | Replaced | None = None
    _version_opened: object = None  # As the last Open, Resume or New left the document.
    _name_saved = ""
    _unwritten: Document | None = None
    _recovery_trouble = _autosave_trouble = ""

    def _document(self) -> Document | None:
        """What the widget holds now. None once it is closed."""
        raise NotImplementedError

    def _receive(self, command: object, buffers: object) -> None:
        match command:
            case {"type": "hello", "key": str(key)}:
                self._greet(key)
            case _:
                super()._receive(command, buffers)
                self._write_changes()  # After the reply, so that no click waits for the disk.

    def _answer(self, command: Mapping[str, Any]) -> Reply:
        with self._noting_changes():
            return super()._answer(command)

    def set_state(self, sync_data: Any) -> None:
        with self._noting_changes():
            super().set_state(sync_data)
        self._write_changes()

    def _dispatch(self, command: Mapping[str, Any]) -> Reply:
        handler = _HANDLERS.get(str(command.get("type")))
        if not (handler and (document := self._document())):
            return super()._dispatch(command)
        with document.lock:
            try:
                return handler(self, document, command)
            except (OSError, ValueError) as error:
                return {"refusal": str(error)}

    @contextmanager
    def _noting_changes(self) -> Iterator[None]:
        before = self._document()
        yield
        if not (before and (after := self._document())):
            return
        if after.kind is not before.kind:  # An editor has begun or left a game.
            self._offer = None
        elif after.version != before.version:
            self._unwritten = after
            # With no copy on disk, the offer is the only way back to what was replaced.
            is_only_way = self._recovery_trouble and isinstance(self._offer, Replaced)
            if self._needs_copy(after) and not is_only_way:
                self._offer = None
        self._show_files()

    def _needs_copy(self, document: Document) -> bool:
        return not document.is_blank and document.version != self._version_opened

    def _write_changes(self) -> None:
        document, self._unwritten = self._unwritten, None
        if not document:
            return
        with document.lock:
            text = document.text()
            if self._needs_copy(document):
                self._write_copy(document, text)
            if document.autosave:
                self._autosave_trouble = ""
                try:
                    document.autosave.write(text)
                except OSError as error:
                    self._autosave_trouble = f"The autosave failed. {error}"
            self._show_files()

    def _write_copy(self, document: Document, text: str) -> None:
        self._recovery_trouble = ""
        try:
            folders, title = self._folders(), document.title()
            document.recovery.write(folders, document.kind, title, self._origin, text)
        except OSError as error:
            self._recovery_trouble = (
                f"No recovery copy can be kept ({error.strerror or error}). "
                "Save your work before the kernel stops."
            )

    @contextmanager
    def _replacing(self) -> Iterator[None]:
        """Around a change that throws the work away, which is first kept where it can be found."""
        old = self._document()
        assert old
        replaced = self._offer if isinstance(self._offer, Replaced) else None
        if self._needs_copy(old):
            replaced = Replaced(old.title(), old.text())
            self._write_copy(old, replaced.text)
        try:
            yield
        finally:  # A failed autosave raises after the change has been made.
            if (new := self._document()) and new.version != old.version:
                new.recovery.start_another()
                self._offer, self._version_opened, self._name_saved = replaced, new.version, ""

    def _was_just_replaced(self) -> bool:
        document = self._document()
        is_unchanged = document is not None and document.version == self._version_opened
        return is_unchanged and isinstance(self._offer, Replaced)

    def _greet(self, browser_key: str) -> None:
        """Each view says hello as it appears."""
        if not (document := self._document()):
            return
        with document.lock:
            if self._browser_key is None and not document.recovery.path:
                self._browser_key = browser_key
                with suppress(OSError):
                    notebook = os.environ.get("JPY_SESSION_NAME") or os.getcwd()
                    self._origin = f"{notebook} {document.name}"
                    self._offer = copy_to_offer(self._folders().recovery, document, self._origin)
            self._browser_key = self._browser_key or browser_key
            self._show_files()

    def _folders(self) -> Folders:
        return folders_for(self._browser_key)

    def _autosave_replaced(self) -> None:
        self._show_files()

    def _show_files(self) -> None:
        if not (document := self._document()):
            return
        trouble = self._autosave_trouble or self._recovery_trouble
        if autosave := document.autosave:
            autosave.watchers.add(self)
            if autosave.replaced:
                trouble = (
                    f"This has been replaced by a newer run, which now saves to "
                    f"{autosave.path.name}. Changes made here do not go into that file."
                )
        offer: dict[str, Any] | None = None
        if isinstance(self._offer, Replaced):
            offer = {"title": self._offer.title, "replaced": True}
        elif self._offer:
            offer = _listed(self._offer) | {"replaced": False}
        is_due = self._unwritten is not None and self._needs_copy(document)
        kept = bool(document.recovery.path or is_due) and not self._recovery_trouble
        self._files = {"offer": offer, "trouble": trouble, "kept": kept}

    def _list_files(self, document: Document, command: Mapping[str, Any]) -> Reply:
        folders = self._folders()
        copies = [
            _listed(copy)
            for copy in copies_in(folders.recovery)
            if copy.kind == document.kind and copy.path != document.recovery.path
        ]
        return {
            "files": {
                "place": "this site, for this browser"
                if folders.is_visitors
                else "the notebook's folder",
                "name": self._name_saved or named_saves.unused_name(folders, document),
                "saves": [
                    {"key": path.name, "title": path.name, "when": path.stat().st_mtime}
                    for path in named_saves.listed(folders, document)
                ],
                "copies": copies,
            }
        }

    def _save_file(self, document: Document, command: Mapping[str, Any]) -> Reply:
        path = named_saves.path_to_save(self._folders(), document, command.get("name"))
        if path.exists() and path.name not in (self._name_saved, command.get("replace")):
            return {"exists": path.name}
        document.save(path)
        self._name_saved = path.name
        return {"saved": path.name}

    def _open_file(self, document: Document, command: Mapping[str, Any]) -> Reply:
        path = named_saves.path_to_open(self._folders(), document, command.get("name"))
        self._open(document, read_file(path), path.name)
        return {}

    def _open_copy(self, document: Document, command: Mapping[str, Any]) -> Reply:
        name = checks.text(command.get("name"), "the copy")
        for copy in copies_in(self._folders().recovery):
            if copy.path.name == name:
                self._open(document, read_file(copy.path), "That copy")
                return {}
        raise IllegalActionError("no_copy", "That copy is no longer kept.")

    def _accept_offer(self, document: Document, command: Mapping[str, Any]) -> Reply:
        if isinstance(offer := self._offer, Replaced):
            self._open(document, offer.text.encode(), "The replaced work")
        elif offer:
            self._open(document, read_file(offer.path), "That copy")
        if self._offer is offer:
            self._offer = None
        return {}

    def _decline_offer(self, document: Document, command: Mapping[str, Any]) -> Reply:
        offer, self._offer = self._offer, None
        if isinstance(offer, RecoveryCopy):
            with suppress(OSError):
                offer.decline()
        return {}

    def _open(self, document: Document, content: bytes, source: str) -> None:
        with self._replacing():
            document.open(content, source)


class StandaloneWidget(SavingWidget):
    """One that holds its work itself, as an editor and a lab do. A board's is held by its game."""

    _autosave: Autosave | None = None
    _last_file: int | None = None  # The hash of the file that it was loaded from.

    @cached_property
    def _recovery(self) -> RecoveryWriter:
        return RecoveryWriter()

    def _own_document(self) -> Document:
        raise NotImplementedError

    def close(self) -> None:
        self._autosave = None
        super().close()

    def _load(self, path: Path) -> bytes:
        try:
            self._own_document().open(content := read_file(path), str(path))
        except Exception:
            self.close()
            raise
        self._last_file = hash(content)
        return content

    def _start_autosave(self, autosave: PathLike) -> None:
        path = Path(autosave).expanduser()
        if path.exists():
            self._autosave = Autosave(path, self._load(path))
            title = self._own_document().title()
            print(f"Resumed from {autosave}: {title}. To start afresh, use another file.")
        else:
            self._autosave = Autosave(path, None)
            self._write_autosave()

    def _write_autosave(self) -> None:
        """After a call. A change made by hand is written after its reply."""
        if self._autosave:
            with (document := self._own_document()).lock:
                self._autosave.write(document.text())


_HANDLERS = {
    "list files": SavingWidget._list_files,
    "save file": SavingWidget._save_file,
    "open file": SavingWidget._open_file,
    "open copy": SavingWidget._open_copy,
    "accept offer": SavingWidget._accept_offer,
    "decline offer": SavingWidget._decline_offer,
}


def _listed(copy: RecoveryCopy) -> dict[str, Any]:
    return {"key": copy.path.name, "title": copy.title, "when": copy.when.timestamp()}
