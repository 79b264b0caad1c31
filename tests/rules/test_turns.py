from collections import Counter

import pytest

import bm_widget as bm

from helpers import commanded, dice, kinds, position, reach, refusal


def cards_of(game, turns):
    cards = []
    for _ in range(turns):
        cards.append(game.card)
        game.end_turn()
    return cards


def test_the_deck_is_shuffled():
    orders = {tuple(cards_of(bm.Game(seed=seed), 10)) for seed in range(20)}
    assert len(orders) == 20


def test_each_card_is_as_likely_to_be_on_top():
    # 26 of the 59 cards are Imperial: 881 of 2,000 expected, with a standard deviation of 22.
    assert 815 < sum(bm.Game(seed=seed).to_act == "imperial" for seed in range(2000)) < 947


def test_a_turn_belongs_to_the_side_on_the_card_even_many_times_running():
    game = bm.Game(cards=["orcs", "goblins", "orcs", "archers"], seed=0)
    turns = []
    for _ in range(4):
        turns.append((game.turn, game.to_act))
        game.end_turn()
    assert turns == [(1, "chaos"), (2, "chaos"), (3, "chaos"), (4, "imperial")]


def test_a_card_commands_every_unit_of_each_kind_it_pictures():
    game = bm.Game(cards=["goblins + orcs"], seed=0)
    assert commanded(game) == {"h10", "h11", "g11", "h12"}
    assert refusal(game, "move f10 f9").rule == "not_commanded"
    assert refusal(game, "move i6 i7").rule == "wrong_side"


@pytest.mark.parametrize(
    ("card", "lord"), [("lord knights", "l1"), ("champions of chaos: charge", "l12")]
)
def test_a_lord_acts_on_the_cards_of_his_knights(card, lord):
    assert commanded(position({}, card)) == {lord}


def test_a_unit_moves_and_then_attacks_once_each():
    game = position({"c7": "orcs", "e7": "men-at-arms"}, "orcs")
    game.move("c7", "d7")
    assert game.actions == ["attack d7 e7", "end turn"]
    assert refusal(game, "move d7 c7").rule == "already_moved"
    game.attack("d7", "e7", skulls=0)
    assert refusal(game, "attack d7 e7").rule == "already_attacked"


def test_attacking_first_gives_up_the_move():
    game = position({"c7": "orcs", "d7": "men-at-arms"}, "orcs")
    game.attack("c7", "d7", skulls=0)
    assert game.actions == ["end turn"]
    assert refusal(game, "move c7 b7").rule == "already_attacked"


def test_moving_and_attacking_are_both_optional():
    game = position({"c7": "orcs", "d7": "men-at-arms"}, "orcs", "orcs")
    before = game.units
    game.end_turn()
    assert (game.turn, game.units) == (2, before)


@pytest.mark.parametrize(("first", "second"), [("c5", "c9"), ("c9", "c5")])
def test_units_go_in_any_order_and_each_finishes_before_the_next(first, second):
    game = position({"c5": "orcs", "e5": "archers", "c9": "orcs", "e9": "archers"}, "orcs")
    stop = first.replace("c", "d")
    game.move(first, stop)
    blow = f"attack {stop} {first.replace('c', 'e')}"
    assert blow in game.actions
    game.move(second, second.replace("c", "d"))
    assert refusal(game, blow).rule == "unit_finished"


@pytest.mark.parametrize(
    ("kind", "enemy"), [("archers", "orcs"), ("crossbowmen", "orcs"), ("chaos bowmen", "archers")]
)
def test_missile_units_move_or_attack_never_both(kind, enemy):
    game = position({"c7": kind, "e7": enemy}, kind, kind)
    game.attack("c7", "e7", skulls=0)
    assert refusal(game, "move c7 d7").rule == "move_or_attack"
    game.end_turn()
    game.move("c7", "d7")
    assert refusal(game, "attack d7 e7").rule == "move_or_attack"


def test_a_card_still_commands_the_kinds_that_are_left():
    assert commanded(position({"c7": "orcs"}, "goblins + orcs")) == {"c7"}


def test_a_card_with_no_unit_left_is_no_turn_and_leaves_the_game_for_good():
    game = position({"a1": "cannon", "l12": "ogre"}, bystanders=False)
    assert Counter(cards_of(game, 27)) == {"cannon": 12, "ogre": 15}
    assert game.turn == 28
    assert kinds(game.log).count("card removed") == 59 - 9


def test_a_whole_pass_of_the_deck_with_no_turn_is_a_draw():
    rules = bm.Rules().replace(deck={"cannon": 0, "ogre": 0})
    game = position({"a1": "cannon", "l12": "ogre"}, bystanders=False, rules=rules)
    assert (game.outcome.winner, game.to_act) == (None, None)


def test_an_empty_deck_is_reshuffled_from_the_played_cards():
    game = bm.Game(seed=3)
    first, second = cards_of(game, 59), cards_of(game, 59)
    assert Counter(first) == Counter(second) == bm.Rules().deck
    assert first != second


def test_a_move_is_one_hex_to_a_free_hex():
    game = position({"c7": "orcs", "d7": "goblins", "b7": "archers"}, "orcs")
    assert reach(game, "move", "c7") == {"c6", "d6", "c8", "d8"}
    assert refusal(game, "move c7 d7").rule == "occupied"
    assert refusal(game, "move c7 b7").rule == "occupied"
    assert refusal(game, "move c7 c9").rule == "too_far"


def test_wolf_riders_go_up_to_two_hexes_on_a_double_move_and_then_attack():
    game = position({"e7": "wolf riders", "h7": "archers"}, "wolf riders: double move")
    assert len(reach(game, "move", "e7")) == 6 + 12
    assert refusal(game, "move e7 b7").rule == "too_far"
    (moved,) = game.move("e7", "g7")
    assert moved.path == ("f7", "g7")
    assert game.actions == ["attack g7 h7", "end turn"]


def test_wolf_riders_go_one_hex_on_any_other_card():
    assert len(reach(position({"e7": "wolf riders"}, "goblins + wolf riders"), "move", "e7")) == 6


@pytest.mark.parametrize(
    "obstacle",
    [
        {"units": {"f7": "goblins"}},
        {"units": {"f7": "archers"}},
        {"terrain": {"f7": "marsh"}},
        {"terrain": {"f7": "tower"}},
        {"terrain": {"f7": "ditch e"}},
        {"hedges": [("e7", "f7")]},
    ],
)
def test_a_double_move_passes_through_no_unit_and_over_no_obstacle(obstacle):
    options = {"units": {}} | obstacle
    game = position(
        options.pop("units") | {"e7": "wolf riders"}, "wolf riders: double move", **options
    )
    assert refusal(game, "move e7 g7").rule == "no_route"


def test_a_whole_army_card_commands_all_but_the_cannon_and_the_ogre():
    units = {"a1": "cannon", "c1": "archers", "e1": "lord knights", "a9": "ogre", "c9": "orcs"}
    game = position(units, "imperial army", "chaos army")
    assert commanded(game) == {"c1", "e1", "l1"}
    game.end_turn()
    assert commanded(game) == {"c9", "l12"}


def test_a_charge_gives_the_units_shown_one_more_attack_die():
    units = {"c7": "lord knights", "e7": "imperial knights", "d7": "orcs"}
    game = position(units, "lord knights: charge", "lord knights")
    assert dice(game, "c7", "d7") == (6, 3)
    assert dice(game, "e7", "d7") == (4, 3)
    assert dice(game, "d7", "c7") == (3, 5)
    assert len(game.attack("c7", "d7", skulls=0)[0].attack_faces) == 6
    game.end_turn()
    assert dice(game, "c7", "d7") == (5, 3)
