"""The whole print-and-play file, which needs no network and no script."""

from bm_widget.core.state import State
from bm_widget.core.words import counted
from bm_widget.reports.markup import Shape, element, to_markup
from bm_widget.rules.context import GameConfig
from bm_widget.ui.assets import ICON_CREDIT, asset
from bm_widget.ui.printing.battle import PrintedBattle
from bm_widget.ui.printing.cards import card_pages, playing_cards, unit_cards
from bm_widget.ui.printing.counters import counters
from bm_widget.ui.printing.layout import PAGE_HEIGHTS, section
from bm_widget.ui.printing.maps import map_pages, set_up_map
from bm_widget.ui.printing.rules_in_force import ordinary_dice, rules_in_force, victory
from bm_widget.ui.printing.set_up import set_up_steps
from bm_widget.ui.scene.shapes import shape

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<link rel="icon" href="data:,">
{title}
<style>{style}</style>
</head>
<body class="bm-print-page">
<fieldset><legend>Open this file in a browser tab of its own, choose the pages, and print</legend>
<label><input type="radio" name="pages" checked> Everything</label>
<label><input type="radio" name="pages" id="one-sided"> The one-sided pages</label>
<label><input type="radio" name="pages" id="two-sided"> The two-sided cards</label>
</fieldset>
{main}
</body>
</html>
"""


def to_html(config: GameConfig, state: State, paper: str | None) -> str:
    """With no `paper`, the pages fit either kind, and the printer chooses."""
    battle = PrintedBattle(config, state)
    # These come first, since they refuse a battle that is too large.
    cards, pieces = card_pages(playing_cards(battle)), counters(battle)
    maps = map_pages(battle, PAGE_HEIGHTS[paper] if paper else min(PAGE_HEIGHTS.values()))
    one_sided = [
        _scenario_sheet(battle, len(maps), len(cards)),
        shape("div", "flowing", unit_cards(battle), pieces),
        *maps,
    ]
    main = element("main", shape("div", "one-sided", *one_sided), shape("div", "two-sided", *cards))
    size = f"@page{{size:{paper}}}" if paper else ""
    return _PAGE.format(
        title=to_markup(element("title", battle.sheet["name"])),
        style=asset("picture.css") + asset("print.css") + size,
        main=to_markup(main, battle.sheet["sprites"]),
    )


def _scenario_sheet(battle: PrintedBattle, map_count: int, card_count: int) -> Shape:
    return shape(
        "div",
        "flowing",
        element("h1", battle.sheet["name"]),
        shape("p", "briefing", battle.sheet["briefing"]),
        element("figure", set_up_map(battle)),
        victory(battle),
        section("Setting up", *set_up_steps(battle)),
        _assembly(map_count, card_count),
        shape("div", "columns", *rules_in_force(battle, ordinary_dice(battle))),
    )


def _assembly(map_count: int, card_count: int) -> Shape:
    steps = ["Print at 100%, or “actual size”, so that this bar is 50 mm long."]
    if card_count:
        steps.append(
            f"Print the last {card_count} pages, the cards, as a job of their own: on both sides, "
            "flipped on the long edge. Cut them from the front. Print the rest on one side."
        )
    steps.append("Glue the counters to card before you cut them.")
    if map_count > 1:
        steps.append(
            f"The map has {counted(map_count, 'page')}. Cut each along its solid lines, and glue "
            "it onto its neighbours' strips, so that the diamonds are whole."
        )
    credit = f"Made with bm-widget, an unofficial fan version of Battle Masters. {ICON_CREDIT}"
    words = element("p", steps[0], " ", shape("span", "ruler"), " ", " ".join(steps[1:]))
    return section("Making the game", words, shape("p", "credit", credit))
