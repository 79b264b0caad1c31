"""Turning a file's bytes into text."""

import re
from math import inf

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# UTF-16 with no byte-order mark, by the index of the zero byte in its first character.
_UNMARKED = {0: ["utf_16_be"], 1: ["utf_16_le"]}

# Russian or Greek that is read as Windows-1252 gives whole words of accented letters.
_MISREAD_WORD = re.compile(r"(?<![A-Za-z])[À-ÿ]{3,}(?![A-Za-z])")


def decode(content: bytes, *, allow_misread: bool = False) -> str:
    """The text, or a UnicodeError whose message can follow the file's name."""
    from charset_normalizer import from_bytes

    # With no threshold, this lists every encoding that fits. Its `best()` goes by how ordinary
    # the text looks, and can take UTF-8 for Windows-1252, or one byte order for the other.
    encodings = _UNMARKED.get(content[:2].find(0), _ENCODINGS)
    matches = from_bytes(content, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    if not matches:
        raise UnicodeError("is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    match = min(matches, key=lambda match: match.encoding == "cp1252")
    word = _MISREAD_WORD.search(str(match)) if match.encoding == "cp1252" else None
    if word and not allow_misread:
        raise UnicodeError(
            "seems to be in the encoding of another alphabet, such as Windows-1251: "
            f"one of its words would read as {word[0][:30]!r}. Save it as UTF-8."
        )
    return str(match)
