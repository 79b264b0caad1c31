"""Ordinary dice, written as players write them: "2d6 + 1"."""

import re

from bm_widget.probability.arguments import count_of
from bm_widget.probability.distribution import Distribution, renamed, weighted

MAX_SIDES = 1_000
MAX_TERMS = 10

_TERM = r"(?:(\d{0,9})d)?(\d{1,9})"
_EXAMPLES = 'such as "d6", "2d6", "3d6 + 2" or "d8 - d6"'


def dice(notation: str) -> Distribution:
    """Fair dice with faces from 1 up, added together: `dice("2d6")`, `dice("d8 - d6 + 1")`."""
    if not isinstance(notation, str):
        raise TypeError(f"dice() takes text, {_EXAMPLES}, not {notation!r}.")
    parts = [part.strip() for part in re.split(r"([+-])", notation.lower().replace("−", "-"))]
    terms = [re.fullmatch(_TERM, part) for part in parts[::2]]
    if not all(terms) or "d" not in notation.lower():
        raise ValueError(
            f"dice() cannot read {notation[:60]!r}. Write the number of dice, d, and their sides, "
            f'{_EXAMPLES}. For the highest of several, use dice("d6").highest_of(3).'
        )
    count_of(len(terms), "terms", 1, MAX_TERMS)
    total, *rest = (_roll(*term.groups()) for term in terms if term)
    for sign, term in zip(parts[1::2], rest, strict=True):
        total = total + term if sign == "+" else total - term
    assert isinstance(total, Distribution)
    return renamed(total, f"roll of {' '.join(parts)}")


def _roll(count: str | None, number: str) -> Distribution | int:
    if count is None:
        return int(number)
    sides = count_of(int(number), "sides", 1, MAX_SIDES)
    return weighted(dict.fromkeys(range(1, sides + 1), 1), "roll").sum_of(int(count or 1))
