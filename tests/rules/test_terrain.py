import pytest

import bm_widget as bm

from helpers import dice, on_the_mat, position, reach, refusal


def test_the_river_cannot_be_entered_but_a_ford_can():
    game = on_the_mat({"e4": "orcs"}, "orcs")
    assert refusal(game, "move e4 f4").rule == "river"
    game.move("e4", "e3")
    assert game.unit_at("e3").kind == "orcs"


def test_a_ford_tile_opens_a_river_hex():
    assert "f4" in reach(on_the_mat({"e4": "orcs"}, "orcs", terrain={"f4": "ford"}), "move", "e4")


def test_a_marsh_cannot_be_entered():
    game = position({"c7": "orcs"}, "orcs", terrain={"d7": "marsh"})
    assert refusal(game, "move c7 d7").rule == "marsh"


@pytest.mark.parametrize(
    ("tile", "allowed"),
    [("ford", {"river"}), ("marsh", {"open", "river"}), ("ditch e", {"open"}), ("tower", {"open"})],
)
@pytest.mark.parametrize(
    ("hex", "printed"), {"d7": "open", "c7": "road", "f4": "river", "e3": "ford"}.items()
)
def test_each_tile_goes_only_on_its_kind_of_hex(tile, allowed, hex, printed):
    if printed in allowed:
        assert bm.Scenario(terrain={hex: tile}).terrain == {hex: tile}
    else:
        with pytest.raises(bm.ScenarioError, match=f"{hex} is {printed}"):
            bm.Scenario(terrain={hex: tile})


@pytest.mark.parametrize("hedge", [("c7", "c8"), ("e3", "e4")])
def test_a_hedge_may_not_cut_a_road_or_a_printed_ford(hedge):
    with pytest.raises(bm.ScenarioError, match="cut a road"):
        bm.Scenario(hedges=[hedge])


def test_a_hedge_may_run_beside_a_road():
    assert bm.Scenario(hedges=[("d7", "c7")]).hedges == (("c7", "d7"),)


@pytest.mark.parametrize(("origin", "target"), [("c7", "d7"), ("d7", "c7")])
def test_a_hedge_stops_movement_both_ways(origin, target):
    game = position({origin: "orcs"}, "orcs", hedges=[("c7", "d7")])
    assert refusal(game, f"move {origin} {target}").rule == "hedge"
    assert len(reach(game, "move", origin)) == 5


def test_a_hedge_has_no_effect_on_an_attack():
    game = position({"c7": "orcs", "d7": "men-at-arms"}, "orcs", hedges=[("c7", "d7")])
    assert "attack c7 d7" in game.actions
    assert dice(game, "c7", "d7") == (3, 3)


def test_nobody_leaves_a_ditch_across_a_fortified_side():
    game = position({"c7": "orcs"}, "orcs", terrain={"c7": "ditch e se sw"})
    assert reach(game, "move", "c7") == {"b7", "c6", "d6"}
    assert refusal(game, "move c7 d7").rule == "ditch"


def test_nobody_enters_a_ditch_across_a_fortified_side():
    game = position({"d7": "orcs", "b7": "orcs"}, "orcs", terrain={"c7": "ditch e"})
    assert refusal(game, "move d7 c7").rule == "ditch"
    assert "c7" in reach(game, "move", "b7")


@pytest.mark.parametrize("kind", ["men-at-arms", "archers", "goblins", "chaos bowmen"])
def test_infantry_may_enter_the_tower(kind):
    assert "d7" in reach(position({"c7": kind}, kind, terrain={"d7": "tower"}), "move", "c7")


@pytest.mark.parametrize("kind", ["imperial knights", "wolf riders", "cannon", "ogre"])
def test_nothing_else_may_enter_the_tower(kind):
    game = position({"c7": kind}, kind, terrain={"d7": "tower"}, force={"ogre": ["move"]})
    assert refusal(game, "move c7 d7").rule == "tower"


def test_taking_the_tower_means_destroying_its_holder_first():
    units = {"c7": "orcs", "e7": "orcs", "d7": bm.Unit("archers", wounds=2)}
    game = position(units, "orcs", terrain={"d7": "tower"})
    assert refusal(game, "move e7 d7").rule == "occupied"
    game.attack("c7", "d7", skulls=1, shields=0)
    assert "move e7 d7" in game.actions


def test_a_road_is_no_faster_than_open_ground():
    game = on_the_mat({"c8": "orcs"}, "orcs")
    assert [game.terrain_at(hex) for hex in ("c8", "c9", "d10")] == ["road"] * 3
    assert refusal(game, "move c8 d10").rule == "too_far"
