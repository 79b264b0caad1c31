import pickle

import pytest

import bm_widget as bm


def test_spelling_and_order_make_no_difference():
    tidy = bm.Scenario(
        {"c7": "men-at-arms", "d7": "orcs"}, terrain={"g6": "ditch e w"}, hedges=[("g8", "h8")]
    )
    loose = bm.Scenario(
        {" D7": bm.Unit("ORCS"), "c7": "Men at_arms"},
        terrain={"G6": "Ditch W, E"},
        hedges=[["H8", "g8"]],
    )
    assert tidy == loose == pickle.loads(pickle.dumps(tidy))
    assert hash(tidy) == hash(loose)
    assert bm.Game(tidy, seed=1).play() == bm.Game(loose, seed=1).play()


def test_one_error_lists_every_fault_with_its_place():
    with pytest.raises(bm.ScenarioError) as caught:
        bm.Scenario(
            units={
                "z99": "orcs",
                "c7": "orks",
                "C7": "orcs",
                "c3": "goblins",
                "d7": "lord knights",
                "a1": bm.Unit("archers", wounds=3),
            },
            terrain={"d7": "tower", "b5": "mash", "g6": "ditch", "e7": "ditch north"},
            hedges=[("a1", "a5")],
            objectives={"kaos": ["a1"]},
            turn_limit=0,
        )
    expected = {
        "units, z99": "no hex 'z99'",
        "units, c7": "Did you mean 'orcs'?",
        "units, C7": "given twice",
        "units, c3": "river",
        "units, d7": "only infantry",
        "units, a1": "from 0 to 2",
        "terrain, b5": "Did you mean 'marsh'?",
        "terrain, g6": "fortified sides",
        "terrain, e7": "'north'",
        "hedges, ('a1', 'a5')": "neighbouring",
        "objectives, kaos": "Did you mean 'chaos'?",
        "turn_limit": "from 1 up",
    }
    faults = dict(fault.split(": ", 1) for fault in caught.value.faults)
    assert faults.keys() == expected.keys()
    for place, words in expected.items():
        assert words in faults[place]
        assert faults[place] in str(caught.value)


def test_an_unknown_kind_waits_for_the_game_since_house_rules_may_know_it():
    scenario = bm.Scenario({"c7": "orks", "d7": "archers"})
    with pytest.raises(bm.ScenarioError, match="Did you mean 'orcs'"):
        bm.Game(scenario)


def test_a_scenario_may_lack_a_side_but_a_game_refuses_it():
    scenario = bm.Scenario({"c7": "orcs"})
    with pytest.raises(bm.ScenarioError, match="Imperial has no unit"):
        bm.Game(scenario)


def test_a_unit_cannot_start_on_its_own_objective():
    with pytest.raises(bm.ScenarioError, match="has to capture"):
        bm.Game(bm.Scenario({"c7": "orcs", "a1": "archers"}, objectives={"chaos": "c7"}))


@pytest.mark.parametrize("part", ["units", "terrain", "hedges", "map", "name", "objectives"])
def test_a_part_of_the_wrong_type_is_a_fault(part):
    with pytest.raises(bm.ScenarioError, match=f"{part}: Expected"):
        bm.Scenario(**{part: 7})


def test_a_scenario_cannot_be_changed_only_replaced():
    battle = bm.scenario("borderlands")
    with pytest.raises(TypeError):
        battle.units["a1"] = bm.Unit("orcs")
    assert battle.replace(name="Dawn").units == battle.units
    assert battle.name == "The Borderlands"
    with pytest.raises(bm.ScenarioError, match="Did you mean 'terrain'"):
        battle.replace(terain={})


def test_every_built_in_scenario_can_be_played():
    assert "borderlands" in bm.scenarios()
    for key in bm.scenarios():
        game = bm.Game(bm.scenario(key), seed=0)
        game.play(turns=2)
        assert game.turn >= 2


def test_a_map_reads_back_from_its_text():
    mat = bm.Scenario().map
    assert bm.Map(str(mat)) == mat
    assert bm.Map(". ~ .\n\n r F r .")["b2"] == "ford"


def test_an_open_map_has_its_columns_and_rows():
    assert list(bm.Map.open(2, 2)) == ["a1", "b1", "a2", "b2"]
    assert bm.Map.open(28, 1).neighbours("aa1") == ("ab1", "z1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "number of rows"),
        (". 7 .", "Row 1 of the map has '7'"),
        ("...\n...\n..", "Row 3 of the map has 2"),
        ("." * 101, "to 100"),
    ],
)
def test_a_bad_map_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        bm.Map(text)
