"""`Exercise`: a question that marks its own answers."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from bm_widget.core import checks
from bm_widget.exercises.marking import MarkScheme, Verdict, exact_value, readings_of
from bm_widget.probability.exact import Exact
from bm_widget.probability.explained import Explained
from bm_widget.reports.blocks import Answer, Block, Diagram, Text
from bm_widget.reports.page import Page, parts_of

if TYPE_CHECKING:
    from bm_widget.exercises.widget import ExerciseWidget


class Exercise:
    """A question whose `answer` is a number. In a notebook it has a box, and marks what is typed.

    An answer from this package, such as `hits.at_least(2)`, brings its own working and slips.
    `working` is text, a result that has `explain()`, or a list of those. `slips` is a dict of what
    to tell a pupil, and the wrong answer that calls for it. `picture` is rows of labels, which
    are drawn as squares. A plain number from 0 to 1 is a chance, unless `is_chance=False`.
    """

    def __init__(
        self,
        question: str,
        answer: object,
        working: object = None,
        slips: Mapping[str, object] | None = None,
        *,
        picture: object = None,
        is_chance: bool | None = None,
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
        self._scheme = _mark_scheme(value, own_slips, is_chance)
        self._picture = _diagram(picture)
        if working is None:
            working = [answer] if hasattr(answer, "explain") else []
        self._steps: list[Any] = [*working] if isinstance(working, list | tuple) else [working]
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
        return self._scheme.answer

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
        return [*map(Text, _lines(self._question)), *filter(None, [self._picture])]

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


def _mark_scheme(
    answer: Fraction, slips: dict[str, Fraction], is_chance: bool | None
) -> MarkScheme:
    if isinstance(answer, Explained):
        known = answer._slips() if answer._slips else {}
        slips |= {name: value for name, value in known.items() if name not in slips and value}
        is_chance = answer._is_chance if is_chance is None else is_chance
    is_chance = is_chance is None or checks.flag(is_chance, "is_chance")
    return MarkScheme(Exact(answer), is_chance and 0 <= answer <= 1, slips)


def _diagram(picture: object) -> Diagram | None:
    if picture is None or isinstance(picture, Diagram):
        return picture
    rows = [
        [*map(str, checks.sequence(row, "each row of the picture"))]
        for row in checks.sequence(picture, "the picture")
    ]
    if not rows or not all(rows):
        raise ValueError('A picture needs rows of labels, as in [["red", "red", "blue"]].')
    return Diagram("; ".join(map(", ".join, rows)), rows)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
