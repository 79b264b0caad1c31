"""What the board's prompts, refusals and log say."""

import pytest

import bm_widget as bm

from helpers import Browser, position, refusal


def log_of(browser):
    return [entry["text"] for entry in browser.scene["log"]]


@pytest.mark.parametrize(
    ("tiles", "pile", "misfires"),
    [
        (["explosion"], {}, True),
        (["bouncing"], {}, False),
        (["flying", "explosion"], {}, False),
        (["explosion"], {"flying": 0, "bouncing": 0, "explosion": 1}, False),
    ],
)
def test_a_misfire_is_announced_as_its_tile_is_turned(tiles, pile, misfires):
    rules = bm.Rules().replace(cannon_tiles=pile)
    game = position({"a7": "cannon", "e7": "orcs"}, "cannon", rules=rules, force={"tiles": tiles})
    game.act("fire a7 e7")
    for _ in tiles[1:]:
        game.act("place b7")
    browser = Browser(game)
    assert browser.scene["prompt"]["text"].startswith("Misfire!") == misfires
    assert ("the cannon misfires" in log_of(browser)[-1]) == misfires
    assert ("misfire" in [event.kind for event in game.act(game.actions[0])]) == misfires


def test_the_log_shows_each_ogre_card_that_was_passed(tmp_path):
    cards = {"ogre": ["move", "attack", "move", "move"]}
    game = position({"c7": "ogre", "d7": "archers"}, "ogre", force=cards)
    browser = Browser(game)
    for action in ["pass", "pass", "move c7 b7", "end turn"]:
        browser.send("act", action=action)
    game.save(tmp_path / "game.json")
    for shown in (browser, Browser(bm.load(tmp_path / "game.json"))):
        assert [line for line in log_of(shown) if line.startswith("Ogre card")][:4] == [
            "Ogre card 1 of 6: move. Passed.",
            "Ogre card 2 of 6: attack. Passed.",
            "Ogre card 3 of 6: move.",
            "Ogre card 4 of 6: move.",
        ]


def test_each_artefact_that_can_be_returned_has_a_button():
    opening = {"ruin_guards": {"guards": "d7", "artefacts": {"e7": 1, "h7": 1}}}
    scenario = bm.Scenario({"e7": "orcs", "h7": "goblins", "a12": "archers"}, opening=opening)
    game = bm.Game(scenario, cards=["orcs"], modules=["ruin_guards"])
    game.move("e7", "d7")
    buttons = {button["label"]: button["action"] for button in Browser(game).scene["buttons"]}
    assert buttons == {
        "Fight": "fight",
        "Return from d7": "return d7",
        "Return from h7": "return h7",
    }


@pytest.mark.parametrize("terrain", ["wall", "turret"])
def test_knights_are_told_that_only_infantry_may_stand_on_a_rampart(terrain):
    reason = f"Only infantry may enter the {terrain} on d7."
    game = position({"c7": "imperial knights"}, "imperial knights", terrain={"d7": terrain})
    assert Browser(game).send("why", **{"from": "c7", "to": "d7"})["refusal"].startswith(reason)

    scenario = bm.Scenario(
        {"a12": "orcs"},
        terrain={"d7": terrain},
        armies=[bm.Army("imperial", {"imperial knights": 1})],
        zones={"imperial": ["c7", "d7"]},
    )
    assert str(refusal(bm.Game(scenario), "deploy imperial knights d7")) == reason


@pytest.mark.parametrize(
    ("terrain", "rolled"),
    [({}, "2 shields"), ({"d7": "wall"}, "2 shields, less 1 for the wall,")],
)
def test_a_push_is_logged_with_the_attackers_shields(terrain, rolled):
    game = position(
        {"c7": "chaos bowmen", "d7": "archers"},
        "chaos bowmen",
        terrain=terrain,
        modules=[bm.Siege(retreats="everywhere")],
        force={"retreats": [2]},
    )
    [push] = [event for event in game.attack("c7", "d7", skulls=0) if event.kind == "retreat"]
    assert str(push).startswith(
        f"The attacker's own dice show {rolled} and drive the archers on d7 E"
    )
    assert push.shields == 2


def test_a_click_that_picks_no_edge_says_why():
    # Two columns of five rows make 10 hexes.
    armies = [bm.Army("imperial", {"archers": 11}), bm.Army("chaos", {"orcs": 1})]
    browser = Browser(bm.Game(bm.Scenario(armies=armies, map=bm.Map.open(12, 5))))
    assert browser.scene["prompt"]["text"].endswith("do not fit if you pick east or west.")
    assert browser.send("why", to="a3")["refusal"] == (
        "From the west, the armies would not both fit: Imperial has 11 units, each needing a hex "
        "that it may enter, and would have 10 free hexes. Pick north or south."
    )
    assert browser.send("why", to="f3")["refusal"].startswith("f3 is on no edge.")


def test_the_boards_log_leaves_out_only_the_cards_of_units_that_were_never_there():
    battle = bm.Scenario({"c7": "archers", "d7": "orcs", "k11": "goblins"})
    game = bm.Game(battle, cards=["archers", "ogre", "orcs", "goblins"])
    game.attack("c7", "d7", skulls=3, shields=0)
    game.end_turn()
    assert [event.card for event in game.log if event.kind == "card removed"] == ["ogre", "orcs"]
    lines = [entry["text"] for entry in Browser(game).scene["log"] if "leaves" in entry["text"]]
    assert lines == ['The card "orcs" has no unit to command, and leaves the game.']
