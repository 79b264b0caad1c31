"""Two people at one screen: neither's Undo takes back what the other has chosen."""

import pytest

import bm_widget as bm

from helpers import Browser


def deploying(manner):
    armies = [bm.Army("imperial", {"archers": 4}), bm.Army("chaos", {"orcs": 4})]
    zones = {"imperial": "north", "chaos": "south"}
    game = bm.Game(
        bm.Scenario(armies=armies, zones=zones, deployment=manner, map=bm.Map.open(8, 8))
    )
    return game, Browser(game)


def deploy(browser, *orders):
    for order in orders:
        browser.send("lift")
        assert "refusal" not in browser.send("act", action=f"deploy {order}")


def hexes(game):
    return sorted(unit.hex for unit in game.units)


@pytest.mark.parametrize("manner", ["alternating", "hidden"])
def test_undo_takes_back_the_last_players_unit_and_goes_no_further(manner):
    game, browser = deploying(manner)
    deploy(browser, "orcs a8", "archers a1")
    browser.send("undo")
    assert not browser.scene["canUndo"]
    assert browser.send("undo")["refusal"] == "Undo stops at the other player's choices."
    assert hexes(game) == ["a8"]


def test_whoever_lifts_the_curtain_cannot_undo_the_others_unit():
    game, browser = deploying("hidden")
    deploy(browser, "orcs a8")
    browser.send("lift")
    assert not browser.scene["canUndo"]
    assert "refusal" in browser.send("undo")
    assert hexes(game) == ["a8"]


@pytest.mark.parametrize("manner", ["alternating", "hidden"])
def test_the_other_players_deploy_for_me_outlasts_an_undo(manner):
    game, browser = deploying(manner)
    browser.send("lift")
    browser.send("help")
    deploy(browser, "archers a1")
    browser.send("undo")
    assert "refusal" in browser.send("undo")
    deploy(browser, "archers b1")
    assert (game.to_act, len(game.units)) == ("imperial", 3)
