"""Finding the outcome that a user's roll stands for, however it is written."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from bm_widget.core.words import find_name, squash
from bm_widget.probability.arguments import as_typed, is_several, plain_outcome
from bm_widget.probability.summaries import all_numbers, describe_outcomes

# The exponent is short, since 1e999999999 would take minutes to calculate.
_NUMBER = re.compile(r"[-+]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?)", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r",(?!\d{3}$)")  # 1,000 may be a thousand.
_LONGEST_NUMBER = 100


def number_in(text: str) -> Fraction | None:
    """The number that the text spells, with a decimal point or a decimal comma."""
    text = _DECIMAL_COMMA.sub(".", text.replace("−", "-"))
    return Fraction(text) if len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text) else None


class OutcomeReader:
    """Reads the rolls of one distribution. `name` says what its outcomes count."""

    def __init__(self, outcomes: Sequence[Any], name: str = "") -> None:
        self.outcomes, self.name = outcomes, name
        self._names = {str(outcome): outcome for outcome in outcomes}
        self._known = self._names | {outcome: outcome for outcome in outcomes}
        self._numbers = {as_typed(each): each for each in outcomes if all_numbers([each])}
        self._words = [name for name, each in self._names.items() if not all_numbers([each])]
        self._unknown: set[str] = set()

    def is_outcome(self, roll: Any) -> bool:
        if isinstance(roll, str) and roll not in self._known and roll not in self._unknown:
            if (number := number_in(roll)) in self._numbers:
                self._known[roll] = self._numbers[number]
            elif squash(roll) and (name := find_name(roll, self._words)):
                self._known[roll] = self._names[name]
            else:
                self._unknown.add(roll)
        return roll in self._known

    def read(self, roll: Any, place: str) -> Any:
        """`place` is where the roll stands, to begin the error with."""
        roll = tuple(map(plain_outcome, roll)) if is_several(roll) else plain_outcome(roll)
        if not self.is_outcome(roll):
            raise ValueError(
                f"{place} is {roll!r:.100}, which cannot happen here: the outcomes are "
                f"{describe_outcomes(self.outcomes)}. "
                "Is it a typing mistake, or are these other dice?"
            )
        return self._known[roll]
