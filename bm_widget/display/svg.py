"""The scene as a static SVG."""

from bm_widget.battle.battle import Battle
from bm_widget.display.assets import asset
from bm_widget.display.pieces import EDGE_LAYER
from bm_widget.display.scene import picture_of
from bm_widget.display.shapes import centre, group, placed, shape, sprite
from bm_widget.display.sheet import sheet_of
from bm_widget.display.text import headline
from bm_widget.pages.markup import Shape, to_markup

CAPTION_HEIGHT = 46
LEAST_WIDTH = 480


def to_svg(battle: Battle, viewer: str | None) -> str:
    sheet, scene = sheet_of(battle.setup), picture_of(battle, viewer)
    width, height = max(sheet["width"], LEAST_WIDTH), sheet["height"] + CAPTION_HEIGHT
    heading, status = headline(battle)

    terrain: list[Shape] = []
    standing: list[Shape] = []
    for piece in sorted(scene["pieces"], key=lambda piece: piece["layer"]):
        drawn = placed(centre(piece["hex"]), *map(sprite, piece["sprites"]))
        (terrain if piece["layer"] < EDGE_LAYER else standing).append(drawn)
    zones = (
        placed(centre(hex), sprite(f"zone {side}"))
        for side, zone in scene["zones"].items()
        for hex in zone
    )
    ready = (placed(centre(hex), sprite("ready")) for hex in scene["ready"])

    picture = shape(
        "svg",
        "picture",
        shape("title", "", f"{heading}. {status}"),
        shape("style", "", asset("picture.css")),
        shape(
            "rect",
            f"caption {scene['prompt']['side'] or 'draw'}",
            width=width,
            height=CAPTION_HEIGHT - 4,
            rx=6,
        ),
        shape("text", "caption-heading", heading, x=10, y=18),
        shape("text", "caption-text", status, x=10, y=34),
        placed(
            (0, CAPTION_HEIGHT),
            sheet["landscape"],
            group(*terrain, sheet["names"], *zones, *ready, *standing, style="scenery"),
        ),
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
    )
    return to_markup(picture, sheet["sprites"])
