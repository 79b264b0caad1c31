"""An exact result that can show how it was worked out."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from bm_widget.probability.exact import Exact
from bm_widget.probability.formatting import number
from bm_widget.reports.blocks import Answer, Text
from bm_widget.reports.page import Page

if TYPE_CHECKING:
    from bm_widget.probability.distribution import Distribution


class Event(NamedTuple):
    """What a chance is the chance of, such as (hits, "at least", 2)."""

    distribution: "Distribution"
    relation: str  # "exactly", "at least", "at most" or "more than".
    value: Any


class Explained(Exact):
    """A fraction with its working, which is written only when asked for. A copy has none."""

    event: Event | None = None
    _working: Callable[[bool], Page] | None = None

    def explain(self, answers: bool = True) -> Page:
        """The working, or with `answers=False` a worksheet."""
        if self._working is None:
            return Page("", [Text(Answer(number(self)))], answers)
        return self._working(answers)


def explained(
    numerator: Any, denominator: int, working: Callable[[bool], Page], event: Event | None = None
) -> Explained:
    result = Explained(numerator, denominator)
    result._working, result.event = working, event
    return result
