"""The sprite sheet. Each sprite is drawn about (0, 0), the middle of its hex."""

import warnings
from collections.abc import Mapping

from bm_widget.core import checks
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import SIDES, UnitKind
from bm_widget.core.words import find_name, initials, suggest
from bm_widget.reports.markup import Shape, icon
from bm_widget.rules.hook_types import Art
from bm_widget.rules.tower import RUBBLE_TO_FALL
from bm_widget.ui.assets import icon_paths
from bm_widget.ui.scene.shapes import (
    ANGLES,
    APOTHEM,
    corners,
    group,
    pair,
    placed,
    shape,
    sprite,
    towards,
)

MAX_PIPS = 7
MAX_LETTERS = 2


def sprite_sheet(ruleset: Ruleset, art: Mapping[str, Art]) -> dict[str, Shape]:
    sprites = _terrain() | _markers() | dice_sprites() | _tiles_and_cards()
    sprites |= {name: _with_icon_paths(each.shape) for name, each in art.items()}
    for kind in ruleset.kinds.values():
        sprites[f"figure {kind.name}"] = _emblem(kind)
        for left in range(1, kind.lives + 1):
            sprites[f"lives {left}/{kind.lives}"] = _lives(left, kind.lives)
    return sprites | {f"token {kind.label}": _token(kind) for kind in ruleset.fielded}


def _icon(name: str, side: float, style: str = "") -> Shape:
    return _with_icon_paths(icon(name, side, **({"class": f"bm-{style}"} if style else {})))


def _with_icon_paths(drawing: Shape) -> Shape:
    """The drawing, with each named icon replaced by its path."""
    tag, attributes, *children = drawing
    if tag != "icon":
        return [
            tag,
            attributes,
            *(c if isinstance(c, str) else _with_icon_paths(c) for c in children),
        ]
    outline = icon_paths()[checks.one_of(attributes["name"], icon_paths(), "icon")]
    return ["path", {**{key: v for key, v in attributes.items() if key != "name"}, "d": outline}]


def _emblem(kind: UnitKind) -> Shape:
    """The kind's icon. If there is no icon of that name, one or two letters are drawn."""
    if name := find_name(kind.icon, icon_paths()):
        return _icon(name, 27)
    if len(kind.icon) > MAX_LETTERS:
        warnings.warn(
            f"There is no icon {kind.icon!r} for the {kind.name}, so it is drawn with letters. "
            + suggest(kind.icon, icon_paths()),
            stacklevel=1,
        )
    letters = kind.icon if len(kind.icon) <= MAX_LETTERS else ""
    return shape("text", "letters", letters or initials(kind.name).title(), y=6)


def unknown_token(kind: str) -> Shape:
    """The token of a kind of unit that the rules do not have."""
    letters = shape("text", "letters", initials(kind).title(), y=6, fill="#fff")
    return group(shape("circle", r=19, fill="#59616b", stroke="#fff", stroke_width=2), letters)


def _base(side: str) -> list[Shape]:
    """Imperial tokens are round and Chaos tokens square, for those who cannot tell the colours."""

    def outline(style: str, x: float = 0, y: float = 0) -> Shape:
        if side == "imperial":
            return shape("circle", style, cx=x, cy=y, r=20)
        return shape("rect", style, x=x - 18.5, y=y - 18.5, width=37, height=37, rx=6)

    return [outline("shadow", 0.6, 1.8), outline("base")]


def _token(kind: UnitKind) -> Shape:
    # Placed by coordinates where possible: a browser paints each transform separately.
    return group(
        *_base(kind.side),
        placed((0, -3.4), sprite(f"figure {kind.name}"), style="figure"),
        *_dice_badge(kind),
        style=kind.side,
    )


def _dice_badge(kind: UnitKind) -> list[Shape]:
    """Such as "3", or "5/3" for five dice in attack and three in defence."""
    if kind.defence == kind.combat:
        dice, x, y = str(kind.combat), 15.0, -14
        back = shape("circle", "badge", cx=x, cy=y, r=6.3)
    else:
        dice = f"{kind.combat}/{kind.defence}"
        half_width = 1 + 2.8 * len(dice)
        # It grows leftwards, above the figure, so that it stays on a printed counter.
        x, y = 21.3 - half_width, -16
        back = shape("ellipse", "badge", cx=x, cy=y, rx=half_width, ry=6.3)
    return [back, shape("text", "badge-text", dice, x=x, y=y + 3.2)]


def _lives(left: int, full: int) -> Shape:
    if full > MAX_PIPS:
        return shape("text", "lives-text", f"{left}/{full}", y=16.5)
    gap = min(6.2, 27 / full)
    return group(
        *(
            shape(
                "circle",
                "life" if pip < left else "life lost",
                cx=(pip - (full - 1) / 2) * gap,
                cy=13.8,
                r=min(2.2, gap * 0.38),
            )
            for pip in range(full)
        )
    )


def _terrain() -> dict[str, Shape]:
    stones = [(-11, -2), (-5.5, 2.2), (0, -1.8), (5.5, 2.2), (11, -1.6)]
    bushes = [(APOTHEM + (1 if index % 2 else -1), -13.5 + 4.5 * index) for index in range(7)]
    hedge = group(
        *(shape("circle", "bush", cx=x, cy=y, r=4.2) for x, y in bushes),
        *(shape("circle", "leaf", cx=x - 0.8, cy=y - 0.8, r=2) for x, y in bushes),
    )
    turret = shape("circle", "turret", r=5.2)
    rampart = group(
        shape("path", "trench", d="M23.2,-13.4V13.4"),
        shape(
            "path",
            "stakes",
            d="".join(f"M22,{y - 1.6}l8,1.6l-8,1.6z" for y in (-10, -3.4, 3.4, 10)),
        ),
    )
    sprites = {
        "shallows": group(
            shape("rect", "shallows", x=-19, y=-8, width=38, height=16, rx=8),
            *(shape("ellipse", "stone", cx=x, cy=y, rx=2.5, ry=3.3) for x, y in stones),
        ),
        "terrain ford": group(
            shape("polygon", "ford", points=corners(radius=26)),
            group(sprite("shallows"), transform="rotate(90)"),
        ),
        "terrain marsh": group(
            shape("polygon", "marsh", points=corners(radius=29)),
            shape("ellipse", "pool", cx=-3, cy=11, rx=16, ry=6.5),
            shape("ellipse", "pool", cx=12, cy=-5, rx=9, ry=4),
            placed((0, 1), _icon("swamp", 33, "reeds")),
        ),
        "terrain ditch": shape("polygon", "earth", points=corners(radius=28)),
        "terrain tower": group(
            shape("polygon", "masonry", points=corners(radius=29)),
            shape("polygon", "battlements", points=corners(radius=27)),
            *(placed(towards((0, 0), 30 + a, 26), turret) for a in ANGLES.values()),
            placed((0, 1.5), _icon("stone-tower", 35, "keep")),
        ),
    }
    for way, angle in ANGLES.items():
        sprites[f"hedge {way}"] = group(hedge, transform=f"rotate({angle})")
        sprites[f"ditch {way}"] = group(rampart, transform=f"rotate({angle})")
    return sprites


def _markers() -> dict[str, Shape]:
    star = " ".join(
        pair(towards((-15, -14), -90 + 36 * index, 3.2 if index % 2 else 7.5))
        for index in range(10)
    )
    sprites = {
        "bare hex": shape("polygon", "grass-0", points=corners(radius=29)),
        "banner": _icon("flying-flag", 27),
        "elite": shape("polygon", "star", points=star),
        "ready": shape("polygon", "ready", points=corners(radius=27.5)),
        "outline": shape("polygon", points=corners(radius=28)),
        "aim": group(
            shape("circle", r=23),
            shape("path", d="M-28,0h11M17,0h11M0,-28v11M0,17v11"),
            style="aim",
        ),
    }
    for side in SIDES:
        flag = shape("path", "pennant", d="M0,0V-19l13,4.5l-13,4.5")
        sprites[f"objective {side}"] = placed((19, 17), flag, style=side)
        large = group(flag, transform="scale(2)")
        sprites[f"tool objective {side}"] = placed((-9, 20), large, style=side)
        sprites[f"zone {side}"] = shape("polygon", f"zone {side}", points=corners(radius=29.4))
        query = shape("text", "figure query", "?", y=8.5)
        sprites[f"face down {side}"] = group(*_base(side), query, style=side)
    for count in range(1, RUBBLE_TO_FALL + 1):
        heaps = (
            placed(
                (-20 + 7 * index, 13 + 4 * index),
                shape("circle", "rubble", r=5.5),
                _icon("stone-pile", 8, "keep"),
            )
            for index in range(count)
        )
        sprites[f"rubble {count}"] = group(*heaps)
    return sprites


def dice_sprites() -> dict[str, Shape]:
    die = shape("rect", "die", x=-14, y=-14, width=28, height=28, rx=6)
    return {
        "die skull": group(die, _icon("death-skull", 21, "ink")),
        "die shield": group(die, _icon("shield", 19, "shield")),
        "die blank": die,
    }


def _tiles_and_cards() -> dict[str, Shape]:
    """Cannon tiles and Ogre cards, each within a square of 30."""
    card = {"x": -11.5, "y": -14.5, "width": 23, "height": 29, "rx": 3}
    sprites = {
        "tile back": shape("circle", "back", r=13.5),
        "ogre back": shape("rect", "back", **card),
        "ogre move": group(shape("rect", "ogre-move", **card), _icon("boot-prints", 19, "ink")),
        "ogre attack": group(shape("rect", "ogre-attack", **card), _icon("spiked-mace", 19, "ink")),
    }
    for tile, picture in {
        "flying": "cannon-ball",
        "bouncing": "ricochet",
        "explosion": "spiky-explosion",
    }.items():
        sprites[f"tile {tile}"] = group(
            shape("circle", f"tile {tile}", r=13.5), _icon(picture, 19, "ink")
        )
        sprites[f"laid {tile}"] = group(
            sprite(f"tile {tile}"), transform="translate(-12 -3) scale(0.8)"
        )
    return sprites
