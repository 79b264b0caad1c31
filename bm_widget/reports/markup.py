"""SVG and HTML as plain JSON, `[tag, attributes, *children]`.

A widget turns a shape into DOM elements, and `to_markup` turns it into markup. Neither ever
parses a string in it, so a user's text cannot become a tag.
"""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from math import cos, radians, sin
from typing import Any

Shape = list[Any]

# Shrinks a picture to fit its page. CairoSVG would take `height:auto` as 0, and draw nothing.
FIT_WIDTH = "max-width:100%;block-size:auto"
FILL_WIDTH = "width:100%;block-size:auto"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, *children: Shape | str, **attributes: str | float) -> Shape:
    named = {
        name.replace("_", "-"): value if isinstance(value, str) else round(value, 3)
        for name, value in attributes.items()
    }
    return [tag, named, *children]


def to_markup(node: Shape | str, sprites: Mapping[str, Shape] | None = None) -> str:
    if isinstance(node, str):
        return escape(_NOT_XML.sub("\ufffd", node), quote=False)
    tag, attributes, *children = node
    if tag == "sprite" and sprites:
        return to_markup(sprites[attributes["name"]], sprites)
    written = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(to_markup(child, sprites) for child in children)}</{tag}>"


def image_of(svg: str, description: str, style: str = FIT_WIDTH) -> Shape:
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return element("img", src=source, alt=description, style=style)


def image_html(svg: str, description: str) -> str:
    """For a result's HTML output: Jupyter shows no SVG output in a notebook it does not trust."""
    return to_markup(image_of(svg, description))


def width_in_ems(pixels: float) -> str:
    """A style for a picture with 12-pixel labels, so that they are the size of the page's text."""
    return f"width:{pixels / 12:.1f}em;{FIT_WIDTH}"


def hexagon(radius: float, **attributes: str | float) -> Shape:
    corners = ((radius * cos(radians(a)), radius * sin(radians(a))) for a in range(30, 390, 60))
    return element("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in corners), **attributes)


def icon(name: str, size: float, **attributes: str | float) -> Shape:
    """One of js/icons.json, centred. The sprite sheet fills in its outline."""
    fit = f"translate({-size / 2:g} {-size / 2:g}) scale({size / 512:.4f})"
    return element("icon", name=name, transform=fit, **attributes)
