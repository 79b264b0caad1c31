"""A built-in bot is given what a user's bot is given, and uses no more."""

import pytest

import bm_widget as bm
from bm_widget.bots import BOTS

MODULES = ["hands", "control_points", "ruin_guards"]


@pytest.mark.parametrize(("name", "turns"), [("random", 20), ("greedy", 40), ("expert", 3)])
def test_a_built_in_bot_plays_the_same_when_called_as_a_users_function(name, turns):
    def mine(view, actions):
        return BOTS[name](view, actions)

    by_name, by_function = (
        bm.Game(modules=MODULES, imperial=seat, chaos=seat, seed=2).play(turns=turns)
        for seat in (name, mine)
    )
    assert by_name
    assert by_name == by_function


@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_a_bots_turn_does_not_depend_on_the_enemys_hand(name):
    def advice_until_the_enemy_decides(chaos_hand):
        opening = {"hands": {"first": "imperial", "imperial": ["c8"], "chaos": chaos_hand}}
        units = {"c7": "archers", "c8": "lord knights", "e7": "orcs", "e8": "ogre", "e9": "goblins"}
        game = bm.Game(bm.Scenario(units, modules=["hands"], opening=opening), seed=0)
        advice = []
        while game.to_act == "imperial":
            hint = game.hint(name)
            advice.append((str(hint), hint.reason))
            game.act(hint)
        return advice

    one, other = map(advice_until_the_enemy_decides, (["e7", "e7"], ["e8", "e9"]))
    assert any(action.startswith("attack") for action, _ in one)
    assert one == other
