"""An exercise in a notebook.

A notebook may be saved with its widgets' traits, so they hold only the question. A verdict and the
working travel as replies.
"""

import os
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from bm_widget.exercises.reading import MAX_LENGTH
from bm_widget.reports.html import page_shape
from bm_widget.reports.page import Page
from bm_widget.storage.folders import folders_for, is_shared_page
from bm_widget.storage.progress import ProgressFile
from bm_widget.ui.assets import asset
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import (
    CommandTable,
    Dispatcher,
    Handler,
    Senders,
    reply_to_error,
)
from bm_widget.ui.protocol.replies import Reply

if TYPE_CHECKING:
    from bm_widget.exercises.exercise import Exercise


class ExerciseWidget(anywidget.AnyWidget):
    _esm = asset("exercise.js")
    _css = asset("exercise.css")
    _question = traitlets.Any().tag(sync=True)
    _key = traitlets.Unicode().tag(sync=True)  # What a pupil types is kept under this name.

    def __init__(self, exercise: "Exercise") -> None:
        self._exercise = exercise
        # On a page that strangers share, only each one's own browser keeps their answer.
        self._answers = None if is_shared_page() else ProgressFile("exercises", folders_for(None))
        self._dispatcher = Dispatcher(None)
        self._dispatcher.register(EXERCISE_COMMANDS, self)
        super().__init__(_question=page_shape("", exercise._statement(), True), _key=_key(exercise))
        self.on_msg(type(self)._receive)

    def is_live(self) -> bool:
        return self.comm is not None and not getattr(self.comm, "_closed", False)

    def _receive(self, message: object, buffers: object) -> None:
        if isinstance(message, dict):
            try:
                reply = self._dispatcher.dispatch(message)
            except Exception as error:  # Raised in a message handler, it would show nowhere.
                reply = reply_to_error(error)
            self.send({"id": str(message.get("id")), **reply})

    def _check(self, command: commands.CheckCommand) -> Reply:
        if len(typed := command["typed"]) <= MAX_LENGTH and self._answers:
            self._answers.update({self._key: typed})
        return self._marked(typed)

    def _recall(self, command: object) -> Reply:
        typed = self._answers and self._answers.read().get(self._key)
        return self._marked(typed) if typed and isinstance(typed, str) else {}

    def _marked(self, typed: str) -> Reply:
        verdict = self._exercise.check(typed)
        return {"marked": {"typed": typed, "right": verdict.right, "reason": verdict.reason}}

    def _show_working(self, command: object) -> Reply:
        return {"page": page_shape("", self._exercise._working(), True)}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        page = Page("", self._exercise._statement())
        return {**data, "text/plain": repr(page), "text/html": page.to_html()}, metadata


def _key(exercise: "Exercise") -> str:
    """The same after a restart, and different for another user, notebook or exercise."""
    notebook = os.environ.get("JPY_SESSION_NAME") or os.getcwd()
    answer = hash(exercise.answer)  # Of a number, so it is the same in every process.
    parts = (os.environ.get("JUPYTERHUB_USER"), notebook, exercise.question, answer)
    return sha256(ascii(parts).encode()).hexdigest()[:24]


EXERCISE_COMMANDS = CommandTable[ExerciseWidget](
    {
        "check": Handler(commands.CheckCommand, ExerciseWidget._check, Senders.ANYONE),
        "recall": Handler(commands.PlainExerciseCommand, ExerciseWidget._recall, Senders.ANYONE),
        "working": Handler(
            commands.PlainExerciseCommand, ExerciseWidget._show_working, Senders.ANYONE
        ),
    }
)
