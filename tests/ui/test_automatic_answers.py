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


def before_the_lords_turn(card="men-at-arms", units=None, **options):
    """Chaos is to end its turn. Imperial holds a castle with two gates."""
    scenario = bm.Scenario(
        {"g8": "men-at-arms", "a1": "orcs"} | (units or {}),
        terrain={"g7": "gate", "c7": "gate"},
        map=bm.Map.open(12, 12),
        opening={"siege": {"courtyard": ["g8:h9"], "siege_towers": []}},
    )
    game = bm.Game(scenario, cards=["orcs", card], seed=0, **options)
    browser = Browser(game)
    browser.send("act", action="end turn")
    return game, browser


def buttons(browser):
    return {button["action"] for button in browser.scene["buttons"]}


def test_the_gates_are_no_question_but_buttons_until_a_unit_acts():
    game, browser = before_the_lords_turn()
    assert "move g8 h8" in game.actions
    assert buttons(browser) == {"end turn", "open c7", "open g7"}
    assert browser.send("act", action="open g7") == {"id": "1"}
    assert buttons(browser) == {"end turn", "open c7"}
    browser.send("act", action="move g8 g7")
    assert (game.unit_at("g7").kind, buttons(browser)) == ("men-at-arms", {"end turn"})
    assert "refusal" in browser.send("act", action="open c7")


def test_one_undo_takes_back_a_gates_button():
    game, browser = before_the_lords_turn()
    before = snapshot(game)
    browser.send("act", action="open g7")
    browser.send("undo")
    assert (snapshot(game), game.terrain_at("g7")) == (before, "gate")
    assert "open g7" in buttons(browser)


def test_the_lord_is_asked_if_passing_would_turn_a_card():
    game, _ = before_the_lords_turn("ogre", {"g9": "ogre", "h9": "goblins"})
    assert set(game.actions) == {"open c7", "open g7", "pass"}


def test_the_other_side_is_not_offered_the_lords_gates():
    game, _ = before_the_lords_turn()
    other = Browser(game.board("chaos"))
    assert not buttons(other)
    assert "refusal" in other.send("act", action="open g7")
    assert game.terrain_at("g7") == "gate"


def test_a_lone_card_is_not_played_unasked_while_a_gate_could_be_opened_first():
    hands = {"first": "chaos", "imperial": ["g8"], "chaos": ["a1"]}
    scenario = bm.Scenario(
        {"g8": "men-at-arms", "a1": "orcs"},
        terrain={"g7": "gate"},
        opening={"siege": {"courtyard": ["g8:h9"], "siege_towers": []}, "hands": hands},
    )
    game = bm.Game(scenario, modules=["hands"], chaos="greedy", seed=0)
    browser = Browser(game)
    browser.send("act", action="pass")
    assert (game.actions, buttons(browser)) == (["play g8"], {"open g7"})
