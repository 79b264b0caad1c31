"""The board asks only when there is a choice, or a secret to keep from another person."""

import pytest

import bm_widget as bm

from helpers import Browser, position, snapshot


def about_to_be_attacked(holds, chaos="greedy"):
    """Imperial is to end its turn. Chaos's only card then makes the orcs attack the men-at-arms."""
    hands = {"first": "imperial", "imperial": ["a1", "a5", holds], "chaos": ["d7"]}
    units = {
        "a1": "imperial lord",
        "a3": "crossbowmen",
        "a5": "archers",
        "c7": "men-at-arms",
        "d7": "orcs",
    }
    scenario = bm.Scenario(units, opening={"hands": hands}, map=bm.Map.open(12, 12))
    game = bm.Game(scenario, modules=[bm.Hands(method=2)], chaos=chaos, seed=0, force={"skulls": 0})
    game.act("play a1")
    return game


def test_against_a_bot_a_counter_attack_is_offered_only_with_the_card():
    with_card, without = about_to_be_attacked("c7"), about_to_be_attacked("a3")
    for game in (with_card, without):
        assert Browser(game).send("act", action="end turn") == {"id": "1"}
        assert "attack" in [event.kind for event in game.log]
    assert (with_card.turn, with_card.actions) == (2, ["counter", "pass"])
    assert without.turn == 3


def test_one_undo_takes_back_the_click_and_what_was_answered_after_it():
    game = about_to_be_attacked("a3")
    before = snapshot(game)
    Browser(game).send("act", action="end turn")
    game.undo()
    assert snapshot(game) == before


def test_a_script_is_still_asked_even_while_a_board_is_shown():
    game = about_to_be_attacked("a3")
    Browser(game)
    game.end_turn()
    assert game.actions == ["pass"]


def test_it_is_asked_if_another_person_plays():
    game = about_to_be_attacked("a3", chaos="human")
    game.end_turn()
    Browser(game.board("chaos")).send("step")
    assert (game.to_act, game.actions) == ("imperial", ["pass"])


def test_it_is_asked_if_another_person_watches():
    game = about_to_be_attacked("a3")
    game.invite()
    Browser(game).send("act", action="end turn")
    assert game.actions == ["pass"]


def test_a_cannon_tile_with_one_hex_to_go_on_is_laid():
    game = position({"c7": "cannon", "f7": "orcs"}, "cannon", force={"tiles": ["flying"] * 3})
    scripted = game.copy()
    scripted.act("fire c7 f7")
    assert scripted.actions == ["place d7"]
    Browser(game).send("act", action="fire c7 f7")
    assert game.actions == ["end turn"]


class Toll(bm.Module):
    """After a move, its side must pay, and with `rolls` a die is then rolled."""

    name = "toll"

    def __init__(self, rolls):
        self.rolls = rolls

    def on_arrival(self, play, unit, cause):
        yield from play.ask(unit.side, "Pay.", [bm.kit.Option(bm.kit.Action("pay"))], "toll")
        if self.rolls:
            yield bm.kit.Chance("toll", (1, 2))


@pytest.mark.parametrize(("rolls", "left"), [(False, ["end turn"]), (True, ["pay"])])
def test_skipping_never_takes_away_the_chance_to_undo(rolls, left):
    game = position({"c7": "orcs"}, "orcs", modules=[Toll(rolls)])
    browser = Browser(game)
    browser.send("act", action="move c7 d7")
    assert game.actions == left
    browser.send("undo")
    assert game.unit_at("c7").kind == "orcs"


def test_a_choice_that_makes_no_difference_is_not_asked_even_between_two_people():
    game = bm.Game("castle", seed=0)
    game.step()
    scripted, browser = game.copy(), Browser(game)

    def is_about_gates(game):
        return any(action.verb == "open" for action in game.actions)

    asked = []
    for _ in range(6):
        browser.send("step")
        scripted.step()
        asked.append((is_about_gates(game), is_about_gates(scripted)))
    assert (False, True) in asked
    assert (True, False) not in asked
