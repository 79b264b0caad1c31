"""Armies bought with points."""

import pickle

import pytest

import bm_widget as bm

from helpers import refusal

PITCHED = bm.scenario("pitched")
LIST = {"imperial knights": 2, "archers": 2, "imperial lord": 1}


def test_an_army_adds_up_its_points():
    army = bm.Army("imperial", LIST, max_points=40)
    assert army.points == 2 * 8 + 2 * 6 + 8
    assert army == bm.Army(
        "Imperial", {"Imperial_Lord": 1, "ARCHERS": 2, "imperial knights": 2, "cannon": 0}, 40
    )
    assert pickle.loads(pickle.dumps(army)) == army
    assert bm.Army("imperial", LIST, max_points=36).points == 36


def test_the_box_armies_are_11_units_for_72_points_and_14_for_71_with_no_lord():
    armies = [bm.Army(side) for side in ("imperial", "chaos")]
    assert [(sum(army.units.values()), army.points) for army in armies] == [(11, 72), (14, 71)]
    assert not {"imperial lord", "chaos lord"} & {kind for army in armies for kind in army.units}


@pytest.mark.parametrize(
    ("units", "options", "message"),
    [
        (LIST, {"max_points": 35}, r"costs 36 points \(2 × 6 for archers \+ .*maximum is 35"),
        ({"archerz": 1}, {}, "Did you mean 'archers'"),
        ({"archers": -1}, {}, "units, archers: Expected a whole number"),
        ({"archers": 1, "Archers": 1}, {}, "given twice"),
        ({"archers": 1}, {"elites": {"archers": 2}}, "has 1 of them, not 2"),
        ({}, {}, "at least one"),
        (["archers"], {}, "Expected a dict"),
    ],
)
def test_a_bad_army_is_refused_with_the_sum_or_the_name(units, options, message):
    with pytest.raises(bm.ScenarioError, match=message):
        bm.Army("imperial", units, **options)


def test_bought_armies_are_not_limited_to_the_box_and_a_lord_acts_on_his_knights_card():
    armies = [bm.Army("imperial", LIST), bm.Army("chaos", {"orcs": 7})]
    game = bm.Game(PITCHED.replace(armies=armies), cards=["lord knights"], seed=0)
    game.step()
    assert sorted(unit.kind for unit in game.units) == sorted(
        ["orcs"] * 7 + ["archers", "imperial knights"] * 2 + ["imperial lord"]
    )
    assert {game.unit_at(action.origin).kind for action in game.actions[:-1]} == {"imperial lord"}


def test_an_army_too_big_for_its_zone_is_refused_unless_it_enters_by_card():
    horde = [bm.Army("chaos", {"goblins": 31})]
    with pytest.raises(bm.ScenarioError, match=r"chaos: The army is too big.*31 units"):
        bm.Game(PITCHED.replace(armies=horde))
    assert len(bm.Game(bm.scenario("grunburg").replace(armies=horde)).off_board) == 31 + 11


def test_a_game_prices_an_army_by_its_own_rules(tmp_path):
    house = bm.Rules().replace(
        units={"orcs": {"points": 9}, "trolls": {"side": "chaos", "combat": 5, "points": 11}}
    )
    with pytest.raises(bm.ScenarioError, match=r"armies, chaos.*costs 18 points"):
        bm.Game(PITCHED.replace(armies=[bm.Army("chaos", {"orcs": 2}, 10)]), rules=house)
    trolls = PITCHED.replace(armies=[bm.Army("chaos", {"trolls": 2}, rules=house)])
    with pytest.raises(bm.ScenarioError, match="no kind of unit 'trolls'"):
        bm.Game(trolls)
    bm.Game(trolls, rules=house).save(tmp_path / "trolls.json")
    assert bm.load(tmp_path / "trolls.json").scenario.armies[0].points == 22


def test_armies_are_bought_in_the_game_up_to_the_agreed_maximum():
    game = bm.Game(PITCHED.replace(max_points=20))
    assert refusal(game, "end buying").rule == "empty_army"
    game.act("buy imperial lord")
    game.act("buy archers")
    assert game.actions == ["buy men-at-arms", "buy archers", "buy crossbowmen", "end buying"]
    assert "14 + 10 = 24 points, and the maximum is 20" in str(refusal(game, "buy cannon"))
    assert "The orcs fight for Chaos" in str(refusal(game, "buy orcs"))
    assert "Did you mean 'cannon'" in str(refusal(game, "buy canon"))
    (bought,) = game.act("end buying")
    assert (bought.points, game.to_act) == (14, "chaos")
    assert "buy chaos lord" in game.actions


def test_buying_stops_when_the_zone_is_full():
    game = bm.Game(bm.Scenario({"a12": "archers"}, zones={"chaos": "a1:b1"}, max_points=99))
    game.act("buy orcs")
    game.act("buy orcs")
    assert refusal(game, "buy goblins").rule == "no_room"


@pytest.mark.parametrize("maximum", [4, 13, 40, 72, 101])
def test_the_computer_spends_the_points_and_a_given_army_stays_as_it_is(maximum):
    archers = bm.Army("imperial", {"men-at-arms": 1})
    game = bm.Game(PITCHED.replace(armies=[archers], max_points=maximum), chaos="greedy", seed=0)
    (bought,) = game.log
    assert (bought.side, bought.points) == ("chaos", maximum)
    assert [unit.kind for unit in game.off_board if unit.side == "imperial"] == ["men-at-arms"]


@pytest.mark.parametrize(
    ("key", "changes", "message"),
    [
        ("pitched", {"max_points": 3}, "can buy no unit for 3 points"),
        ("borderlands", {"max_points": 50}, "neither buys an army"),
        ("pitched", {"max_points": 50, "armies": [bm.Army("chaos")]}, "costs 71 points"),
    ],
)
def test_a_maximum_that_cannot_be_kept_is_refused(key, changes, message):
    with pytest.raises(bm.ScenarioError, match=message):
        bm.Game(bm.scenario(key).replace(**changes))
