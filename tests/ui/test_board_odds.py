"""Overlays, and the pages that the board opens."""

import json
from fractions import Fraction

import pytest

import bm_widget as bm
from bm_widget.probability.exact import percent

from helpers import Browser, position, snapshot

DUEL = {"c7": "orcs", "d7": "archers"}


def overlay(game, name):
    browser = Browser(game)
    game.widget.overlay = name
    return {hex: label for hex, label, _ in browser.scene["overlay"]["marks"]}


def test_the_cannon_overlay_follows_the_tiles():
    game = position(
        {"a7": "cannon", "b7": "goblins", "e7": "orcs"}, "cannon", force={"tiles": ["flying"]}
    )
    assert overlay(game, "cannon") == {"b7": "100%", "e7": "29%", "l12": "0%"}
    game.act("fire a7 e7")
    game.widget.overlay = None
    assert overlay(game, "cannon") == {"e7": "42%"}  # 6/9 × 5/8


def test_who_is_next_passes_over_cards_with_no_unit():
    game = position({"a1": "cannon", "a9": "ogre", "c9": "orcs"}, "cannon", bystanders=False)
    assert overlay(game, "next") == {"a1": "25%", "a9": "31%", "c9": "44%"}  # 4, 5 and 7 of 16


@pytest.mark.parametrize("hex", ["f7", "g7", "h7", "i7", "e5", "c7", "e9", "f10", "b11", "a12"])
def test_the_threat_to_a_hex_matches_trying_every_card_on_a_unit_placed_there(hex):
    units = {"e7": "wolf riders", "d10": "chaos bowmen", "c9": "orcs", "l1": "archers"}
    ground = {"terrain": {"d7": "marsh"}, "hedges": [("e7", "f6")], "bystanders": False}
    usable = reaching = 0
    for card, copies in bm.Rules().deck.items():
        game = position(units | {hex: "archers"}, card, **ground)
        if game.log[0].kind == "card":
            usable += copies
            moved = [game.copy() for _ in game.actions]
            for twin, action in zip(moved, game.actions[:-1], strict=False):
                twin.act(action)
            blows = [
                a for twin in moved for a in twin.actions if a.verb == "attack" and a.target == hex
            ]
            reaching += copies * bool(blows)
    marks = overlay(position(units, "archers", **ground), "threats")
    assert marks.get(hex, "0%") == percent(Fraction(reaching, usable))


def test_the_ogre_threatens_as_far_as_his_cards_allow():
    for wounds, last in [(0, "e7"), (4, "c7"), (5, "b7")]:
        game = position(
            {"a7": bm.Unit("ogre", wounds=wounds), "l1": "archers"}, "archers", bystanders=False
        )
        assert max(hex for hex in overlay(game, "threats") if hex[1:] == "7") == last


def test_an_overlay_keeps_the_selection():
    board = bm.Game(cards=["archers"]).widget
    board.selected, board.overlay = "d4", "next"
    assert board.selected == "d4"


@pytest.mark.parametrize(
    ("units", "card", "action", "exact"),
    [
        (DUEL, "orcs", "attack c7 d7", "125/1728"),
        ({"a7": "cannon", "e7": "orcs"}, "cannon", "fire a7 e7", "7/24"),
    ],
)
@pytest.mark.parametrize("view", ["working", "rolls"])
def test_studying_an_attack_leaves_the_game_and_its_dice_untouched(
    units, card, action, exact, view
):
    game = position(units, card)
    twin, browser = game.copy(), Browser(game)
    assert exact in json.dumps(browser.send("study", view=view, action=action)["page"])
    game.widget.show_odds = False
    assert exact not in json.dumps(browser.send("study", view=view, action=action)["page"])
    assert snapshot(game) == snapshot(twin)
    assert game.act(action) == twin.act(action)


def test_the_odds_of_an_attack_in_the_log_are_those_before_it():
    game = position(DUEL, "orcs")
    game.attack("c7", "d7", skulls=2, shields=0)
    browser = Browser(game)
    assert "with 3 lives to take" in json.dumps(
        browser.send("study", view="working", event=1)["page"]
    )
    assert "not an attack" in browser.send("study", view="working", event=0)["error"]


def test_each_place_for_a_tile_is_offered_with_what_it_would_do():
    game = position(
        {"c7": "cannon", "c8": "archers", "c9": "orcs"}, "cannon", force={"tiles": ["bouncing"]}
    )
    game.act("fire c7 c9")
    scene = Browser(game).scene
    facts = {
        offer["to"]: [fact[:2] for fact in scene["odds"][offer["odds"]]["facts"]]
        for offer in scene["offers"]
    }
    hit = ["Destroys the target", "100%"]
    assert facts == {"d8": [hit], "c8": [hit, ["Wounds the friend on c8", "100%"]]}


@pytest.mark.parametrize(
    ("tile", "unit", "effect"),
    [
        ("explosion", "goblins", "destroys the enemy goblins"),
        ("bouncing", "archers", "wounds your own archers"),
        ("bouncing", bm.Unit("goblins", 2), "destroys the enemy goblins"),
        ("flying", "goblins", "flies over the enemy goblins"),
    ],
)
def test_a_tiles_button_says_what_it_lands_on_and_what_its_odds_are_of(tile, unit, effect):
    scenario = bm.Scenario({"c7": "cannon", "d7": unit, "f8": "orcs"})
    game = bm.Game(scenario, cards=["cannon"], force={"tiles": [tile]}, seed=0)
    browser = Browser(game)
    browser.send("act", action="fire c7 f8")
    buttons = browser.scene["buttons"]
    assert {each["label"] for each in buttons} == {
        f"Lay on d7: {effect}",
        "Lay on d8: no unit there",
    }
    assert {each["oddsOf"] for each in buttons} == {"to destroy the target on f8"}
