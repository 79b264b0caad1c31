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
    """Text in a size that fits a box, however long it is. No font is known, so letters are wide."""
    letter = sum(1.1 if c > "\u052f" or c in "mwMW@%" else 0.62 for c in text) / len(text or " ")
    letter = max(letter, 0.62)
    size = min(largest, sqrt(width * height / (letter * _LINE_HEIGHT * len(text or " "))))
    while len(wrap(text, max(1, int(width / size / letter)))) * size * _LINE_HEIGHT > height:
        size *= 0.94
    # A browser has a smallest font size, so the text is set large and then scaled.
    scale = size / 4
    words = element("span", text, style=f"width:{width / scale:.1f}mm;scale:{scale:.3f}")
    box = element("div", words, style=f"width:{width:g}mm;height:{height:g}mm")
    box[1]["class"] = "bm-fitted"
    return box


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
