"""Reading names as people type them, and putting them into sentences."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

Name = TypeVar("Name", bound=str)
_SEPARATORS = re.compile(r"[\s_-]+")
_SMALL_WORDS = ("of", "at")


def fold(text: str) -> str:
    """Lower case with single spaces: "Wolf_Riders " gives "wolf riders"."""
    return _SEPARATORS.sub(" ", text.lower()).strip()


@lru_cache(maxsize=1024)  # Each lookup by name squashes the same few known names.
def squash(text: str) -> str:
    """The key under which two spellings of one name are equal."""
    return _SEPARATORS.sub("", text.lower())


def find_name(text: str, names: Iterable[Name]) -> Name | None:
    """The name that `text` spells, whatever its case and separators."""
    key = squash(text)
    return next((name for name in names if squash(name) == key), None)


def nearest(text: str, names: Iterable[str], closeness: float = 0.6) -> str | None:
    from difflib import get_close_matches  # Slow to import, and only mistakes need it.

    return next(iter(get_close_matches(fold(text[:100]), names, 1, closeness)), None)


def suggest(text: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or all of them when none is near."""
    names = list(names)
    if guess := nearest(text, names):
        return f"Did you mean {guess!r}?"
    return f"Choose from {listing(map(repr, names), 'or')}."


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    """Such as "a, b and c"."""
    *others, last = list(items) or ["nothing"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """Such as "1 unit" or "2 units"."""
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def with_article(name: str) -> str:
    """Such as "a forest" or "an orchard"."""
    return f"{'an' if name[:1] in 'aeiou' else 'a'} {name}"


def sentence(text: str) -> str:
    """Upper-case the first letter and leave the rest."""
    return text[:1].upper() + text[1:]


def initials(name: str) -> str:
    """Two letters for a name: "wr" for wolf riders, "or" for orcs."""
    words = [word for word in fold(name).split() if word not in _SMALL_WORDS] or [name]
    return words[0][0] + words[1][0] if len(words) > 1 else words[0][:2]


def title(name: str) -> str:
    """A name as a card prints it: "Champions of Chaos", "Men-at-Arms"."""
    return re.sub(
        r"\w+", lambda word: word[0] if word[0] in _SMALL_WORDS else sentence(word[0]), name
    )


def turn_name(turn: int) -> str:
    return f"turn {turn}" if turn else "setting up"
