"""`Document`: a battle, campaign, draft or tally, as the code that saves it sees it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from bm_widget.storage.autosave import Autosave
from bm_widget.storage.kinds import Kind

if TYPE_CHECKING:
    from bm_widget.storage.recovery import RecoveryWriter


class Document(NamedTuple):
    kind: Kind  # Of its recovery copies and its autosave.
    name: str  # Its scenario's, if it has one.
    version: object  # Differs after every change.
    is_blank: bool  # Whether nothing has been done to it.
    title: Callable[[], str]  # Tells its copies apart in a list.
    text: Callable[[], str]
    save: Callable[[Path], None]
    open: Callable[[bytes, str], None]  # Takes a file's content, and its name for any error.
    recovery: "RecoveryWriter"
    autosave: Autosave | None
    lock: AbstractContextManager[Any]
    has_scenario: Callable[[], bool] | None = None  # Only a draft can also be saved as one.
