"""Whether an answer is right, and if not, why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import NamedTuple

from bm_widget.exercises.reading import MAX_LENGTH, Reading, read_number
from bm_widget.probability.arguments import plain_outcome
from bm_widget.probability.formatting import chance, number
from bm_widget.reports.blocks import Inline, plain_text

LEAST_FIGURES = 2
FLOAT_FIGURES = range(15, 18)  # As Python prints a float, whose last digits may be wrong.
FLOAT_ERROR = Fraction(1, 10**14)
CLOSE = Fraction(1, 50)

SLIPS = {
    "complement": "That is the complement: the chance that it does not happen.",
    "exactly": 'That is for exactly that number. "At least" or "at most" counts other numbers too.',
    "at least": "That is the chance of at least that number, which is not what is asked.",
    "more than": 'That is the chance of more than that number. "At least" includes the number.',
    "shields": "That forgets the shields. Each shield that the defender rolls cancels a skull.",
    "replacement": "That is for drawing with replacement. Here, what is drawn is not put back.",
    "no replacement": "That is for drawing without replacement. Here, what is drawn is put back.",
    "condition": "That leaves out what you are told. Count only the outcomes that fit it.",
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the answer is `right`. `slip` names the mistake, if it is a known one."""

    right: bool
    reason: str
    slip: str | None = None

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.reason


class MarkScheme(NamedTuple):
    """`slips` has the value that each mistake gives, under its name in SLIPS or its own words."""

    answer: Fraction
    is_chance: bool
    slips: Mapping[str, Fraction]

    @property
    def shown(self) -> Inline:
        return chance(self.answer) if self.is_chance else number(self.answer)

    def mark(self, readings: Sequence[Reading]) -> Verdict:
        if any(_gives(reading, self.answer) for reading in readings):
            return Verdict(True, f"Right. The answer is {plain_text(self.shown)}.")
        reading = min(readings, key=lambda each: abs(each.value - self.answer))
        slips = {**self.slips, "complement": 1 - self.answer} if self.is_chance else self.slips
        if made := [slip for slip, value in slips.items() if _gives(reading, value)]:
            slip = min(made, key=lambda slip: abs(slips[slip] - reading.value))
            return Verdict(False, SLIPS.get(slip, slip), slip)
        if reason := self._misplaced_percentage(reading):
            return Verdict(False, reason, "percentage")
        return Verdict(False, self._why_wrong(reading))

    def _misplaced_percentage(self, reading: Reading) -> str:
        if self.is_chance and reading.is_percentage:
            if _gives(reading.scaled(Fraction(100)), self.answer):
                return "That is a decimal with a % sign. Leave out the sign, or multiply by 100."
        elif self.is_chance and _gives(reading.scaled(Fraction(1, 100)), self.answer):
            return "That is a percentage typed as a decimal. Add a % sign, or divide by 100."
        return ""

    def _why_wrong(self, reading: Reading) -> str:
        value, step, answer = reading.value, reading.step, self.answer
        if self.is_chance and not 0 <= value <= 1:
            return "A chance lies from 0 to 1, which is from 0% to 100%."
        if step and reading.figures < LEAST_FIGURES and value == _rounded(answer, step):
            return "That is rounded too far. Give two significant figures or more, or a fraction."
        is_last_digit = step and reading.figures >= LEAST_FIGURES and abs(value - answer) < step
        if is_last_digit:
            return "That is close, but check the rounding of the last digit. A half rounds up."
        side = "high" if value > answer else "low"
        if abs(value - answer) > CLOSE * abs(answer):
            return f"That is too {side}."
        advice = "Round only at the end." if step else "A fraction must be exact."
        return f"That is close, but a little too {side}. {advice}"


def readings_of(given: object, units: Sequence[str] = ()) -> list[Reading]:
    """Text or a Python number. A float is read as the decimal that it prints as."""
    given = plain_outcome(given)
    if isinstance(given, Rational) and not isinstance(given, bool):
        if max(abs(int(given.numerator)), int(given.denominator)) >= 10**MAX_LENGTH:
            raise ValueError(f"That has more than {MAX_LENGTH:,} digits.")
        return [Reading(Fraction(given), Fraction(1) if isinstance(given, int) else None)]
    if isinstance(given, float) and isfinite(given):
        return read_number(repr(given).removesuffix(".0"))
    if isinstance(given, str | Decimal | float) or given is None:
        return read_number("" if given is None else str(given), units)
    raise ValueError(f"An answer is a number or text, not {type(given).__name__}.")


def exact_value(given: object, what: str) -> Fraction:
    """A teacher's number. A float such as `1 / 3` stands for the simple fraction that it nears."""
    given = plain_outcome(given)
    if isinstance(given, Fraction):
        return given
    try:
        value = readings_of(given)[0].value
    except ValueError:
        example = "3/8, 0.375 or bm.odds(3, 3).hits.at_least(2)"
        found = repr(given)[:60] if isinstance(given, str | Real) else type(given).__name__
        raise ValueError(f"Expected one number for {what}, as in {example}. Got {found}.") from None
    simple = value.limit_denominator(10**6)
    is_simple = isinstance(given, float) and abs(simple - value) <= abs(value) * FLOAT_ERROR
    return simple if is_simple else value


def _gives(reading: Reading, value: Fraction) -> bool:
    """Whether it is the value itself, or the value rounded to enough digits."""
    if reading.value == value or not reading.step:
        return reading.value == value
    if reading.figures in FLOAT_FIGURES and abs(reading.value - value) <= abs(value) * FLOAT_ERROR:
        return True
    return reading.figures >= LEAST_FIGURES and reading.value == _rounded(value, reading.step)


def _rounded(value: Fraction, step: Fraction) -> Fraction:
    """To a whole number of steps, as at school: a half goes away from 0."""
    size = (abs(value) + step / 2) // step * step
    return size if value >= 0 else -size
