from collections import Counter

import pytest

import bm_widget as bm

from helpers import kinds, on_the_mat, position

BORDERLANDS = bm.scenario("borderlands")


def winner(seed, **seats):
    game = bm.Game(seed=seed, **seats)
    game.play()
    return game.outcome and game.outcome.winner


@pytest.mark.parametrize(("side", "other"), [("imperial", "chaos"), ("chaos", "imperial")])
def test_greedy_beats_random_99_times_in_100(side, other):
    assert (
        sum(winner(seed, **{side: "greedy", other: "random"}) == side for seed in range(100)) >= 99
    )


def test_greedy_finishes_every_game_against_itself_and_either_side_can_win():
    assert {winner(seed, imperial="greedy", chaos="greedy") for seed in range(100)} == {
        "imperial",
        "chaos",
    }


def test_random_picks_evenly():
    firsts = Counter(
        position({"c7": "orcs"}, "orcs", "lord knights", chaos="random", seed=seed).units[1].hex
        for seed in range(700)
    )
    # Six moves and "end turn": 100 each, with a standard deviation of 9.
    assert len(firsts) == 7
    assert all(65 < count < 135 for count in firsts.values())


def turns_to_first_attack(game):
    while "attack" not in kinds(game.step()):
        assert game.turn < 20
    return game.turn - 1


def test_greedy_goes_round_by_a_ford():
    # The river lies between: d4, e4, over the ford on e3, e2, and d2 is beside the target.
    game = on_the_mat({"d4": "orcs", "c2": "men-at-arms"}, *["orcs"] * 20, bystanders=False)
    assert turns_to_first_attack(game) == 4


def test_greedy_walks_out_of_a_pocket_of_marsh_and_hedges():
    # Only the way west is open: b7, then round the outside by b6, c5 and d5 to e6, f6.
    game = position(
        {"c7": "orcs", "f7": "men-at-arms"},
        *["orcs"] * 20,
        terrain=dict.fromkeys(["d7", "d6", "d8", "c8"], "marsh"),
        hedges=[("c7", "c6")],
        bystanders=False,
    )
    assert game.hint("greedy") == "move c7 b7"
    assert turns_to_first_attack(game) == 6


def test_greedy_steps_round_a_friend_who_does_not_move():
    game = position(
        {"c7": "orcs", "d7": "goblins", "g7": "men-at-arms"}, *["orcs"] * 20, bystanders=False
    )
    assert turns_to_first_attack(game) == 4


@pytest.mark.parametrize(
    ("worse", "better", "terrain"),
    [
        ("archers", bm.Unit("archers", wounds=2), {}),
        ("archers", "archers", {"b7": "tower"}),
        (bm.Unit("archers", elite=True), "archers", {}),
        ("men-at-arms", "cannon", {}),
    ],
)
def test_greedy_takes_the_attack_with_the_best_expected_gain(worse, better, terrain):
    assert (
        position({"c7": "orcs", "b7": worse, "d7": better}, "orcs", terrain=terrain).hint("greedy")
        == "attack c7 d7"
    )


def test_greedy_moves_to_a_ditchs_open_side_before_it_attacks():
    game = position({"c7": "orcs", "d7": "men-at-arms"}, "orcs", terrain={"d7": "ditch w sw"})
    assert [str(event).split(":")[0] for event in game.step()[:2]] == [
        "Orcs move from c7 to d6.",
        "Orcs on d6 attack men-at-arms on d7",
    ]


def test_greedy_archers_shoot_rather_than_move():
    assert position({"c7": "archers", "e7": "orcs"}, "archers").hint("greedy") == "attack c7 e7"


def test_greedy_fires_at_the_best_target_and_not_beyond_hope():
    assert (
        position({"c7": "cannon", "e7": "ogre", "c11": "goblins"}, "cannon").hint("greedy")
        == "fire c7 e7"
    )
    assert position({"a1": "cannon"}, "cannon").hint("greedy").verb == "move"


def test_greedy_does_not_fire_through_its_own_knights_at_a_poor_target():
    game = position(
        {"c7": "cannon", "d7": "lord knights", "e7": "lord knights", "f7": "goblins"}, "cannon"
    )
    assert game.hint("greedy").verb == "move"


@pytest.mark.parametrize("tile", ["bouncing", "explosion"])
@pytest.mark.parametrize(("friend", "foe"), [("c8", "d8"), ("d8", "c8")])
def test_greedy_lays_a_harmful_tile_on_the_foe_not_the_friend(tile, friend, foe):
    game = position({"c7": "cannon", friend: "archers", foe: "goblins", "c9": "orcs"}, "cannon")
    assert game.fire("c7", "c9", tiles=[tile, "flying"])[2].hex == foe


def test_greedy_walks_the_ogre_in_and_keeps_him_there():
    cards = ["attack", "move", "move", "attack", "move", "attack"]
    game = position(
        {"c7": "ogre", "f7": "men-at-arms"},
        "ogre",
        "lord knights",
        force={"ogre": cards, "skulls": [0, 0]},
    )
    assert [kind for kind in kinds(game.step()) if kind in ("move", "attack")] == [
        "move",
        "move",
        "attack",
        "attack",
    ]


def test_greedy_takes_an_objective_rather_than_an_easy_kill():
    units = {"f2": "orcs", "e2": bm.Unit("cannon", wounds=2), "a12": "archers"}
    assert bm.Game(BORDERLANDS.replace(units=units), cards=["orcs"]).hint("greedy") == "move f2 f3"


def test_greedy_marches_on_an_objective():
    game = bm.Game(BORDERLANDS.replace(units={"e6": "orcs", "l12": "archers"}), cards=["orcs"] * 9)
    game.play()
    assert (game.outcome.reason, game.turn) == ("the orcs took the tower on f3", 4)


def test_greedy_steps_off_a_ford_for_a_friend_coming_the_other_way():
    units = {"e3": "wolf riders", "e4": "orcs", "l12": "archers"}
    game = bm.Game(BORDERLANDS.replace(units=units), cards=["wolf riders", "orcs", "orcs"])
    game.play(turns=3)
    assert game.outcome.reason == "the orcs took the tower on f3"


def test_greedy_shoots_the_unit_that_is_about_to_win():
    units = {"e5": "cannon", "e3": "goblins", "f5": "champions of chaos", "a12": "archers"}
    assert (
        bm.Game(BORDERLANDS.replace(units=units), cards=["cannon"]).hint("greedy") == "fire e5 e3"
    )


def test_greedy_keeps_back_the_unit_that_could_walk_into_a_cleared_objective():
    units = {"e3": "chaos warriors", "f2": "wolf riders", "f3": bm.Unit("archers", wounds=2)}
    scenario = BORDERLANDS.replace(units=units | {"a12": "archers"})
    game = bm.Game(scenario, cards=["chaos army"], force={"skulls": [1], "shields": [0]})
    game.step()
    assert game.outcome.reason == "the chaos warriors took the tower on f3"


def test_greedy_mans_the_tower_and_stays_in_it():
    game = bm.Game(cards=["crossbowmen"] * 4, seed=0)
    game.play(turns=4)
    assert game.unit_at("f3").kind == "crossbowmen"


def test_two_garrisons_do_not_wait_for_each_other_for_ever():
    scenario = bm.Scenario(
        {"a1": "men-at-arms", "f6": "orcs"},
        map=bm.Map.open(6, 6),
        objectives={"chaos": "a1", "imperial": "f6"},
    )
    game = bm.Game(scenario, seed=0)
    game.play()
    assert game.outcome.winner is not None


def test_a_hint_is_an_action_with_a_reason():
    game = position({"c7": "orcs", "d7": "archers"}, "orcs")
    hint = game.hint("greedy")
    assert "best expected gain" in hint.reason
    assert hint.reason in repr(hint)
    assert game.act(hint)[0].kind == "attack"
