"""Terrain as data: reading it, its defaults, its letter in a map, and its files."""

import pickle
from pathlib import Path
from typing import ClassVar
from xml.etree import ElementTree

import pytest

import bm_widget as bm

THICKET = {"admits": ["infantry"], "defence": 1, "stops": True}
HOUSE = bm.Rules().replace(terrain={"thicket": THICKET, "Deep_Snow": {"attack": -1}})
UNITS = {"a1": "men-at-arms", "d1": "orcs"}


def faults(**terrain):
    with pytest.raises(ValueError, match="terrain") as error:
        bm.Rules().replace(terrain=terrain)
    return error.value.faults


def test_what_is_left_out_has_a_default():
    assert dict(HOUSE.terrain["thicket"]) == {
        "admits": ("infantry",),
        "attack": 0,
        "defence": 1,
        "enemy_attack": 0,
        "stops": True,
        "blocks_sight": False,
        "laid_on": ("open", "road"),
        "in_box": 2,
        "colour": "#7b539e",
        "icon": "Th",
        "letter": "T",
        "about": "Only infantry may enter. A unit in it defends with 1 die more. "
        "Entering it ends a move.",
    }
    assert HOUSE.terrain["deep snow"]["admits"] == ("infantry", "cavalry", "cannon", "ogre")


def test_made_letters_and_colours_differ_and_keep_clear_of_those_given():
    names = {"ruin": {}, "fen": {}, "tor": {}, "tarn": {"letter": "t"}}
    made = bm.Rules().replace(terrain=names).terrain
    assert [made[name]["letter"] for name in names] == ["U", "E", "O", "t"]
    assert len({made[name]["colour"] for name in names}) == 4


def test_the_explanation_follows_a_change():
    for others in ({}, HOUSE.terrain["thicket"]):
        denser = HOUSE.replace(terrain={"thicket": {**others, "defence": 2}})
        assert "2 dice more" in denser.terrain["thicket"]["about"]
        assert "1 die" not in denser.terrain["thicket"]["about"]
    assert bm.Rules().replace(terrain=HOUSE.terrain) == HOUSE


def test_every_fault_is_listed_with_its_place():
    found = faults(
        bog={"admits": ["infantery"], "defence": 11, "letter": "x", "colour": "url(x)"},
        fen={"letter": "X", "stop": True},
        scree={"letter": "f", "laid_on": []},
        crag={"letter": "7"},
        tower={},
        **{"hill a1": {}},
    )
    assert sorted(fault.split(":")[0].removeprefix("terrain, ") for fault in found) == [
        *("bog, admits", "bog, colour", "bog, defence", "crag, letter", "fen", "fen, letter"),
        *("hill a1", "scree, laid_on", "scree, letter", "tower"),
    ]
    assert "terrain, fen, letter: 'X' already stands for the bog." in found
    assert "terrain, scree, letter: 'f' already stands for the ford." in found


def test_the_number_of_kinds_is_limited():
    most = bm.Rules().replace(terrain={f"bog {n}": {} for n in range(28)}).terrain
    assert len({entry["letter"] for entry in most.values()} - {""}) == 30
    assert "up to 30" in faults(**{f"bog {n}": {} for n in range(29)})[0]


def test_a_letter_in_a_map_lays_the_tile():
    drawn = bm.Scenario(UNITS, map=bm.Map(". t * . ^"), rules=HOUSE)
    tiles = {"b1": "thicket", "c1": "forest", "e1": "hill"}
    assert drawn == bm.Scenario(UNITS, map=bm.Map.open(5, 1), terrain=tiles, rules=HOUSE)
    assert bm.Game(drawn).terrain_at("b1") == "thicket"


def test_a_letter_of_terrain_that_goes_on_a_river_has_the_river_under_it():
    rules = bm.Rules().replace(terrain={"bridge": {"laid_on": "river", "letter": "="}})
    assert bm.Scenario(map="~ = ~", rules=rules).map == bm.Map("~ ~ ~")


def test_an_unknown_letter_and_a_hex_given_twice_are_refused():
    with pytest.raises(bm.ScenarioError) as error:
        bm.Scenario(map=". x * x", terrain={"c1": "hill"})
    assert [fault.split(".")[0] for fault in error.value.faults] == [
        "map, b1 and d1: No terrain has the letter 'x'",
        "terrain, c1: The map already has the letter of the forest there",
    ]


def test_a_games_rules_replace_the_scenarios():
    scenario = bm.Scenario(UNITS, terrain={"d1": "thicket"}, rules=HOUSE)
    denser = HOUSE.replace(terrain={"thicket": {"defence": 3}})
    assert bm.Game(scenario).odds("a1", "d1").defence_dice == 4
    assert bm.Game(scenario, rules=denser).odds("a1", "d1").defence_dice == 6
    with pytest.raises(bm.ScenarioError, match="terrain, d1: There is no terrain 'thicket'"):
        bm.Game(scenario, rules=bm.Rules())
    with pytest.raises(bm.ScenarioError, match="units, d1: No unit can stand in the thicket"):
        bm.Game(scenario, rules=HOUSE.replace(terrain={"thicket": {"admits": []}}))


def test_rules_scenarios_and_games_keep_their_terrain(tmp_path):
    assert bm.Rules.loads(HOUSE.dumps()) == pickle.loads(pickle.dumps(HOUSE)) == HOUSE
    scenario = bm.Scenario(UNITS, map=". T D *\n. . . .", rules=HOUSE)
    assert bm.Scenario.loads(scenario.dumps()) == scenario
    game = bm.Game(scenario, seed=0)
    game.save(tmp_path / "game.json")
    names = {}
    exec(game.to_python(), names)
    for copy in (bm.load(tmp_path / "game.json"), bm.Game(game.position), names["game"]):
        assert copy.rules == HOUSE
        assert [copy.terrain_at(h) for h in ("b1", "c1", "d1")] == [
            "thicket",
            "deep snow",
            "forest",
        ]


def test_the_sample_of_version_2_opens():
    rules = bm.Rules.load(Path(__file__).parents[1] / "samples" / "rules-2.toml")
    assert rules.terrain["thicket"]["admits"] == ("infantry",)
    assert rules.terrain["forest"]["in_box"] == rules.units["eagles"]["move"] == 3


def test_a_file_keeps_the_letters_in_its_map():
    scenario = bm.Scenario(map=". t r *", terrain={"c1": "forest"}, rules=HOUSE)
    assert ". T r *" in scenario.dumps()
    assert scenario.to_dict()["terrain"] == {"c1": "forest"}  # A letter would lose its road.


def test_a_map_that_is_redrawn_loses_its_old_letters():
    scenario = bm.Scenario(map="* . .", terrain={"b1": "tower"})
    assert scenario.replace(map=". . ^").terrain == {"b1": "tower", "c1": "hill"}


def test_a_modules_terrain_has_a_letter_and_may_replace_a_shipped_kind():
    class Woods(bm.Module):
        terrain_kinds: ClassVar = {"forest": bm.kit.TerrainKind(defence=2, letter="W")}

    for game in [
        bm.Game(bm.Scenario(UNITS, map=". . . W", modules=[Woods()])),
        bm.Game(bm.Scenario(UNITS, map=". . . *"), modules=[Woods()]),
    ]:
        assert game.odds("a1", "d1").defence_dice == 3 + 2
    with pytest.raises(bm.ScenarioError, match="'W' of its forest stands for the wold"):
        bm.Scenario(rules={"terrain": {"wold": {}}}, modules=[Woods()])


@pytest.mark.parametrize(("name", "module"), [("wall", "siege"), ("ruins", "ruin_guards")])
def test_a_name_that_a_module_uses_is_refused_only_with_that_module(name, module):
    scenario = bm.Scenario(UNITS, terrain={"c1": name}, rules={"terrain": {name: {}}})
    assert bm.Game(scenario).modules == ()
    with pytest.raises(bm.ScenarioError, match=f"modules, {module}: It has its own '{name}'"):
        bm.Game(scenario, modules=[module])


def test_the_text_board_shows_the_terrain_under_a_unit():
    units = {"a1": "men-at-arms", "d1": bm.Unit("orcs", wounds=1)}
    lines = str(bm.Game(bm.Scenario(units, map="T ^ . *", rules=HOUSE))).splitlines()
    assert ["1", "MA:T", "^", ".", "or2:*"] in [line.split() for line in lines]
    assert lines[-1] == "Other terrain: T thicket; ^ hill; * forest."


def test_the_picture_draws_a_badge_over_the_unit_and_keeps_text_as_text():
    rules = bm.Rules().replace(terrain={"<b>og": {"colour": "#123", "icon": "<b"}})
    svg = bm.Scenario({"a1": "orcs"}, map="BB", rules=rules).to_svg()
    shapes = [*ElementTree.fromstring(svg).iter()]
    token = next(n for n, shape in enumerate(shapes) if shape.get("class") == "bm-base")
    *tiles, badge = (n for n, shape in enumerate(shapes) if shape.get("fill") == "#112233")
    assert len(tiles) == 2
    assert tiles[-1] < token < badge
    assert [shape.text for shape in shapes].count("<b") == 3


def test_a_study_says_what_its_terrain_does():
    study = bm.simulate(bm.Scenario(UNITS, rules=HOUSE), n=1, n_jobs=1, progress=False)
    assert "new thicket: admits infantry, defence 1, stops True" in str(study)


def test_a_scenario_without_its_rules_is_told_to_bring_them():
    with pytest.raises(bm.ScenarioError, match=r"'thicket'.* give the scenario its rules"):
        bm.Scenario(terrain={"d7": "thicket"})
    with pytest.raises(bm.ScenarioError, match=r"Did you mean 'forest'\?$"):
        bm.Scenario(terrain={"d7": "forrest"})


def test_a_fault_in_a_scenarios_rules_does_not_make_their_names_unknown():
    rules = {
        "units": {"chariots": {"side": "chaos", "combat": 5, "move": 0}},
        "terrain": {"bog": {"letter": "B"}},
    }
    with pytest.raises(bm.ScenarioError) as refused:
        bm.Scenario(
            {"a1": "chariots", "z9": "orcs"}, map=". B\n. .", rules=rules, cards=["chariots"]
        )
    places = [fault.partition(":")[0] for fault in refused.value.faults]
    assert places == ["rules, units, chariots", "units, z9"]


def test_rules_that_replace_a_scenarios_own_terrain_say_so():
    boggy = bm.Rules().replace(terrain={"bog": {"stops": True}})
    battle = bm.Scenario({"c7": "archers", "d7": "orcs"}, terrain={"d7": "bog"}, rules=boggy)
    with pytest.raises(bm.ScenarioError, match=r"(?s)no terrain 'bog'.*scenario\.rules\.replace"):
        bm.Game(battle, rules=bm.Rules())
