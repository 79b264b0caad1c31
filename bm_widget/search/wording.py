"""Values as a player reads them."""

from fractions import Fraction
from itertools import count

from bm_widget.probability.exact import decimal, percent


def told_apart(value: Fraction, best: Fraction, goal: str) -> tuple[str, str]:
    """Both figures, with as many digits as it takes for unequal ones to differ."""

    def shown(number: Fraction, places: int) -> str:
        if goal != "points":
            return percent(number, places)
        digits = decimal(abs(number), places + 1)
        return f"−{digits}" if number < 0 and Fraction(digits) else digits

    pairs = ((shown(value, places), shown(best, places)) for places in count())
    return next(pair for pair in pairs if pair[0] != pair[1] or value == best)
