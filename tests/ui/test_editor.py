"""The editor, from the browser's end of its comm."""

import pytest
from editing import editing

import bm_widget as bm

from helpers import Browser

EAST, SOUTH_EAST, WEST = 0, 1, 3


def test_a_position_is_built_from_nothing():
    editor, hand = editing()
    hand.use("unit archers", "c7")
    assert editor.scenario == bm.Scenario({"c7": "archers"})
    assert editor.faults == ["units: Chaos has no unit, and a battle needs both sides."]
    hand.use("unit orcs", "e7")
    hand.send("adjust", hex="e7", wounds=2, elite=True)
    hand.send("move", hex="e7", to="d7")
    hand.use("tower", "d7")
    for side in (EAST, WEST, SOUTH_EAST, WEST):
        hand.use("ditch", "g6", side)
    hand.use("hedge", "g8", EAST)
    hand.use("objective imperial", "d8")
    assert editor.scenario == bm.Scenario(
        {"c7": "archers", "d7": bm.Unit("orcs", 2, True)},
        terrain={"d7": "tower", "g6": "ditch e se"},
        hedges=[("g8", "h8")],
        objectives={"imperial": "d8"},
    )
    assert hand.faults == []


def test_every_tool_draws_and_each_modules_pieces_switch_it_on():
    editor, hand = editing(bm.Scenario(map=bm.Map.open(12, 12)))
    palette = hand.state["_palette"]
    tools = [tool["note"] for group in palette["groups"] for tool in group["tools"]]
    for tool, hex in zip(tools, editor.scenario.map, strict=False):
        assert hand.use(tool, hex) == {"id": "1"}
    sprites = {name for piece in hand.state["_draft"]["pieces"] for name in piece["sprites"]}
    assert sprites <= palette["sheet"]["sprites"].keys()
    assert {
        "terrain turret",
        "terrain open gate",
        "point neutral",
        "guards",
        "courtyard",
    } <= sprites
    on = [module["key"] for module in hand.state["_draft"]["modules"] if module["on"]]
    assert on == ["control_points", "ruin_guards", "siege"]
    assert "first erase its terrain" in hand.send("module", name="siege", on=False)["refusal"]


def test_marks_are_placed_dragged_and_erased():
    editor, hand = editing(bm.Scenario({"a1": "archers", "a12": "orcs"}, modules=[bm.Siege(9)]))
    for tool, hex in [
        ("guards", "b5"),
        ("guards", "b6"),
        ("stormgate 1", "c5"),
        ("stormgate 1", "c6"),
    ]:
        hand.use(tool, hex)
    hand.send("move", hex="c5", to="d5")
    hand.use("wall", "e5")
    assert editor.scenario.to_dict()["opening"] == {
        "ruin_guards": {"guards": "b6", "stormgates": ["d5", "c6"]}
    }
    hand.send("erase", hexes=["b6"])
    assert "guards" not in editor.scenario.opening["ruin_guards"]
    assert bm.Siege(9) in editor.scenario.modules


def test_the_rules_are_off_and_faults_show_as_they_arise():
    editor, hand = editing(bm.scenario("borderlands"))
    hand.send("move", hex="i6", to="f3")
    hand.use("marsh", "b7")
    assert sorted(fault["hexes"] for fault in hand.faults) == [["b7"], ["f3"]]
    with pytest.raises(bm.ScenarioError, match="b7 is road"):
        _ = editor.scenario
    assert "Fix the 2 problems" in hand.send("play", seats={})["refusal"]
    hand.send("undo")
    hand.send("undo")
    assert (editor.scenario, hand.faults) == (bm.scenario("borderlands"), [])
    assert "nothing to undo" in hand.send("undo")["refusal"]
    editor.redo()
    assert [fault["hexes"] for fault in hand.faults] == [["f3"]]


def test_erasing_takes_one_layer_at_a_time():
    start = bm.Scenario(
        {"g8": "orcs"}, terrain={"g8": "wall"}, hedges=[("g8", "h8")], objectives={"imperial": "g8"}
    )
    editor, hand = editing(start)
    for part in ("units", "objectives", "terrain", "hedges"):
        assert getattr(editor.scenario, part)
        hand.send("erase", hexes=["g8"])
        assert not getattr(editor.scenario, part)


def test_a_game_is_played_from_it_and_the_position_is_still_there():
    house = bm.Rules().replace(units={"trolls": {"side": "chaos", "combat": 5}}, deck={"trolls": 3})
    start = bm.Scenario({"c7": "archers", "h7": "trolls"})
    assert "no kind of unit 'trolls'" in editing(start)[0].faults[0]
    editor, hand = editing(start, rules=house)
    hand.send("play", seats={"imperial": "human", "chaos": "greedy"})
    assert hand.state["_draft"] is None
    assert "refusal" not in hand.send("act", action="end turn")
    assert (editor.game.rules, editor.game.turn > 1, editor.turn > 1) == (house, True, True)
    hand.send("edit")
    assert (editor.scenario, hand.faults) == (start.replace(rules=house), [])
    assert hand.send("code")["code"] == start.to_python(house)


def test_the_boards_code_waits_until_there_is_no_secret():
    game = bm.Game(modules=["hands"], chaos="greedy", seed=0)
    browser = Browser(game)
    assert "secret" in browser.send("code")["refusal"]
    game.resign()
    assert browser.send("code", test=True)["code"] == game.to_python(test=True)


def test_a_fault_elsewhere_does_not_make_a_houses_kind_unknown():
    house = bm.Rules().replace(units={"trolls": {"side": "chaos", "combat": 5}}, deck={"trolls": 3})
    editor, hand = editing(bm.Scenario({"c7": "archers", "h7": "trolls"}), rules=house)
    assert "bm.Rules().replace" in editor.to_python()
    hand.use("unit orcs", "c3")
    assert [fault["hexes"] for fault in hand.faults] == [["c3"]]


def test_a_units_cards_follow_it():
    opening = {"hands": {"chaos": ["d7", "e7"]}}
    start = bm.Scenario(
        {"c7": "archers", "d7": "orcs", "e7": "ogre"}, modules="hands", opening=opening
    )
    editor, hand = editing(start)
    hand.send("move", hex="d7", to="a1")
    hand.send("erase", hexes=["e7"])
    assert (editor.faults, editor.scenario.opening["hands"]["chaos"]) == ([], ("a1",))


def test_a_house_kind_with_a_hyphen_is_known():
    dogs = {"side": "chaos", "combat": 2, "lives": 2, "points": 7}
    rules = bm.Rules().replace(units={"dog-soldiers": dogs}, deck={"dog-soldiers": 1})
    _, hand = editing(rules=rules)
    hand.use("unit dog-soldiers", "c7")
    draft = hand.state["_draft"]
    assert (draft["totals"]["chaos"], draft["units"]["c7"]["maxWounds"]) == ("1 unit, 7 points", 1)
    assert [p["note"] for p in draft["pieces"] if p["hex"] == "c7"] == ["unit dog-soldiers"]
