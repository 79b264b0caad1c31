"""Laying terrain that the rules or the scenario add to the box."""

from collections import Counter

import pytest

import bm_widget as bm

from helpers import refusal

HOUSE = bm.Rules().replace(terrain={"old orchard": {"admits": ["infantry"]}, "hedgerow": {}})


def pitched(**box):
    return bm.scenario("pitched").replace(terrain_box=box)


def pieces(game):
    return {action.piece for action in game.actions if action.verb == "lay"}


def test_the_boxed_game_has_no_forest():
    game = bm.Game("pitched")
    assert not pieces(game) & {"forest", "hill"}
    assert str(refusal(game, "lay forest d7")) == "This battle's box has no forest."


def test_the_box_has_two_of_each_new_kind(tmp_path):
    game = bm.Game("pitched", rules=HOUSE)
    assert str(game.act("lay Old_Orchard d7")[0]) == "Imperial lays an old orchard on d7."
    game.act("lay hedgerow g7")
    game.act("lay old orchard e7")
    assert str(refusal(game, "lay old orchard h7")) == "The box has no other old orchard."
    game.save(tmp_path / "game.json")
    names = {}
    exec(game.to_python(), names)
    for copy in (bm.load(tmp_path / "game.json"), names["game"]):
        assert copy.actions == game.actions
        assert copy.position.terrain == {"d7": "old orchard", "e7": "old orchard", "g7": "hedgerow"}


def test_a_scenario_changes_only_the_pieces_that_it_names():
    scenario = pitched(forest=1, tower=0, ditch=1, hedge=0)
    assert bm.Scenario.loads(scenario.dumps()) == scenario
    game = bm.Game(scenario)
    assert {piece.split()[0] for piece in pieces(game)} == {"forest", "marsh", "ford", "ditch"}
    for action in ("forest d7", "ditch e se e7", "marsh a1", "marsh c1", "marsh d1", "ford c3"):
        game.act(f"lay {action}")
    assert game.actions == ["end terrain"]


def test_every_fault_of_a_box_is_listed():
    with pytest.raises(bm.ScenarioError) as error:
        bm.Scenario(terrain_box={"forrest": 1, "hill": 101, "tower": 2})
    places = [fault.split(":")[0] for fault in error.value.faults]
    assert places == ["terrain_box, forrest", "terrain_box, hill", "terrain_box"]


@pytest.mark.parametrize("last", ["old orchard c3", "marsh c3", "ditch e se sw c3"])
def test_no_piece_may_close_the_last_gap(last):
    field = bm.Scenario(
        {"a1": "imperial knights", "a5": "wolf riders"},
        map="...\n...\nOO.\n...\n...",
        lays_terrain="imperial",
        rules=HOUSE,
    )
    game = bm.Game(field)
    assert refusal(game, f"lay {last}").rule == "cuts_off"
    game.act("lay hedgerow c3")  # Any unit may enter it.
    assert refusal(game, "lay hedge c3 c4").rule == "cuts_off"


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_a_bot_lays_the_added_terrain(bot):
    game = bm.Game(pitched(forest=2, hill=1), imperial=bot, seed=0)
    laid = Counter(game.position.terrain.values())
    assert (laid["forest"], laid["hill"], laid["tower"]) == (2, 1, 1)
