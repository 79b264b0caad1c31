"""Fractions that print as fractions and format as numbers."""

from collections.abc import Callable
from fractions import Fraction
from math import isfinite
from typing import Any


def _stays_exact(operation: Callable[..., Any]) -> Any:
    def method(*operands: Any) -> Any:
        result = operation(*operands)
        return Exact(result) if isinstance(result, Fraction) else result

    return method


class Exact(Fraction):
    """A Fraction for which `f"{p:.1%}"` works on Python 3.11 too, also after arithmetic."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        numeric = spec.endswith(tuple("eEfFgG%")) or "." in spec[1:] or spec.startswith(".")
        return format(float(self) if numeric else str(self), spec)

    def __str__(self) -> str:
        try:
            return super().__str__()
        except ValueError:  # Python refuses to print a number of more than 4,300 digits.
            return f"about {float(self)}"

    def __repr__(self) -> str:
        return str(self)

    __add__ = _stays_exact(Fraction.__add__)
    __radd__ = _stays_exact(Fraction.__radd__)
    __sub__ = _stays_exact(Fraction.__sub__)
    __rsub__ = _stays_exact(Fraction.__rsub__)
    __mul__ = _stays_exact(Fraction.__mul__)
    __rmul__ = _stays_exact(Fraction.__rmul__)
    __truediv__ = _stays_exact(Fraction.__truediv__)
    __rtruediv__ = _stays_exact(Fraction.__rtruediv__)
    __pow__ = _stays_exact(Fraction.__pow__)
    __neg__ = _stays_exact(Fraction.__neg__)
    __abs__ = _stays_exact(Fraction.__abs__)


def intended(number: Any) -> Any:
    """A float as the fraction meant: 0.1 is a tenth and 1/3 a third. Anything else as it stands."""
    if not isinstance(number, float) or not isfinite(number):
        return number
    simple = Fraction(number).limit_denominator(10**6)
    return simple if float(simple) == number else Fraction(str(number))


def _reads_floats(operation: Callable[..., Any]) -> Any:
    def method(*operands: Any) -> Any:
        result = operation(*map(intended, operands))
        return Average(result) if isinstance(result, Fraction) else result

    return method


class Average(Exact):
    """The mean of some rolls. It takes a float as the number meant, so that 33/10 <= 3.3."""

    __slots__ = ()

    __hash__ = Fraction.__hash__  # type: ignore[assignment]
    __eq__ = _reads_floats(Fraction.__eq__)
    __lt__ = _reads_floats(Fraction.__lt__)
    __le__ = _reads_floats(Fraction.__le__)
    __gt__ = _reads_floats(Fraction.__gt__)
    __ge__ = _reads_floats(Fraction.__ge__)
    __add__ = __radd__ = _reads_floats(Fraction.__add__)
    __sub__ = _reads_floats(Fraction.__sub__)
    __rsub__ = _reads_floats(Fraction.__rsub__)
    __mul__ = __rmul__ = _reads_floats(Fraction.__mul__)
    __truediv__ = _reads_floats(Fraction.__truediv__)
    __neg__ = _reads_floats(Fraction.__neg__)
    __abs__ = _reads_floats(Fraction.__abs__)


def decimal(value: Fraction, places: int) -> str:
    """Rounded as at school, with a half going up, so that a pupil's answer matches."""
    steps = (2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator)
    whole, part = divmod(steps, 10**places)
    digits = f"{whole}.{part:0{places}}" if places else str(whole)
    return f"-{digits}" if value < 0 else digits


def percent(chance: Fraction, places: int = 0) -> str:
    """A chance in per cent. Nothing uncertain is rounded to 0% or 100%."""
    if chance.denominator == 1:
        return f"{100 * chance.numerator}%"
    rounded, step = decimal(100 * chance, places), 10.0**-places
    if float(rounded) == 0:
        return f"<{step:.{places}f}%"
    if float(rounded) == 100:
        return f">{100 - step:.{places}f}%"
    return f"{rounded}%"
