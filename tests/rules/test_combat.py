import pytest

import bm_widget as bm

from helpers import dice, kinds, position, reach, refusal


def test_melee_units_attack_an_adjacent_enemy_only():
    game = position({"c7": "orcs", "d7": "archers", "c9": "archers", "b7": "goblins"}, "orcs")
    assert reach(game, "attack", "c7") == {"d7"}
    assert refusal(game, "attack c7 c9").rule == "out_of_range"
    assert refusal(game, "attack c7 b7").rule == "friendly_target"
    assert refusal(game, "attack c7 c8").rule == "no_target"


@pytest.mark.parametrize(
    ("kind", "enemy", "in_range"),
    [
        ("archers", "orcs", "d7 e7"),
        ("crossbowmen", "orcs", "d7 e7 f7"),
        ("chaos bowmen", "archers", "d7 e7"),
    ],
)
def test_missile_units_attack_any_enemy_in_range_with_no_line_of_sight(kind, enemy, in_range):
    units = {"c7": kind} | dict.fromkeys(["d7", "e7", "f7", "g7"], enemy)
    game = position(units, kind, terrain={"d7": "tower"})
    assert reach(game, "attack", "c7") == set(in_range.split())


@pytest.mark.parametrize(
    ("skulls", "shields", "wounds"), [(0, 0, 0), (2, 0, 2), (3, 2, 1), (1, 3, 0), (2, 2, 0)]
)
def test_each_shield_cancels_a_skull_and_each_skull_left_is_a_wound(skulls, shields, wounds):
    game = position({"c7": "lord knights", "d7": "orcs"}, "lord knights")
    roll = game.attack("c7", "d7", skulls=skulls, shields=shields)[0]
    assert (len(roll.attack_faces), len(roll.defence_faces)) == (5, 3)
    assert (roll.attack_faces.count("skull"), roll.defence_faces.count("shield")) == (
        skulls,
        shields,
    )
    assert (game.unit_at("d7").wounds, game.unit_at("d7").lives) == (wounds, 3 - wounds)
    assert game.unit_at("c7").wounds == 0


def test_the_defender_rolls_against_every_attack_missiles_too():
    game = position({"c7": "archers", "g7": "archers", "e7": "orcs"}, "archers")
    game.attack("c7", "e7", skulls=2, shields=2)
    game.attack("g7", "e7", skulls=2, shields=1)
    assert game.unit_at("e7").wounds == 1


def test_wounds_add_up_and_the_third_destroys_a_unit():
    game = position({"c7": "orcs", "d7": "archers"}, "orcs", "orcs")
    game.attack("c7", "d7", skulls=2, shields=0)
    game.end_turn()
    assert kinds(game.attack("c7", "d7", skulls=1, shields=0)) == ["attack", "destroyed"]
    assert game.unit_at("d7") is None


def test_an_attack_across_a_fortified_side_has_a_die_fewer_and_its_defender_one_more():
    game = position(
        {"c7": "orcs", "d7": "men-at-arms", "e7": "orcs"}, "orcs", terrain={"d7": "ditch w"}
    )
    assert dice(game, "c7", "d7") == (2, 4)
    assert dice(game, "d7", "c7") == (2, 4)
    assert dice(game, "e7", "d7") == (3, 3)


def test_missile_units_ignore_a_ditch_even_from_next_to_it():
    game = position({"c7": "archers", "d7": "orcs"}, "archers", terrain={"d7": "ditch w"})
    assert dice(game, "c7", "d7") == (3, 3)
    assert dice(game, "d7", "c7") == (2, 4)


def test_two_ditches_on_one_side_count_once():
    game = position(
        {"c7": "orcs", "d7": "men-at-arms"}, "orcs", terrain={"c7": "ditch e", "d7": "ditch w"}
    )
    assert dice(game, "c7", "d7") == (2, 4)


def test_a_unit_in_the_tower_has_one_more_die_and_whoever_attacks_it_one_fewer():
    units = {"d7": "men-at-arms", "c7": "orcs", "f7": "chaos bowmen"}
    game = position(units, "orcs", terrain={"d7": "tower"})
    assert dice(game, "d7", "c7") == (4, 3)
    assert dice(game, "c7", "d7") == (2, 4)
    assert dice(game, "f7", "d7") == (1, 4)


def test_an_elite_unit_has_one_more_die_attacking_and_defending():
    game = position({"c7": bm.Unit("orcs", elite=True), "d7": "men-at-arms"}, "orcs")
    assert dice(game, "c7", "d7") == (4, 3)
    assert dice(game, "d7", "c7") == (3, 4)


def test_modifiers_add_up_with_no_upper_cap():
    units = {"c7": bm.Unit("lord knights", elite=True), "d7": bm.Unit("chaos warriors", elite=True)}
    game = position(units, "lord knights: charge", terrain={"c7": "ditch e", "d7": "tower"})
    assert dice(game, "c7", "d7") == (5 + 1 + 1 - 1 - 1, 4 + 1 + 1 + 1)
    assert [tuple(modifier) for modifier in game.odds("c7", "d7").modifiers] == [
        ("charge", 1, 0),
        ("ditch", -1, 1),
        ("tower", -1, 1),
        ("elite", 1, 1),
    ]


def test_a_roll_has_at_least_one_die():
    game = position(
        {"c7": "goblins", "d7": "archers"}, "goblins", terrain={"c7": "ditch e", "d7": "tower"}
    )
    assert len(game.attack("c7", "d7")[0].attack_faces) == 1
