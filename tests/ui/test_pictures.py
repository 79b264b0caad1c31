"""The static SVG and the text board."""

import json
import re
from xml.etree import ElementTree

import bm_widget as bm
from bm_widget.ui.assets import asset, icon_paths
from bm_widget.ui.scene.svg import heat_map

from helpers import position

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '<img src=x onerror="alert(1)"> & ]]>'


def test_the_svg_names_every_hex_and_draws_every_unit():
    picture = ElementTree.fromstring(bm.Game(cards=["orcs"]).to_svg())
    assert [node.get("data-hex") for node in picture.iter() if node.get("data-hex")] == list(
        bm.Scenario().map
    )
    bases = [node.tag for node in picture.iter() if node.get("class") == "bm-base"]
    assert (bases.count(f"{SVG}circle"), bases.count(f"{SVG}rect")) == (11, 14)
    assert sum(node.get("class") == "bm-ready" for node in picture.iter()) == 2


def test_the_svg_has_no_id_to_clash_and_nothing_to_fetch():
    assert not re.search(r"\bid=|href|url\(|<script", bm.Game().to_svg())


def test_a_users_text_stays_text_in_the_svg():
    kind = "<b>&\x00"
    rules = bm.Rules().replace(units={kind: {"side": "chaos", "combat": 1}})
    game = bm.Game(
        bm.Scenario({"a1": kind, "a2": "archers"}, name=HOSTILE), rules=rules, cards=[kind]
    )
    picture = ElementTree.fromstring(game.to_svg())
    assert f"{HOSTILE}, turn 1" in [node.text for node in picture.iter(f"{SVG}text")]
    assert not [node for node in picture.iter() if node.tag in (f"{SVG}img", f"{SVG}b")]


def test_every_kind_in_the_box_has_its_icon():
    assert {figures["icon"] for figures in bm.Rules().units.values()} <= icon_paths().keys()


def test_every_selector_is_prefixed_so_that_no_style_leaks():
    css = re.sub(
        r"@keyframes[^{]*\{(?:[^{}]*\{[^}]*\})*\}|:where\([^)]*\)",
        "",
        "".join(asset(f"{name}.css") for name in ("picture", "widget", "editor-forms", "lab")),
    )
    selectors = [
        part
        for rule in re.findall(r"([^{}]+)\{", css)
        if "@" not in rule
        for part in rule.split(",")
    ]
    assert len(selectors) > 100
    assert [selector for selector in selectors if ".bm-" not in selector] == []


def test_the_widget_is_under_250_kb_before_it_is_played():
    for card in bm.Rules().deck:  # The size depends on how many units may act.
        assert len(json.dumps(bm.Game(cards=[card], seed=0).widget.get_state())) < 250_000


def test_the_text_board():
    units = {"a1": "archers", "b2": bm.Unit("wolf riders", wounds=1, elite=True)}
    map = bm.Map(". . ~\nr . . .")
    game = position(
        units, "archers", map=map, terrain={"b1": "tower"}, hedges=[("a2", "b2")], bystanders=False
    )
    assert str(game).splitlines()[:-1] == [
        "A battle, turn 1. Imperial to play: archers.",
        "Move the archers on a1, or pick a target.",
        "",
        " odd    a   b   c",
        "   1    AR  []  ~~",
        "   2  r   wr2 .   .",
        "even  a   b   c   d",
        "",
        "Imperial: AR archers a1.",
        "Chaos: wr wolf riders b2 (elite).",
        "Terrain: b1 tower; hedge a2/b2.",
    ]


def test_each_display_carries_the_widget_an_svg_and_text():
    game = bm.Game(seed=1)
    for shown in (game, game.widget):
        data, metadata = shown._repr_mimebundle_()
        assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == game.widget.model_id
        assert (data["image/svg+xml"], data["text/plain"]) == (game.to_svg(), str(game))
        assert isinstance(metadata, dict)


def test_a_heat_map_never_calls_a_small_amount_nothing():
    setup = bm.Game()._engine.config
    svg = heat_map(setup, {"a1": 0.25, "a3": 0.5, "a5": 0.75}, "Falls", "")
    assert re.findall(r'bm-heat-text"><text[^>]*>([^<]*)', svg) == ["&lt;1", "&lt;1", "1"]
