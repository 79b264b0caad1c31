"""Reading a number as a pupil types it. Text is matched against patterns, and never run as code."""

import re
import unicodedata
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

MAX_LENGTH = 1_000

_HOW = "Type one number, such as 3/8, 0.375 or 37.5%."
_SIGNS = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}", "-")
    | dict.fromkeys("\N{FRACTION SLASH}\N{DIVISION SLASH}\N{DIVISION SIGN}", "/")
    | {"\N{ARABIC DECIMAL SEPARATOR}": ".", "\N{ARABIC PERCENT SIGN}": "%"}
    | dict.fromkeys("\N{ZERO WIDTH SPACE}\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}\ufeff", "")
)
# What may stand around the number, as in "P(kill) = about 7.2 per cent."
_TYPED = re.compile(
    r"(?:[^\W\d]+ ?(?:\([^()]*\))? ?(?=[=≈]))?[=≈~]? ?(?:(?:about|approx\.?|roughly) )?"
    r"(?P<sign>[-+]?) ?(?P<number>.*?) ?(?P<percent>%|per ?cent)?\.*"
)
_DECIMAL = re.compile(r"(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:e([-+]?\d{1,3}))?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([ ,.'])\d{3}(?:\1\d{3})*(?!\1)(?:[.,]\d+)?")
_FRACTION_BAR = re.compile(r" ?(?:/|out of|over|in) ?")
_MIXED = re.compile(r"(\d+) (?:and )?(.+)")


class Reading(NamedTuple):
    """One meaning of what was typed. A percentage's `value` has been divided by 100."""

    value: Fraction
    step: Fraction | None = None  # What a decimal's last digit is worth. A fraction has none.
    is_percentage: bool = False

    @property
    def figures(self) -> int:
        """A decimal's significant figures. Zeros at the end count."""
        return len(str(abs(self.value / self.step))) if self.step and self.value else 0

    def scaled(self, factor: Fraction) -> "Reading":
        return self._replace(value=self.value * factor, step=self.step and self.step * abs(factor))


def read_number(typed: str, units: Collection[str] = ()) -> list[Reading]:
    """Each meaning, the likeliest first: "1,296" has two. One of `units` may follow the number.

    If there is none, it raises a ValueError whose message is for the pupil.
    """
    if len(typed) > MAX_LENGTH:
        raise ValueError(f"That is longer than {MAX_LENGTH:,} characters. {_HOW}")
    text = " ".join("".join(map(_plain, typed)).translate(_SIGNS).lower().split())
    if not text:
        raise ValueError(f"There is no answer yet. {_HOW}")
    before, _, last_word = text.rstrip(".").rpartition(" ")
    parts = _TYPED.fullmatch(before if last_word in units and last_word != "cent" else text)
    assert parts  # Its `number` matches anything.
    readings = _decimals(parts["number"]) or _fractions(parts["number"])
    if not readings:
        raise ValueError(_why_unreadable(text))
    factor = Fraction(-1 if parts["sign"] == "-" else 1, 100 if parts["percent"] else 1)
    return [each.scaled(factor)._replace(is_percentage=bool(parts["percent"])) for each in readings]


def _plain(character: str) -> str:
    """A wide digit as a plain one. But 2² must not become 22, nor 1½ become 11/2."""
    form = unicodedata.decomposition(character)
    before = {"<super>": "^", "<sub>": "_", "<fraction>": " "}.get(form.partition(" ")[0], "")
    return before + unicodedata.normalize("NFKC", character)


def _decimals(text: str) -> list[Reading]:
    spellings = [re.sub(r"(?<=[.,]) |(?<=\d) (?=[.,])|(?<=[.,]\d{3}) (?=\d)", "", text)]
    if grouped := _THOUSANDS.fullmatch(text):
        spellings.append(text.replace(grouped[1], ""))
    readings = []
    for parts in filter(None, map(_DECIMAL.fullmatch, spellings)):
        whole, places, exponent = parts.groups("")
        step = Fraction(10) ** (int(exponent or 0) - len(places))
        readings.append(Reading(int(whole + places) * step, step))
    return readings


def _fractions(text: str) -> list[Reading]:
    top, *bottoms = _FRACTION_BAR.split(text)
    if len(bottoms) != 1:
        return []
    values = []
    for bottom in (each.value for each in _decimals(bottoms[0]) if each.value):
        if mixed := _MIXED.fullmatch(top):
            parts = (each.value / bottom for each in _decimals(mixed[2]))
            values += [int(mixed[1]) + part for part in parts if part < 1]
        values += [each.value / bottom for each in _decimals(top)]
    return [*map(Reading, values)]


def _why_unreadable(text: str) -> str:
    if re.fullmatch(r"-?\d+ ?(/|in|out of) ?0+", text):
        return "A fraction cannot have 0 on the bottom."
    if re.fullmatch(r"\d+ ?(:|to) ?\d+", text):
        return f"That could be odds or a fraction, which are not the same. {_HOW}"
    if re.search(r"[\d)] ?[-+*×x^/] ?[\d(]", text) and not re.search(r"[a-wyz=]|\d \d", text):
        return f"That is a calculation, so work it out first. {_HOW}"
    return f"That cannot be read as a number. {_HOW}"
