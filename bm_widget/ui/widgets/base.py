"""What the board, the editor and the dice lab share. A browser's command arrives in `_receive`."""

import sys
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from bm_widget.storage.autosave import Autosave
from bm_widget.storage.document import Document
from bm_widget.storage.recovery import RecoveryWriter
from bm_widget.storage.writer import PathLike, read_file
from bm_widget.ui.protocol.dispatch import Dispatcher, Message, reply_to_error
from bm_widget.ui.protocol.replies import Reply
from bm_widget.ui.saver import FILE_COMMANDS, Saver

# In JupyterLite, values reach the browser with no JSON between. Pyodide turns None into
# `undefined`, which is dropped with its key, and turns `null` into an object of its own.
_NULL: Any = None
if sys.platform == "emscripten":
    from pyodide import ffi

    _NULL = getattr(ffi, "jsnull", None)  # Before Pyodide 0.28 there is none.


class LiveWidget(anywidget.AnyWidget):
    def _is_live(self) -> bool:
        """marimo closes the comm, but not the widget, when the cell that made it runs again."""
        return self.comm is not None and not getattr(self.comm, "_closed", False)


class CommandWidget(LiveWidget):
    """A widget that replies to each command from the browser, and then saves what it changed."""

    _files = traitlets.Any({"offer": None, "warning": "", "kept": False}).tag(sync=True)
    # marimo re-runs the cells that read a widget only when the browser changes one of its traits.
    # So when a command has changed something, the reply asks the browser to change this one.
    _nudge = traitlets.Unicode().tag(sync=True)

    _side: str | None = None  # The only side that this widget may play.

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._own_layout = self.layout
        self.on_msg(type(self)._receive)

    def _document(self) -> Document:
        """The work that the widget holds now."""
        raise NotImplementedError

    def _register_commands(self, dispatcher: Dispatcher) -> None:
        """Register the tables of the commands that the widget takes now."""
        raise NotImplementedError

    @cached_property
    def _saver(self) -> Saver:
        return Saver(self._document, may_resume=self._side is None)

    def _receive(self, message: object, buffers: object) -> None:
        if not isinstance(message, dict) or self.comm is None:
            return
        has_readers = getattr(self.comm, "ui_element_id", None)  # Set by `mo.ui.anywidget`.
        before = self.get_state() if has_readers else None
        with self._saver.noting_changes():
            try:
                reply = self._dispatch(_replaced(message, _NULL, None))
            except Exception as error:  # Raised in a message handler, it would show nowhere.
                reply = reply_to_error(error)
        self._show_files()
        if has_readers and self.get_state() != before:
            reply["nudge"] = True
        if message.get("type") != "hello":  # The browser waits for no reply to that.
            self._send_json({"id": str(message.get("id")), **reply})
        self._saver.write_changes()  # After the reply, so that no click waits for the disk.
        self._show_files()

    def _send_json(self, content: Mapping[str, object]) -> None:
        self.send(_replaced(content, None, _NULL))

    def _dispatch(self, message: Message) -> Reply:
        dispatcher = Dispatcher(self._side)
        dispatcher.register(FILE_COMMANDS, self._saver)
        with self._document().lock:
            self._register_commands(dispatcher)
            return dispatcher.dispatch(message)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        return _replaced(super().get_state(key, drop_defaults), None, _NULL)

    def set_state(self, sync_data: Any) -> None:
        # A guest's command may be setting traits on the server's thread.
        with self._document().lock, self._saver.noting_changes():
            super().set_state(_replaced(sync_data, _NULL, None))
        self._saver.write_changes()
        self._show_files()

    def _show_files(self) -> None:
        if autosave := self._document().autosave:
            autosave.watchers.add(self)
        self._files = self._saver.status()

    def _autosave_replaced(self) -> None:
        if self.comm is not None:
            self._show_files()

    def close(self) -> None:
        super().close()
        # The layout is a widget too, which ipywidgets would keep for good, here and in the browser.
        if layout := getattr(self, "_own_layout", None):
            layout.close()


class StandaloneWidget(CommandWidget):
    """A widget that holds its own work, as an editor and a lab do. A board's is in its game."""

    _autosave: Autosave | None = None
    _last_file: int | None = None  # The hash of the file that it was loaded from.

    @cached_property
    def _recovery(self) -> RecoveryWriter:
        return RecoveryWriter()

    def close(self) -> None:
        self._autosave = None
        super().close()

    def _load(self, path: Path) -> bytes:
        try:
            self._document().open(content := read_file(path), str(path))
        except Exception:
            self.close()
            raise
        self._last_file = hash(content)
        return content

    def _start_autosave(self, autosave: PathLike) -> None:
        path = Path(autosave).expanduser()
        if path.exists():
            self._autosave = Autosave(path, self._load(path))
            title = self._document().title()
            print(f"Resumed from {autosave}: {title}. To start afresh, use another file.")
        else:
            self._autosave = Autosave(path, None)
            self._write_autosave()

    def _write_autosave(self) -> None:
        """For a change made in Python. One made in the browser is written by the `Saver`."""
        if self._autosave:
            with (document := self._document()).lock:
                self._autosave.write(document.text())


def _replaced(value: Any, old: object, new: object) -> Any:
    """A JSON value with `new` wherever it held `old`."""
    if old is new:
        return value
    if isinstance(value, dict):
        return {key: _replaced(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_replaced(item, old, new) for item in value]
    return new if value is old else value
