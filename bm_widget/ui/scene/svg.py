"""Static SVG: a battle, a scenario, or a heat map."""

from collections.abc import Iterable, Mapping

from bm_widget.authoring.draft import Draft, draft_of
from bm_widget.core.ruleset import Ruleset, read_rules
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.words import counted
from bm_widget.engine.engine import Engine
from bm_widget.reports.markup import FIT_WIDTH, Shape, to_markup
from bm_widget.rules.context import Factories, GameConfig
from bm_widget.ui.assets import ICON_CREDIT, asset
from bm_widget.ui.protocol.scenes import ScenePiece, Sheet
from bm_widget.ui.scene.draft import draft_pieces, draft_sheet
from bm_widget.ui.scene.pieces import EDGE_LAYER, without_idle_badges
from bm_widget.ui.scene.scene import picture_of
from bm_widget.ui.scene.shapes import centre, group, placed, shape, sprite
from bm_widget.ui.scene.sheet import sheet_of
from bm_widget.ui.scene.text import headline

CAPTION_HEIGHT = 46
MIN_WIDTH = 480


def to_svg(engine: Engine, viewer: str | None) -> str:
    scene = picture_of(engine, viewer)
    marks = [*_zones(scene["zones"]), *(placed(centre(h), sprite("ready")) for h in scene["ready"])]
    heading, status = headline(engine)
    caption = heading, scene["fault"] or status, scene["prompt"]["side"]
    return _picture(sheet_of(engine.config), scene["pieces"], marks, *caption)


def scenario_svg(scenario: ScenarioData, factories: Factories) -> str:
    return draft_svg(draft_of(scenario), read_rules(scenario.rules), factories)


def draft_svg(draft: Draft, ruleset: Ruleset, factories: Factories) -> str:
    scenario, sheet = draft.base, draft_sheet(draft, ruleset, draft.modules, factories)
    facts = [counted(len(draft.units), "unit") + " placed"]
    if scenario.deployment:
        facts.append(f"{scenario.deployment} deployment")
    facts += (module.name for module in draft.modules)
    pieces, marks = draft_pieces(draft, ruleset, sheet), _zones(scenario.zones)
    return _picture(sheet, pieces, marks, scenario.name or "A position", ", ".join(facts) + ".")


def heat_map(config: GameConfig, amounts: Mapping[str, float], heading: str, legend: str) -> str:
    draft = draft_of(config.scenario)._replace(units={}, modules=config.modules)
    sheet, most = (
        draft_sheet(draft, config.ruleset, config.modules, config.factories),
        max(amounts.values(), default=1),
    )
    marks = [
        placed(
            centre(hex),
            group(sprite("outline"), style="heat", fill_opacity=0.1 + 0.8 * amount / most),
            _outlined(f"{amount:.0f}" if amount > 0.5 else "<1", "heat-text", y=5),
        )
        for hex, amount in amounts.items()
    ]
    return _picture(sheet, draft_pieces(draft, config.ruleset, sheet), marks, heading, legend)


def _outlined(words: str, style: str, **place: float) -> Shape:
    """Drawn again over its outline, since not every SVG reader knows `paint-order`."""
    fill = shape("text", "", words, stroke="none", aria_hidden="true", **place)
    return group(shape("text", "", words, **place), fill, style=style)


def _zones(zones: Mapping[str, Iterable[str]]) -> list[Shape]:
    return [placed(centre(hex), sprite(f"zone {side}")) for side in zones for hex in zones[side]]


def stacked(pieces: Iterable[ScenePiece], marks: Iterable[Shape]) -> list[Shape]:
    """The pieces in the order of drawing. `marks` lie on the terrain, and under the units."""
    terrain: list[Shape] = []
    standing: list[Shape] = []
    for piece in sorted(pieces, key=lambda piece: piece["layer"]):
        label = [_outlined(piece["label"], "tag", x=13, y=26)] if "label" in piece else []
        drawn = placed(centre(piece["hex"]), *map(sprite, piece["sprites"]), *label)
        (terrain if piece["layer"] < EDGE_LAYER else standing).append(drawn)
    return [*terrain, *marks, *standing]


def _picture(
    sheet: Sheet,
    pieces: list[ScenePiece],
    marks: list[Shape],
    heading: str,
    status: str,
    side: str | None = None,
) -> str:
    width, height = max(sheet["width"], MIN_WIDTH), sheet["height"] + CAPTION_HEIGHT
    picture = shape(
        "svg",
        "picture",
        shape("title", "", f"{heading}. {status}"),
        shape("metadata", "", ICON_CREDIT),
        shape("style", "", asset("picture.css")),
        shape(
            "rect",
            f"caption {side or 'draw'}",
            width=width,
            height=CAPTION_HEIGHT - 4,
            rx=6,
        ),
        shape("text", "caption-heading", heading, x=10, y=18),
        shape("text", "caption-text", status, x=10, y=34),
        placed(
            (0, CAPTION_HEIGHT),
            sheet["landscape"],
            group(*stacked(without_idle_badges(pieces), [sheet["names"], *marks]), style="scenery"),
        ),
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
    )
    picture[1]["style"] = FIT_WIDTH
    return to_markup(picture, sheet["sprites"])
