from collections import Counter

import pytest

import bm_widget as bm

from helpers import commanded, kinds, position, reach, refusal


def ogre(units, *cards, wounds=0, **options):
    units = {"c7": bm.Unit("ogre", wounds=wounds)} | units
    return position(units, "ogre", force={"ogre": cards}, **options)


def pass_on_all(game):
    while "pass" in game.actions:
        game.act("pass")
    return [event.card for event in game.log if event.kind == "ogre card"]


def test_his_six_cards_are_shuffled_and_turned_one_at_a_time():
    assert kinds(ogre({}).log) == ["card", "ogre card"]
    runs = [tuple(pass_on_all(ogre({}, seed=seed))) for seed in range(200)]
    assert all(Counter(run) == {"move": 3, "attack": 3} for run in runs)
    assert len(set(runs)) == 20  # Six choose three.


def test_a_move_card_lets_him_move_one_hex_and_not_attack():
    game = ogre({"d7": "archers"}, "move")
    assert reach(game, "move", "c7") == {"b7", "c6", "d6", "c8", "d8"}
    assert refusal(game, "attack c7 d7").rule == "ogre_card"
    assert refusal(game, "move c7 c9").rule == "too_far"


def test_an_attack_card_lets_him_attack_a_neighbour_and_not_move():
    game = ogre({"d7": "archers", "c9": "archers"}, "attack")
    assert game.actions == ["attack c7 d7", "pass", "end turn"]
    assert refusal(game, "move c7 b7").rule == "ogre_card"


def test_he_attacks_several_times_in_a_turn_each_by_the_usual_rules():
    game = ogre({"e7": "archers"}, "move", "attack", "attack", "attack", terrain={"e7": "tower"})
    game.move("c7", "d7")
    rolls = [game.attack("d7", "e7", skulls=2, shields=1)[0] for _ in range(3)]
    assert [(len(roll.attack_faces), len(roll.defence_faces)) for roll in rolls] == [(3, 4)] * 3
    assert (game.unit_at("e7"), game.turn) == (None, 1)


@pytest.mark.parametrize("wounds", range(6))
def test_he_turns_one_card_fewer_for_each_wound(wounds):
    game = ogre({}, wounds=wounds)
    assert len(pass_on_all(game)) == 6 - wounds
    assert (game.actions, game.turn) == (["end turn"], 1)


def test_he_is_destroyed_at_six_wounds():
    game = position({"c7": "ogre", "d7": "lord knights"}, "lord knights", "lord knights")
    game.attack("d7", "c7", skulls=5, shields=0)
    assert game.unit_at("c7").lives == 1
    game.end_turn()
    game.attack("d7", "c7", skulls=1, shields=0)
    assert game.unit_at("c7") is None


def test_ending_the_turn_gives_up_the_rest_of_his_cards():
    game = position({"c7": "ogre"}, "ogre", "lord knights")
    assert kinds(game.end_turn()) == ["card"]


def test_a_win_stops_his_cards():
    game = ogre({"d7": "archers"}, "attack", bystanders=False)
    assert kinds(game.attack("c7", "d7", skulls=4, shields=0)) == ["attack", "destroyed", "outcome"]


def test_on_a_card_shared_with_others_he_starts_when_activated_and_finishes_first():
    game = position({"c7": "ogre", "h7": "orcs"}, "ogre + orcs")
    assert commanded(game) == {"c7", "h7"}
    assert refusal(game, "move c7 d7").rule == "ogre_card"
    game.act("activate c7")
    assert refusal(game, "move h7 i7").rule == "not_commanded"
    assert len(pass_on_all(game)) == 6
    assert commanded(game) == {"h7"}
