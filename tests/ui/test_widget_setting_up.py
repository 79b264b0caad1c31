"""Setting up and starting afresh, by the messages that a browser would send."""

import json

import pytest

import bm_widget as bm

from helpers import Browser, kinds, snapshot

BOUGHT = bm.scenario("pitched").replace(max_points=30)


def actions_in(stock):
    return [
        f"{way['action']} {hex}"
        for item in stock["items"]
        for way in item["placements"]
        for hex in stock["areas"][way["area"]]
    ]


def test_the_tray_offers_every_legal_placement_and_no_other_within_the_size_limit():
    game = bm.Game("pitched", seed=0)
    browser = Browser(game)
    game.act("lay marsh a7")
    offered = actions_in(browser.scene["setupTray"])
    tiles = [action for action in offered if "hedge" not in action]
    assert sorted(tiles) == sorted(a for a in game.actions[:-1] if a.piece != "hedge")
    # A hedge is offered from the hexes on both sides of it.
    assert len(offered) - len(tiles) == 2 * sum(a.piece == "hedge" for a in game.actions)
    assert len(json.dumps(browser.scene)) < 30_000
    game.act("end terrain")
    game.act("edge west")
    assert sorted(actions_in(browser.scene["setupTray"])) == sorted(game.actions)


def test_a_click_on_a_laid_piece_takes_it_back_and_leaves_the_rest():
    game = bm.Game("pitched", seed=0)
    browser = Browser(game)
    for action in ["lay tower a7", "lay hedge e a7", "lay marsh a9"]:
        browser.send("act", action=action)
    assert browser.scene["setupTray"]["laid"] == [
        {"action": "lay tower a7", "hex": "a7"},
        {"action": "lay hedge a7 b7", "hex": "a7", "side": 0},
        {"action": "lay hedge a7 b7", "hex": "b7", "side": 3},
        {"action": "lay marsh a9", "hex": "a9"},
    ]
    for action, notice in {
        "lay tower a7": "The tower on a7 is back in the tray.",
        "lay hedge a7 b7": "The hedge between a7 and b7 is back in the tray.",
    }.items():
        assert browser.send("retract", action=action)["notice"] == notice
    assert (str(game.log), game.terrain_at("a7")) == ("Imperial lays a marsh on a9.", "open")
    browser.send("undo")
    assert kinds(game.log) == ["hedge", "terrain"]


def test_the_picker_keeps_a_running_total_and_any_unit_can_be_put_back():
    browser = Browser(bm.Game(BOUGHT))
    totals = []
    for kind, unit in [
        ("act", "cannon"),
        ("act", "archers"),
        ("act", "archers"),
        ("retract", "cannon"),
    ]:
        browser.send(kind, action=f"buy {unit}")
        totals.append(browser.scene["shop"]["spent"])
    assert totals == [10, 16, 22, 12]
    assert "refusal" in browser.send("retract", action="buy cannon")
    browser.send("act", action="end buying")
    assert "Imperial has 12 points" in browser.scene["shop"]["summary"]
    assert "refusal" in browser.send("retract", action="buy archers")


def test_do_it_for_me_takes_one_step_for_one_side():
    game = bm.Game(BOUGHT, seed=0)
    browser, steps = Browser(game), []
    while game.turn == 0:
        steps.append((game.to_act, browser.scene["autoSetupLabel"]))
        browser.send("help")
    assert steps == [
        ("imperial", "Buy for me"),
        ("chaos", "Buy for me"),
        ("imperial", "Lay for me"),
        ("chaos", "Pick for me"),
        ("chaos", "Deploy for me"),
        ("imperial", "Deploy for me"),
    ]
    assert "nothing to set up" in browser.send("help")["refusal"]


def test_a_friend_goes_on_deploying_in_turn_with_the_side_that_asked_for_help():
    game = bm.Game("altdorf", seed=0)
    browser = Browser(game)
    browser.send("help")
    game.deploy("cannon", "a12")
    assert [unit.side for unit in game.units] == ["chaos", "imperial", "chaos"]
    game.undo()
    game.undo()
    game.deploy("ogre", "a1")
    game.deploy("cannon", "a12")
    assert game.to_act == "chaos"


def test_help_with_one_cards_entry_does_not_last_to_the_next():
    game = bm.Game("grunburg", cards=["orcs", "goblins"], seed=0)
    Browser(game).send("help")
    game.end_turn()
    assert (len(game.units), game.actions[0].piece) == (2, "goblins")


def test_a_new_game_is_chosen_on_the_board_and_can_be_undone():
    house = bm.Rules().replace(units={"orcs": {"combat": 6}})
    game = bm.Game(chaos="greedy", rules=house, seed=0)
    browser, before = Browser(game), snapshot(game)
    seats = {"imperial": "random", "chaos": "human"}
    browser.send("restart", battle="altdorf", seats=seats, maxPoints=40)
    assert (game.scenario, game.seats) == (bm.scenario("altdorf").replace(max_points=40), seats)
    assert (game.rules, game.to_act, kinds(game.log)) == (house, "chaos", ["army"])
    assert browser.state["_sheet"]["name"] == "Altdorf"
    game.undo()
    assert (snapshot(game), browser.state["_sheet"]["name"]) == (before, "The Borderlands")


@pytest.mark.parametrize(
    "choice", [{"battle": "troy"}, {"battle": "plains", "maxPoints": 2}, {"seats": {"chaos": "x"}}]
)
def test_a_new_game_that_cannot_be_leaves_the_old_one(choice):
    game = bm.Game(seed=0)
    before = snapshot(game)
    reply = Browser(game).send("restart", **{"seats": {"chaos": "random"}} | choice)
    assert reply.keys() & {"refusal", "error"}
    assert (snapshot(game), game.seats["chaos"]) == (before, "human")


def test_a_position_and_a_bot_of_ones_own_are_on_the_menu():
    def hasty(view, actions):
        return actions[-1]

    game = bm.Game(bm.Scenario({"a1": "orcs", "c7": "archers"}, name="Mine"), chaos=hasty)
    browser = Browser(game)
    assert [
        (entry["key"], entry["name"])
        for entry in browser.state["_sheet"]["menu"]
        if entry["current"]
    ] == [("", "Mine")]
    browser.send(
        "restart", battle="", seats={"imperial": browser.scene["seats"]["chaos"], "chaos": "human"}
    )
    assert (game.scenario.name, game.seats) == ("Mine", {"imperial": hasty, "chaos": "human"})


def test_running_the_cell_again_does_not_unseat_a_player_who_changed_sides(tmp_path):
    path = tmp_path / "game.json"
    seats = {"imperial": "greedy", "chaos": "human"}
    Browser(bm.Game(chaos="greedy", autosave=path)).send("restart", battle="tengin", seats=seats)
    assert bm.Game(chaos="greedy", autosave=path).seats == seats


def test_nor_does_it_unseat_a_friend_unless_the_call_names_a_new_bot(tmp_path):
    path = tmp_path / "war.json"
    bm.Campaign(chaos="greedy", autosave=path).game.seats["chaos"] = "human"
    assert bm.Campaign(chaos="greedy", autosave=path).game.seats["chaos"] == "human"
    assert bm.Campaign(chaos="random", autosave=path).game.seats["chaos"] == "random"


def test_the_timeline_begins_at_the_first_card():
    game = bm.Game("pitched", seed=0)
    game.step()
    start = snapshot(game)
    game.play(turns=4)
    browser = Browser(game)
    assert browser.send("look", turn=1)["scene"]["card"]["turn"] == 1
    browser.send("rewind", turn=1)
    assert snapshot(game) == start
