"""What the kernel sends so that the board can play a turn out from its start."""

import bm_widget as bm

from helpers import Browser


def ids(scene):
    return [entry["id"] for entry in scene["log"]]


def test_playing_on_sends_all_that_the_computer_did_however_long_the_old_battle():
    game = bm.Game(chaos="greedy", cards=["archers", *["chaos army"] * 4, "archers"], seed=0)
    browser = Browser(game)
    browser.send("act", action="end turn")
    game.play()
    browser.send("rewind", turn=2)
    opening = browser.scene["opening"]
    assert opening["turn"] == 2
    assert {*range(ids(opening)[-1] + 1, len(game.log))} <= {*ids(browser.scene)}

    browser.send("step")
    assert browser.scene["opening"] is None


def test_a_long_last_turn_is_sent_from_its_start():
    row = "abcdefghijkl"
    units = {f"{x}7": "men-at-arms" for x in row} | {f"{x}9": "orcs" for x in row}
    game = bm.Game(bm.Scenario(units), cards=["men-at-arms"], seed=0)
    for x in row:
        game.move(f"{x}7", f"{x}8")
        game.attack(f"{x}8", f"{x}9", skulls=1, shields=0)
    # The card, and a move, an attack and a wound for each of the twelve.
    assert ids(Browser(game).scene) == [*range(37)]
