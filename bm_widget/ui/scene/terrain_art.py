"""The look of terrain that the rules or a module add, made from its colour and its icon."""

import warnings

from bm_widget.core.colours import NAMED, is_dark
from bm_widget.core.terrain import TerrainKind
from bm_widget.core.words import find_name, suggest
from bm_widget.reports.markup import Shape, icon
from bm_widget.ui.assets import icon_paths
from bm_widget.ui.scene.shapes import corners, group, placed, shape
from bm_widget.ui.scene.sprites import MAX_LETTERS

_INK, _PAPER = "#22262c", "#fff"
_BADGE = (-19.5, 3)  # Beside a unit's token, clear of its lives, its dice and its star.

# Each is an outline about (0, 0), on a square of 24.
TERRAIN_ICONS = {
    "trees": "M-4,-12l5,8h-2.5l4.5,7h-2.5l3.5,6h-6.5v3h-3v-3h-6.5l3.5,-6h-2.5"
    "l4.5,-7h-2.5zM6.5,-7l4,7h-2l3.5,7h-4.3v3h-2l-3.2,-5.700h2.8l-3,-4.8z",
    "hill": "M-12,7q4,-15 9,-15q4,0 7,7q2,-3 4,-1.5q2,2 4,9.5z",
    "rocks": "M-12,8l2,-10l6,-6l6,3l1.5,6l-3,7zM2.5,8l3,-7l4,1l2.5,6z",
    "waves": "".join(f"M-12,{y}q6,-5 12,0t12,0v3.5q-6,5 -12,0t-12,0z" for y in (-9, -2, 5)),
    "grass": "M-7,9l-5,-13l8,9l-1,-15l5,13l5,-14l-1,16l8,-8l-5,12z",
    "house": "M0,-11l12,11h-3v10h-6v-7h-6v7h-6v-10h-3z",
}


def terrain_tile(name: str, kind: TerrainKind) -> Shape:
    colour, ink = _colours(kind)
    ground = shape("polygon", points=corners(radius=28.6), fill=colour, stroke=_INK)
    # The hex's name is printed on its tip, in dark letters.
    tip = shape("path", d="M0,-28L17,-18.2v1H-17v-1z", fill=_PAPER, fill_opacity=0.65)
    icons = [*TERRAIN_ICONS, *icon_paths()]
    if len(kind.icon) > MAX_LETTERS and not find_name(kind.icon, icons):
        warnings.warn(
            f"There is no icon {kind.icon!r} for the {name}, so it is drawn with letters. "
            + suggest(kind.icon, icons),
            stacklevel=1,
        )
    return group(ground, tip, placed((0, 3), _picture(kind.icon or name[:2].title(), 28, ink)))


def terrain_badge(name: str, kind: TerrainKind) -> Shape:
    """It is drawn over any unit on the tile, since the unit hides the tile's own icon."""
    colour, ink = _colours(kind)
    disc = shape("circle", r=7, fill=colour, stroke=ink)
    return placed(_BADGE, disc, _picture(kind.icon or name[:2].title(), 9.5, ink))


def _colours(kind: TerrainKind) -> tuple[str, str]:
    colour = kind.colour or NAMED["tan"]
    return colour, _PAPER if is_dark(colour) else _INK


def _picture(name: str, side: float, ink: str) -> Shape:
    """An icon, or else the first two characters of its name."""
    if own := find_name(name, TERRAIN_ICONS):
        return shape("path", d=TERRAIN_ICONS[own], fill=ink, transform=f"scale({side / 24:.3f})")
    if known := find_name(name, icon_paths()):
        return icon(known, side, fill=ink)
    letters = shape("text", "letters", name[:MAX_LETTERS], y=6, fill=ink)
    return group(letters, transform=f"scale({side / 22:.3f})")
