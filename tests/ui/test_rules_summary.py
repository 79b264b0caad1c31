"""The page that a board's Rules button opens."""

import pytest

import bm_widget as bm
from bm_widget import kit

from helpers import Browser, snapshot


def words(shape):
    if isinstance(shape, str):
        return shape
    return "" if shape[0] == "style" else " ".join(filter(None, map(words, shape[2:])))


def summary(game, side=None):
    return " ".join(words(Browser(game.board(side)).send("rules")["page"]).split())


def test_it_has_what_this_battle_needs_and_nothing_for_paper():
    text = summary(bm.Game("quick", seed=0))
    for rule in (
        "Chaos also wins by taking the tower",
        "Each shield cancels a skull",
        "Skull. On 3 of the die's 6 faces.",
        "Crossbowmen. Imperial infantry, with 3 dice.",
        "6 lives",
        "3 × explosion",
        "2 × cannon; ",
    ):
        assert rule in text
    for absent in ("Goblins", "0 ×", "ordinary six-sided", "unit card", "flying unit", "Hedge"):
        assert absent not in text


def test_it_follows_house_rules():
    rules = bm.Rules().replace(
        sides={"chaos": "Raiders"},
        units={"orcs": {"combat": 6, "lives": 2, "flying": True}},
        die={"skull": 5},
    )
    text = summary(bm.Game(bm.Scenario({"c7": "archers", "d7": "orcs"}), rules=rules))
    assert "Raiders infantry, with 6 dice" in text
    for rule in ("2 lives", "A flying unit passes", "Skull. On 5 of the die's 8 faces."):
        assert rule in text
    assert "cannon" not in text


def test_it_follows_modules_a_users_own_too():
    class Fog(bm.Module):
        def printout(self, view):
            return kit.Printout(["<b>Fog</b> hides all."], set_up=["The spy is on c7."])

    text = summary(bm.Game("castle", modules=["hands", Fog()], seed=0))
    for rule in ("There is no Battle deck", "Strike. On 1 of", "<b>Fog</b> hides all."):
        assert rule in text
    assert "Turn the top Battle card" not in text
    assert "The spy" not in text


def test_a_starting_hand_is_printed_but_not_shown_on_the_board(tmp_path):
    units = {"c7": "archers", "d7": "orcs", "e7": "goblins"}
    battle = bm.Scenario(units, modules=["hands"], opening={"hands": {"chaos": ["e7"]}})
    bm.print_and_play(battle, tmp_path / "game.html")
    assert "in place of a draw: e7." in (tmp_path / "game.html").read_text("utf-8")
    assert "e7" not in summary(bm.Game(battle, seed=0), "imperial")


@pytest.mark.parametrize("key", ["grunburg", "plains", "pitched", "reckoning"])
def test_it_is_the_same_all_through_a_game_and_changes_nothing(key):
    game, unread = bm.Game(key, seed=1), bm.Game(key, seed=1)
    first = summary(game)
    for each in (game, unread):
        each.play(3)
    assert summary(game, "chaos") == first
    assert snapshot(game) == snapshot(unread)
    assert ("Units off the map count as alive" in first) == (key == "grunburg")


def test_a_campaigns_elites_are_explained():
    campaign = bm.Campaign(seed=0)
    assert "An elite unit" not in summary(campaign.game)
    campaign.game.resign()
    campaign.next_battle()
    assert "An elite unit" in summary(campaign.game)
