"""An exact result that can show how it was worked out, and knows what the usual slips give."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from bm_widget.probability.exact import Exact
from bm_widget.probability.formatting import number
from bm_widget.probability.summaries import all_numbers
from bm_widget.reports.blocks import Answer, Text
from bm_widget.reports.page import Page

if TYPE_CHECKING:
    from bm_widget.probability.distribution import Distribution

Slips = Callable[[], dict[str, Fraction]]  # Gives the result of each mistake, by its name.

_MISTAKEN_FOR = {
    "exactly": ["at least"],
    "at least": ["exactly", "more than"],
    "at most": ["exactly"],
    "more than": ["at least", "exactly"],
}
_METHODS = {"exactly": "pmf", "at least": "at_least", "more than": "sf", "at most": "cdf"}


class Event(NamedTuple):
    """What a chance is the chance of, such as (hits, "at least", 2)."""

    distribution: "Distribution"
    relation: str  # "exactly", "at least", "at most" or "more than".
    value: Any

    def slips(self) -> dict[str, Fraction]:
        def chance(distribution: "Distribution", relation: str = self.relation) -> Fraction:
            return Fraction(getattr(distribution, _METHODS[relation])(self.value))

        relations = _MISTAKEN_FOR[self.relation] if all_numbers(self.distribution.outcomes) else []
        misread = {relation: chance(self.distribution, relation) for relation in relations}
        return self.distribution._after_slips(chance) | misread


class Explained(Exact):
    """A fraction with its working, which is written only when asked for. A copy has none."""

    _is_chance: bool | None = None
    _slips: Slips | None = None
    _working: Callable[[bool], Page] | None = None

    def explain(self, answers: bool = True) -> Page:
        """The working, or with `answers=False` a worksheet."""
        if self._working is None:
            return Page("", [Text(Answer(number(self)))], answers)
        return self._working(answers)


def explained(
    numerator: Any,
    denominator: int,
    working: Callable[[bool], Page],
    slips: Slips | None = None,
    *,
    is_chance: bool = True,
) -> Explained:
    result = Explained(numerator, denominator)
    result._working, result._slips, result._is_chance = working, slips, is_chance
    return result
