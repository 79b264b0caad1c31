"""Keeps a widget's work: recovery copies, the offer to resume one, and Save and Open."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bm_widget.core.errors import IllegalActionError
from bm_widget.storage import named_saves
from bm_widget.storage.document import Document
from bm_widget.storage.folders import Folders, folders_for
from bm_widget.storage.recovery import RecoveryCopy, copies_in, copy_to_offer
from bm_widget.storage.writer import read_file
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import CommandTable, Handler, Senders
from bm_widget.ui.protocol.file_scenes import FileStatus, ResumeOffer, StoredFile
from bm_widget.ui.protocol.replies import Reply


class Replaced(NamedTuple):
    """Work that a click has just replaced. It is kept in memory, in case no copy can be written."""

    title: str
    text: str


class Saver:
    """Makes sure that nothing made by mouse or keyboard is lost.

    `document` returns the work as it stands. With `may_resume`, the last session's is offered.
    """

    def __init__(self, document: Callable[[], Document], may_resume: bool) -> None:
        self._document = document
        self._may_resume = may_resume
        self._browser_key: str | None = None
        self._origin = ""  # The notebook and scenario, by which a later session finds its copy.
        self._offer: RecoveryCopy | Replaced | None = None
        self._version_opened: object = None  # As the last Open, Resume or New left the document.
        self._name_saved = ""
        self._unwritten: Document | None = None
        self._recovery_warning = self._autosave_warning = ""

    def status(self) -> FileStatus:
        document = self._document()
        warning = self._autosave_warning or self._recovery_warning
        if (autosave := document.autosave) and autosave.replaced:
            warning = (
                f"This has been replaced by a newer run, which now saves to "
                f"{autosave.path.name}. Changes made here do not go into that file."
            )
        offer: ResumeOffer | None = None
        if isinstance(self._offer, Replaced):
            offer = {"title": self._offer.title, "replaced": True}
        elif self._offer:
            offer = {
                "title": self._offer.title,
                "when": self._offer.when.timestamp(),
                "replaced": False,
            }
        is_due = self._unwritten is not None and self._needs_copy(document)
        has_copy = bool(document.recovery.path or is_due) and not self._recovery_warning
        return {"offer": offer, "warning": warning, "kept": has_copy and self._may_resume}

    @contextmanager
    def noting_changes(self) -> Iterator[None]:
        """Wraps whatever the browser asks for. `write_changes` then stores any change."""
        before = self._document()
        yield
        after = self._document()
        if after.kind is not before.kind:  # An editor has begun or left a game.
            self._offer = None
        elif after.version != before.version:
            self._unwritten = after
            # With no copy on disk, the offer is the only way back to what was replaced.
            is_only_way = self._recovery_warning and isinstance(self._offer, Replaced)
            if self._needs_copy(after) and not is_only_way:
                self._offer = None

    def write_changes(self) -> None:
        document, self._unwritten = self._unwritten, None
        if not document:
            return
        with document.lock:
            text = document.text()
            if self._needs_copy(document):
                self._write_copy(document, text)
            if document.autosave:
                self._autosave_warning = ""
                try:
                    document.autosave.write(text)
                except OSError as error:
                    self._autosave_warning = f"The autosave failed. {error}"

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """Wraps a change that discards the work. It is copied first, and then offered back."""
        old = self._document()
        replaced = self._offer if isinstance(self._offer, Replaced) else None
        if self._needs_copy(old):
            replaced = Replaced(old.title(), old.text())
            self._write_copy(old, replaced.text)
        try:
            yield
        finally:  # A failed autosave raises after the change has been made.
            if (new := self._document()).version != old.version:
                new.recovery.start_another()
                self._offer, self._version_opened, self._name_saved = replaced, new.version, ""

    def has_just_replaced(self) -> bool:
        is_unchanged = self._document().version == self._version_opened
        return is_unchanged and isinstance(self._offer, Replaced)

    def _needs_copy(self, document: Document) -> bool:
        return not document.is_blank and document.version != self._version_opened

    def _write_copy(self, document: Document, text: str) -> None:
        self._recovery_warning = ""
        try:
            folders, title = self.folders(), document.title()
            document.recovery.write(folders, document.kind, title, self._origin, text)
        except OSError as error:
            self._recovery_warning = (
                f"No recovery copy can be kept ({error.strerror or error}). "
                "Save your work before the kernel stops."
            )

    def folders(self) -> Folders:
        return folders_for(self._browser_key)

    def _open(self, content: bytes, source: str) -> None:
        with self.replacing():
            self._document().open(content, source)

    # The handlers

    def hello(self, command: commands.HelloCommand) -> None:
        if self._browser_key is not None:
            return
        self._browser_key, document = command["key"], self._document()
        if not document.recovery.path:
            with suppress(OSError):
                notebook = os.environ.get("JPY_SESSION_NAME") or os.getcwd()
                self._origin = f"{notebook} {document.name}"
                if self._may_resume:
                    self._offer = copy_to_offer(self.folders().recovery, document, self._origin)

    def list_files(self, command: object) -> Reply:
        folders, document = self.folders(), self._document()
        place = "this site, for this browser" if folders.for_visitor else "the notebook's folder"
        return {
            "files": {
                "place": place,
                "name": self._name_saved or named_saves.unused_name(folders, document),
                "saves": [
                    {"key": path.name, "title": path.name, "when": path.stat().st_mtime}
                    for path in named_saves.listed(folders, document)
                ],
                "copies": [
                    _listed(copy)
                    for copy in copies_in(folders.recovery)
                    if copy.kind == document.kind and copy.path != document.recovery.path
                ],
            }
        }

    def save_file(self, command: commands.SaveCommand) -> Reply:
        document = self._document()
        path = named_saves.path_to_save(self.folders(), document, command["name"])
        if path.exists() and path.name not in (self._name_saved, command.get("replace")):
            return {"exists": path.name}
        document.save(path)
        self._name_saved = path.name
        return {"saved": path.name}

    def open_file(self, command: commands.OpenCommand) -> None:
        path = named_saves.path_to_open(self.folders(), self._document(), command["name"])
        self._open(read_file(path), path.name)

    def open_copy(self, command: commands.OpenCommand) -> None:
        copies = {copy.path.name: copy.path for copy in copies_in(self.folders().recovery)}
        if command["name"] not in copies:
            raise IllegalActionError("no_copy", "That copy is no longer kept.")
        self._open(read_file(copies[command["name"]]), "That copy")

    def accept_offer(self, command: object) -> None:
        if isinstance(offer := self._offer, Replaced):
            self._open(offer.text.encode(), "The replaced work")
        elif offer:
            self._open(read_file(offer.path), "That copy")
        if self._offer is offer:
            self._offer = None

    def decline_offer(self, command: object) -> None:
        offer, self._offer = self._offer, None
        if isinstance(offer, RecoveryCopy):
            with suppress(OSError):
                offer.decline()


def _listed(copy: RecoveryCopy) -> StoredFile:
    return {"key": copy.path.name, "title": copy.title, "when": copy.when.timestamp()}


# A file holds both sides' secrets, and opening one replaces the game for both.
FILE_COMMANDS = CommandTable[Saver](
    {
        "hello": Handler(commands.HelloCommand, Saver.hello, Senders.ANYONE),
        "list files": Handler(commands.PlainFileCommand, Saver.list_files, Senders.NO_SIDE),
        "save file": Handler(commands.SaveCommand, Saver.save_file, Senders.NO_SIDE),
        "open file": Handler(commands.OpenCommand, Saver.open_file, Senders.NO_SIDE),
        "open copy": Handler(commands.OpenCommand, Saver.open_copy, Senders.NO_SIDE),
        "accept offer": Handler(commands.PlainFileCommand, Saver.accept_offer, Senders.NO_SIDE),
        "decline offer": Handler(commands.PlainFileCommand, Saver.decline_offer, Senders.NO_SIDE),
    },
    refusals=(OSError, ValueError),
)
