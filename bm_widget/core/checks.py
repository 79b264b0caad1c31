"""Checks for values that come from a user or a file. Each raises a ValueError that says why."""

import operator
import reprlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from bm_widget.core.words import find_name, suggest


def _wrong(value: object, what: str, expected: str) -> ValueError:
    subject = f" for {what}" if what else ""
    return ValueError(f"Expected {expected}{subject}, but got {reprlib.repr(value)}.")


def whole_number(value: Any, what: str, low: int | None = 0, high: int | None = None) -> int:
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or (low is not None and number < low) or (high is not None and number > high):
        span = "" if low is None else f" from {low} " + ("up" if high is None else f"to {high:,}")
        raise _wrong(value, what, f"a whole number{span}")
    return number


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise _wrong(value, what, "text")
    return str(value)


def flag(value: object, what: str) -> bool:
    if value not in (True, False):
        raise _wrong(value, what, "True or False")
    return bool(value)


def mapping(value: object, what: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise _wrong(value, what, "a dict")
    return value


def sequence(value: object, what: str) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise _wrong(value, what, "a list")
    return list(value)


def one_or_more(value: object) -> list[Any]:
    """A list, where a lone item stands for a list of one."""
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)


def one_of(value: object, names: Collection[str], what: str) -> str:
    """The name that `value` spells, whatever its case and separators."""
    spelling = text(value, f"the {what}")
    name = find_name(spelling, names)
    if name is None:
        raise ValueError(f"There is no {what} {reprlib.repr(spelling)}. {suggest(spelling, names)}")
    return name


def named(value: object, names: Collection[str], what: str) -> dict[str, Any]:
    """A dict whose keys all come from `names`."""
    found: dict[str, Any] = {}
    for key, item in mapping(value, f"each {what}").items():
        if (name := one_of(key, names, what)) in found:
            raise ValueError(f"The {what} {name!r} is given twice.")
        found[name] = item
    return found
