"""The errors for treating a distribution as one number. Each says what to write instead."""

from numbers import Real
from typing import NoReturn

from bm_widget.probability.arguments import plain_outcome


class NotANumber:
    __slots__ = ()

    def __mul__(self, other: object) -> NoReturn:
        raise TypeError(
            "Multiplying could mean two things. For several rolls added up, write x + x or "
            "x.sum_of(2). For one roll scaled, write x.map(lambda k: 2 * k)."
        )

    __rmul__ = __mul__

    def __gt__(self, other: object) -> NoReturn:
        raise _not_comparable(">", other, "sf({})")

    def __ge__(self, other: object) -> NoReturn:
        raise _not_comparable(">=", other, "at_least({})")

    def __lt__(self, other: object) -> NoReturn:
        raise _not_comparable("<", other, "probability(lambda k: k < {})")

    def __le__(self, other: object) -> NoReturn:
        raise _not_comparable("<=", other, "cdf({})")

    def __bool__(self) -> NoReturn:
        raise not_a_number("!=", 0, "probability(lambda k: k != 0)")


def not_a_number(sign: str, other: object, method: str) -> TypeError:
    return TypeError(
        f"A distribution is not one number, so '{sign} {other!r}' is neither true nor false. "
        f"For the chance of it, use .{method}. For one roll, use .rvs()."
    )


def _not_comparable(sign: str, other: object, method: str) -> TypeError:
    """`method` gives the chance of the comparison, and has {} in the place of a number."""
    if isinstance(other, Real):
        return not_a_number(sign, plain_outcome(other), method.format(other))
    return TypeError(
        f"A distribution is not one number, so 'a {sign} b' is neither true nor false. "
        "The higher of two rolls is a.joint(b).map(max). "
        f"For the chance of a {sign} b, when they are independent, use (a - b).{method.format(0)}."
    )
