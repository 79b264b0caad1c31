"""Reading a colour that a user gave."""

import re

from bm_widget.core import checks
from bm_widget.core.words import squash

NAMED = {
    "green": "#3f7d3a",
    "dark green": "#24532a",
    "olive": "#808a2e",
    "teal": "#2f8580",
    "blue": "#3c6fb5",
    "light blue": "#a5d2ea",
    "purple": "#7b539e",
    "pink": "#e39ab5",
    "red": "#b8432f",
    "orange": "#df8a33",
    "yellow": "#e8cf55",
    "tan": "#c9a56a",
    "brown": "#7f5a36",
    "white": "#f4f4f0",
    "grey": "#8b8d90",
    "black": "#2a2a2e",
}


def read_colour(value: object) -> str:
    """As "#rrggbb", from that form, "#rgb" or one of the `NAMED`."""
    text = squash(checks.text(value, "the colour"))
    if match := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", text):
        digits = match[1]
        return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    try:
        return NAMED[checks.one_of(text.replace("gray", "grey"), NAMED, "colour")]
    except ValueError as error:
        raise ValueError(f"{error} Any other is written like '#3f7d3a'.") from None


def is_dark(colour: str) -> bool:
    """Whether white shows better on it than black does."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 140
