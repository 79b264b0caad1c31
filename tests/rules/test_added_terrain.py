"""What the rules' terrain does to moves, dice and sight, and whether the armies can meet."""

import pytest

import bm_widget as bm

from helpers import reach, refusal

HOUSE = bm.Rules().replace(
    units={
        "eagles": {"side": "imperial", "combat": 3, "move": 3, "flying": True},
        "chariot": {"side": "imperial", "class": "cavalry", "combat": 4, "move": 3},
    },
    terrain={
        "chasm": {"admits": []},
        "thicket": {"admits": ["infantry"]},
        "bog": {"attack": -2, "defence": -1, "enemy_attack": 1},
    },
    deck={"eagles": 1, "chariot": 1},
)


def game_on(map, units, card=None, **more):
    scenario = bm.Scenario(units, map=map, rules=HOUSE)
    return bm.Game(scenario, cards=[card or units["a1"]], seed=0, **more)


@pytest.mark.parametrize(
    ("map", "dice"),
    [
        ("..", (3, 3)),
        ("^.", (4, 3)),
        (".*", (3, 4)),
        (".B", (4, 2)),
        ("B*", (1, 4)),
        ("BB", (2, 2)),
    ],
)
def test_terrain_changes_the_dice(map, dice):
    odds = game_on(map, {"a1": "eagles", "b1": "orcs"}).odds("a1", "b1")
    assert (odds.attack_dice, odds.defence_dice) == dice


@pytest.mark.parametrize("modules", [[], ["siege"]])
def test_entering_a_forest_ends_a_move_and_leaving_one_does_not(modules):
    game = game_on("*.*....", {"a1": "chariot", "g1": "orcs"}, modules=modules)
    assert set(reach(game, "move", "a1")) == {"b1", "c1"}
    error = refusal(game, "move a1 d1")
    assert error.rule == "forest"
    assert str(error).startswith("Entering the forest on c1 ends a move")


def test_a_move_goes_round_a_forest_if_it_is_long_enough():
    game = game_on(".*...\n.....", {"a1": "chariot", "e2": "orcs"})
    assert game.move("a1", "c1")[0].path == ("b2", "c2", "c1")


def test_a_flier_passes_over_a_forest():
    game = game_on(".**...", {"a1": "eagles", "f1": "orcs"})
    assert set(reach(game, "move", "a1")) == {"b1", "c1", "d1"}


def test_each_of_the_ogres_move_cards_is_a_move_of_its_own():
    game = game_on(".*...", {"a1": "ogre", "e1": "archers"}, force={"ogre": ["move"] * 2})
    game.move("a1", "b1")
    assert "move b1 c1" in game.actions


@pytest.mark.parametrize("modules", [[], ["siege"]])
@pytest.mark.parametrize(("shooter", "verb"), [("archers", "attack"), ("cannon", "fire")])
def test_no_one_shoots_across_a_hill_but_onto_one_and_from_one(shooter, verb, modules):
    units = {"a1": shooter, "c1": "orcs"}
    assert f"{verb} a1 c1" in game_on("^.^", units, modules=modules).actions
    error = refusal(game_on(".^.\n...", units, modules=modules), f"{verb} a1 c1")
    assert error.rule == "no_sight"
    assert str(error).startswith("The line of sight to c1 is blocked by the hill on b1.")


@pytest.mark.parametrize(("row", "seen"), [("*..", True), (".*.", True), ("**.", False)])
def test_a_line_between_two_hexes_is_blocked_only_by_both(row, seen):
    game = game_on(f"...\n{row}\n...", {"a1": "archers", "a3": "orcs"})
    assert ("attack a1 a3" in game.actions) == seen


@pytest.mark.parametrize(
    ("map", "own", "enemy", "meet"),
    [
        ("..C...", "archers", "orcs", False),
        ("..T...", "chariot", "orcs", True),
        ("..T...", "chariot", "wolf riders", False),
        (".CC...", "eagles", "orcs", True),
        (".CCC..", "eagles", "orcs", False),
        (".T~...", "chariot", "orcs", True),  # It is the river that parts them, as it always could.
    ],
)
def test_terrain_may_not_cut_the_armies_off(map, own, enemy, meet):
    units = {"a1": own, "f1": enemy}
    if meet:
        assert game_on(map, units).turn == 1
    else:
        with pytest.raises(bm.ScenarioError, match=r"terrain, [bc]1.*cuts the armies off"):
            game_on(map, units)


def test_terrain_may_not_cut_off_armies_that_are_yet_to_deploy():
    rows = ["." * 12] * 4
    field = bm.Scenario(map="\n".join([*rows, "C" * 12, *rows]), deployment="hidden", rules=HOUSE)
    with pytest.raises(bm.ScenarioError, match="The chasm cuts the armies off"):
        bm.Game(field)


def test_a_position_can_be_played_on_after_its_last_flier_is_destroyed():
    units = {"a1": "archers", "e1": bm.Unit("eagles", wounds=2), "f1": "orcs"}
    game = bm.Game(bm.Scenario(units, map="..C...", rules=HOUSE), cards=["orcs"])
    game.attack("f1", "e1", skulls=1, shields=0)
    assert [unit.kind for unit in bm.Game(game.position).units] == ["archers", "orcs"]
