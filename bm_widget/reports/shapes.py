"""Two shapes that every sprite is likely to need."""

from math import cos, radians, sin

from bm_widget.reports.markup import Shape, element


def hexagon(radius: float, **attributes: str | float) -> Shape:
    corners = ((radius * cos(radians(a)), radius * sin(radians(a))) for a in range(30, 390, 60))
    return element("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in corners), **attributes)


def icon(name: str, size: float, **attributes: str | float) -> Shape:
    """One of js/icons.json, centred. The sprite sheet fills in its outline."""
    fit = f"translate({-size / 2:g} {-size / 2:g}) scale({size / 512:.4f})"
    return element("icon", name=name, transform=fit, **attributes)
