"""The board's measures, and short ways to draw on it.

The art is written once, here in Python. The browser and the static SVG only turn it into elements.
No drawing has an id, so any number of boards can share a page.
"""

from math import cos, radians, sin, sqrt

from bm_widget.core.hexes import DIRECTIONS, coordinates
from bm_widget.core.maps import Map
from bm_widget.reports.markup import Shape, element

Point = tuple[float, float]

RADIUS = 30
APOTHEM = RADIUS * sqrt(3) / 2
MARGIN = 2
ANGLES = {direction: 60 * index for index, direction in enumerate(DIRECTIONS)}


def shape(tag: str, style: str = "", *children: Shape | str, **attributes: str | float) -> Shape:
    """`style` names classes in picture.css, without their prefix."""
    if style:
        attributes["class"] = " ".join(f"bm-{name}" for name in style.split())
    return element(tag, *children, **attributes)


def group(*children: Shape, style: str = "", **attributes: str | float) -> Shape:
    return shape("g", style, *children, **attributes)


def sprite(name: str) -> Shape:
    """Stands for the sprite of that name."""
    return shape("sprite", name=name)


def placed(point: Point, *children: Shape, style: str = "") -> Shape:
    return group(*children, style=style, transform=f"translate({pair(point)})")


def pair(point: Point) -> str:
    return f"{round(point[0], 1):g},{round(point[1], 1):g}"


def centre(hex: str) -> Point:
    x, row = coordinates(hex)
    return MARGIN + (x + 1) * APOTHEM, MARGIN + RADIUS * (1.5 * row - 0.5)


def size(map: Map) -> Point:
    xs, ys = zip(*(centre(hex) for hex in map), strict=True)
    return round(max(xs) + APOTHEM + MARGIN, 1), round(max(ys) + RADIUS + MARGIN, 1)


def towards(point: Point, degrees: float, length: float) -> Point:
    return point[0] + length * cos(radians(degrees)), point[1] + length * sin(radians(degrees))


def corners(point: Point = (0, 0), radius: float = RADIUS) -> str:
    return " ".join(pair(towards(point, 30 + angle, radius)) for angle in ANGLES.values())
