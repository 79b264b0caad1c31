"""`Exercise`: a question that marks its own answers."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from bm_widget.core import checks
from bm_widget.exercises.marking import MarkScheme, Verdict, exact_value, readings_of
from bm_widget.probability.exact import Exact
from bm_widget.reports.blocks import Answer, Block, Text
from bm_widget.reports.page import Page, parts_of

if TYPE_CHECKING:
    from bm_widget.exercises.widget import ExerciseWidget


class Exercise:
    """A question whose `answer` is a number. In a notebook it has a box, and marks what is typed.

    An answer from this package, such as `hits.at_least(2)`, brings its own working and slips.
    `working` is text, a result that has `explain()`, or a list of those. `slips` is a dict of what
    to tell a pupil, and the wrong answer that calls for it.
    """

    def __init__(
        self,
        question: str,
        answer: object,
        working: object = None,
        slips: Mapping[str, object] | None = None,
    ) -> None:
        self._question = checks.text(question, "the question").strip()
        if not self._question:
            raise ValueError("An exercise needs a question.")
        value = exact_value(answer, "the answer")
        own_slips = {
            checks.text(words, "a key of slips, which is what to tell the pupil"): exact_value(
                wrong, f"the slip {words!r}"
            )
            for words, wrong in checks.mapping({} if slips is None else slips, "slips").items()
        }
        self._scheme = MarkScheme(value, 0 <= value <= 1, own_slips)
        if working is None:
            working = [answer] if hasattr(answer, "explain") else []
        self._steps = [*working] if isinstance(working, list | tuple) else [working]
        for step in self._steps:
            if not (isinstance(step, str | Page) or hasattr(step, "explain")):
                raise TypeError(
                    "working= takes text, a result that has explain(), or a list of those, "
                    f"not {type(step).__name__}."
                )
        self._widget: ExerciseWidget | None = None

    @property
    def question(self) -> str:
        return self._question

    @property
    def answer(self) -> Fraction:
        return Exact(self._scheme.answer)

    def check(self, answer: object) -> Verdict:
        """Mark text as a pupil types it, or a number. The verdict is true if it is right."""
        try:
            readings = readings_of(answer, re.findall(r"[^\W\d]{3,}", self._question.lower()))
        except ValueError as error:
            return Verdict(False, str(error))
        return self._scheme.mark(readings)

    def explain(self, answers: bool = True) -> Page:
        """The question and its working, or with `answers=False` a worksheet."""
        return Page("Exercise", [*self._statement(), *self._working(answers)], answers)

    @property
    def widget(self) -> "ExerciseWidget":
        """The question, the box and the verdict, as an ipywidget."""
        from bm_widget.exercises.widget import ExerciseWidget

        if self._widget is None or not self._widget.is_live():
            self._widget = ExerciseWidget(self)
        return self._widget

    def _statement(self) -> list[Block]:
        return [*map(Text, _lines(self._question))]

    def _working(self, answers: bool = True) -> Iterator[Block]:
        for step in self._steps:
            if not isinstance(step, str):
                yield from parts_of(step if isinstance(step, Page) else step.explain()).blocks
            elif answers:  # The teacher's own words may give the answer away.
                yield from map(Text, _lines(step))
        yield Text("Answer: ", Answer(self._scheme.shown))

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.widget._repr_mimebundle_(**options)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_widget": None}

    def __repr__(self) -> str:
        return f"Exercise({self._question!r})"


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
