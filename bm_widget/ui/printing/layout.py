"""Measures on paper, in millimetres, and the small parts that every page uses."""

from collections.abc import Iterable
from math import sqrt
from textwrap import wrap

from bm_widget.reports.markup import Shape, element
from bm_widget.ui.scene.shapes import APOTHEM, shape, sprite

# What fits inside a printer's margins. print.css has the width too.
PAGE_WIDTH = 190
PAGE_HEIGHTS = {"a4": 276, "letter": 258}
HEX_WIDTH = 32  # From side to side. A square of 23 fits inside.
SCALE = HEX_WIDTH / (2 * APOTHEM)  # Millimetres for each unit of the board's art.

_LINE_HEIGHT = 1.15


def drawing(width: float, height: float, view: Iterable[float], *shapes: Shape) -> Shape:
    """`view` is the left, top, width and height of the part of `shapes` that is shown."""
    box = " ".join(f"{number:g}" for number in view)
    return shape(
        "svg", "picture", *shapes, width=f"{width:g}mm", height=f"{height:g}mm", viewBox=box
    )


def picture(size: float, *sprites: str, span: float = 62) -> Shape:
    """Sprites in a square, which is `span` wide in the board's units."""
    return drawing(size, size, (-span / 2, -span / 2, span, span), *map(sprite, sprites))


def fitted(text: str, width: float, height: float, largest: float) -> Shape:
    """Centred text, in a size that fits the box however long it is."""
    text = text.strip() or " "
    letter = _length(text) / len(text)
    size = min(largest, sqrt(width * height / (_length(text) * _LINE_HEIGHT)))
    while True:
        lines = wrap(text, max(1, int(width / size / letter)))
        if len(lines) * size * _LINE_HEIGHT <= height:
            break
        size *= 0.94
    size = min(size, width / max(map(_length, lines), default=1))
    first = (0.35 - (len(lines) - 1) / 2 * _LINE_HEIGHT) * size
    spans = (
        element("tspan", f"{line} ", x=0, y=first + number * size * _LINE_HEIGHT)
        for number, line in enumerate(lines)
    )
    words = shape("text", "fitted", *spans, font_size=size)
    return drawing(width, height, (-width / 2, -height / 2, width, height), words)


def _length(text: str) -> float:
    """In ems. The reader's font is not known, so this is for a wide one, in bold."""
    return sum(
        0.45 if c in "fijlrt .,'-" else 0.72 if c.isascii() and c not in "mwMW@%&" else 1.15
        for c in text
    )


def section(heading: str, *blocks: Shape | str) -> Shape:
    """Each text is a paragraph."""
    parts = (element("p", block) if isinstance(block, str) else block for block in blocks)
    return element("section", element("h2", heading), *parts)


def named(name: str, text: str, *pictures: Shape) -> Shape:
    """A paragraph that explains one thing."""
    words = element("span", element("b", f"{name}. "), text)
    return shape("p", "named", *pictures, words)


def limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise ValueError(f"This battle needs {count:,} {what}, and at most {most:,} are printed.")
