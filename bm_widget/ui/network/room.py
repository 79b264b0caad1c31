"""`Room`: the guests of one game or lab, what they are sent, and the commands that they send.

It knows nothing of sockets. A guest is sent `{"state": ...}`, which holds those of a widget's
traits that have changed, or `{"reply": ...}`.
"""

import json
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, ClassVar

from bm_widget.core.errors import IllegalActionError
from bm_widget.storage.document import Document
from bm_widget.ui.network.loop import server_loop
from bm_widget.ui.network.page import Page
from bm_widget.ui.protocol.dispatch import CommandError, Message, reply_to_error
from bm_widget.ui.protocol.replies import Reply
from bm_widget.ui.saver import Saver

MAX_NAME = 30
HOST_ONLY_ERROR = "That could not be done. The reason is shown to the host, beside the link."


@dataclass(eq=False)
class Guest:
    """One open page."""

    send: Callable[[str], None]
    side: str | None
    name: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    sent: dict[str, str] = field(default_factory=dict)  # The JSON of each trait, as last sent.


class Room:
    """Its methods take the work's lock, so they may be called on any thread."""

    page: ClassVar[Page]

    def __init__(self, owner: object, lock: AbstractContextManager[Any]) -> None:
        self.lock = lock
        self.owner = owner  # The same for every link to this work.
        self.guests: list[Guest] = []
        self.observers: list[Callable[[], None]] = []  # Called after each refresh.
        self.problem = ""  # The last failure, which only the host may read.
        self._numbers = count(1)
        self._is_refresh_due = False
        self._saver = Saver(self.document, may_resume=False)
        self._saver.hello({"type": "hello", "key": ""})

    def document(self) -> Document:
        raise NotImplementedError

    def title(self, side: str | None) -> str:
        """What the link is for."""
        raise NotImplementedError

    def history(self) -> Sequence[object]:
        """What tells this work from any other, in parts. As it goes on, parts are only added."""
        raise NotImplementedError

    @property
    def resumptions(self) -> int:
        """How often the work has been read from a file."""
        raise NotImplementedError

    def invite(self, sides: frozenset[str | None]) -> None:
        """Called with the sides that have links, whenever those change."""
        raise NotImplementedError

    def _state_for(self, guest: Guest) -> Mapping[str, str]:
        """The JSON of each trait."""
        raise NotImplementedError

    def _dispatch(self, guest: Guest, message: Message) -> Reply:
        raise NotImplementedError

    def _guests_changed(self) -> None:
        self.changed()

    def join(self, guest: Guest) -> None:
        with self.lock:
            self.guests.append(guest)
            self._guests_changed()
            self._update(guest)

    def leave(self, guest: Guest) -> None:
        with self.lock:
            if guest in self.guests:
                self.guests.remove(guest)
                self._guests_changed()

    def receive(self, guest: Guest, text: str | bytes) -> None:
        """Whatever arrives, the guest gets the current state and then a reply."""
        message = _read_message(text)
        with self.lock:
            if guest not in self.guests:
                return
            with self._saver.noting_changes():
                try:
                    reply = self._dispatch(guest, message)
                except Exception as error:
                    reply = self._reply_to_error(error)
            self._update(guest)
            id = message.get("id")
            guest.send(to_json({"reply": {"id": id[:40] if isinstance(id, str) else "", **reply}}))

    def changed(self) -> None:
        """Ask for a refresh. Changes that come together share one, after their replies."""
        if not self._is_refresh_due:
            self._is_refresh_due = True
            server_loop().call_soon_threadsafe(self.refresh)

    def refresh(self) -> None:
        with self.lock:
            self._is_refresh_due = False
            for guest in self.guests:
                self._update(guest)
            self._saver.write_changes()
            self.problem = self._saver.status()["warning"] or self.problem
            for observer in self.observers.copy():
                observer()

    def _update(self, guest: Guest) -> None:
        state = self._state_for(guest)
        if news := [
            f'"{key}":{text}' for key, text in state.items() if guest.sent.get(key) != text
        ]:
            guest.sent |= state
            guest.send('{"state":{' + ",".join(news) + "}}")

    def _reply_to_error(self, error: Exception) -> Reply:
        """A failure may name the host's files. A refusal with a note may list a bot's cards."""
        reply = reply_to_error(error)
        if isinstance(error, IllegalActionError | CommandError) and not hasattr(error, "__notes__"):
            return reply
        self.problem = f"A guest's command failed. {reply.get('error') or reply['refusal']:.500}"
        self.changed()
        return {"error": HOST_ONLY_ERROR}


def to_json(value: object) -> str:
    return json.dumps(value, allow_nan=False, separators=(",", ":"))


def read_name(typed: str) -> str:
    """Without the characters that cannot be seen, or that would reorder the text around it."""
    kept = (
        each for each in " ".join(typed.split()) if each.isprintable() or each in "\u200c\u200d"
    )
    name = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    if len(name) > MAX_NAME:
        raise IllegalActionError("long_name", f"A name has at most {MAX_NAME} characters.")
    return name


def _read_message(text: str | bytes) -> Message:
    """What is not a JSON object counts as an empty one, which is then refused as no command."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}
