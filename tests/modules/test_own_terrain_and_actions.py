"""A module's own terrain and verbs: what works by default, and what a refusal says."""

import pytest

import bm_widget as bm
from bm_widget import kit

from helpers import position, reach, refusal

STRIP = bm.Map(". r ~ F . .\n. . . . . . .")


def woods(*fields, **named):
    kinds = {"forest": kit.TerrainKind(*fields, **named)}
    return type("Woods", (bm.Module,), {"terrain_kinds": kinds})()


def forest_on(hex, module, map=STRIP):
    units = {"a2": "imperial knights", "f2": "orcs"}
    return bm.Scenario(units, terrain={hex: "forest"}, map=map, modules=[module])


@pytest.mark.parametrize("hex", ["a1", "b1", "c1", "d1"])
def test_terrain_with_default_fields_goes_anywhere(hex):
    game = bm.Game(forest_on(hex, woods(("infantry",), "Trees.")))
    assert game.terrain_at(hex) == "forest"


def test_terrain_admits_every_class_by_default():
    game = bm.Game(forest_on("a1", woods()), cards=["imperial knights"])
    assert "a1" in reach(game, "move", "a2")


def test_where_terrain_goes_is_put_into_words():
    with pytest.raises(bm.ScenarioError, match="A forest goes on open or road, and c1 is river"):
        forest_on("c1", woods(laid_on=["road", "open"]))


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"admits": ("infantery",)}, "class of unit 'infantery'. Did you mean 'infantry'"),
        ({"laid_on": ("raod",)}, "'raod'. Did you mean 'road'"),
    ],
)
def test_a_misspelt_name_is_refused(fields, advice):
    with pytest.raises(ValueError, match=advice):
        kit.TerrainKind(**fields)


@pytest.mark.parametrize("admits", ["infantry", ["Infantry"], {"infantry"}])
def test_a_unit_is_told_which_classes_may_enter(admits):
    game = bm.Game(forest_on("a1", woods(admits)), cards=["imperial knights"])
    assert str(refusal(game, "move a2 a1")).startswith("Only infantry may enter the forest on a1.")


def test_terrain_that_admits_every_class_in_any_order_holds_any_unit():
    game = bm.Game(forest_on("a1", woods(kit.CLASSES[::-1])))
    assert kit.position_of(game).admits("a1")


class Digging(bm.Module):
    def extra_actions(self, view, unit):
        return [kit.Option(kit.action_on("dig", unit))] if unit.hex != "a1" else []


@pytest.fixture
def diggers():
    units = {"a1": "crossbowmen", "c7": "crossbowmen", "e7": "crossbowmen", "g7": "archers"}
    return position(units | {"d7": "orcs"}, "crossbowmen", modules=[Digging()])


@pytest.mark.parametrize("action", ["move c7 b7", "attack c7 d7", "dig c7"])
def test_a_unit_that_took_an_extra_action_is_not_said_to_have_attacked(diggers, action):
    diggers.act("dig c7")
    error = refusal(diggers, action)
    assert error.rule == "already_attacked"
    assert "have taken an action in place of attacking" in str(error)


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("dig e6", "move_or_attack"),
        ("dig g7", "not_commanded"),
        ("dig d7", "wrong_side"),
        ("dig a1", "not_on_offer"),
        ("dig", "not_on_offer"),
        ("dance c7", "unknown_action"),
    ],
)
def test_an_extra_action_is_refused_for_its_reason(diggers, action, rule):
    diggers.move("e7", "e6")
    assert refusal(diggers, action).rule == rule


@pytest.mark.parametrize(
    ("module", "action", "rule"),
    [
        ("siege", "equip c7", "siege_towers"),
        ("siege", "open g7", "gate_orders"),
        ("siege", "close g7", "gate_orders"),
        ("siege", "push se", "retreat"),
        ("hands", "play c7", "play_cards"),
        ("hands", "counter", "counter"),
        ("control_points", "wound c7", "drain"),
        ("control_points", "advance c7 c8", "advances"),
        ("control_points", "deploy orcs c8", "not_waiting"),
        ("ruin_guards", "fight", "encounter"),
        ("ruin_guards", "return c7", "encounter"),
        ("ruin_guards", "seize c7", "encounter"),
        ("ruin_guards", "spend c7", "battle_line"),
        ("ruin_guards", "take artefact", "prize"),
        ("ruin_guards", "heal c7", "prize"),
    ],
)
def test_a_shipped_modules_action_at_the_wrong_time_has_its_key(module, action, rule):
    game = bm.Game(modules=[module], seed=0)
    while "end turn" not in game.actions:
        game.act(game.actions[-1])
    assert refusal(game, action).rule == rule


@pytest.mark.parametrize(
    ("unit", "card", "options", "action", "rule", "reason"),
    [
        ("orcs", "orcs", {}, "raid c7", "raid", "Only a unit on the Ruins may raid them"),
        ("orcs", "orcs", {}, "raid", "raid", "by 'raid g6'"),
        ("orcs", "orcs", {}, "raid z99", "raid", "by 'raid g6'"),
        ("orcs", "orcs", {"heroes": "leaders"}, "raid g6", "raid", "Only a hero"),
        ("goblins", "orcs", {"heroes": "all"}, "raid g6", "not_commanded", "does not command"),
        ("archers", "orcs", {}, "raid g6", "wrong_side", "belong to Imperial"),
        ("ogre", "ogre", {}, "raid g6", "ogre_card", "A Move card"),
    ],
)
def test_a_raid_is_refused_for_its_reason(unit, card, options, action, rule, reason):
    game = at_the_ruins(unit, card, **options)
    error = refusal(game, action)
    assert error.rule == rule
    assert reason in str(error)


def test_a_second_raid_in_a_week_is_refused():
    game = at_the_ruins("orcs", "orcs")
    game.act("raid g6")
    while "end turn" not in game.actions:
        game.act(game.actions[0])
    assert str(refusal(game, "raid g6")) == "Chaos has already raided the Ruins this week."


def at_the_ruins(unit, card, **options):
    units = {"g6": unit, "c7": "orcs", "a12": "archers"}
    scenario = bm.Scenario(units, opening={"ruin_guards": {"ruins": "g6"}})
    modules = [bm.RuinGuards(**options)]
    return bm.Game(scenario, cards=[card], modules=modules, force={"ogre": ["move"]}, seed=0)


def test_terrain_cannot_outlast_the_rubble_that_a_save_holds():
    with pytest.raises(ValueError, match="from 0 to 3 for falls_after"):
        kit.TerrainKind(falls_after=4)
