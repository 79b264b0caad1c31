"""The kernel's half of the live board, driven by the messages that a browser would send."""

import asyncio
import gc
import json
import threading
import weakref

import ipywidgets
import pytest
import traitlets

import bm_widget as bm

from helpers import Browser, position, refusal, snapshot

DUEL = {"c7": "orcs", "e7": "archers"}


def units_in(scene):
    return {piece["hex"] for piece in scene["pieces"] if piece.get("note", "").startswith("unit ")}


def test_a_click_moves_the_game_and_a_call_moves_the_board():
    game = position(DUEL, "orcs")
    browser = Browser(game)
    assert browser.send("act", action="move c7 d7") == {"id": "1"}
    assert game.unit_at("d7").kind == "orcs"
    assert browser.state["selected"] == "d7"
    game.attack("d7", "e7", skulls=3, shields=0)
    assert units_in(browser.scene) == {"d7", "l1", "l12"}
    assert browser.state["selected"] is None


def test_a_command_made_on_an_older_picture_is_refused():
    game = bm.Game(seed=0)
    browser = Browser(game)
    seen = browser.scene["revision"]
    browser.send("act", action="end turn")
    assert "moved on" in browser.send("act", action="end turn", revision=seen)["refusal"]
    assert game.turn == 2


@pytest.mark.parametrize(
    ("target", "action"), [("c9", "move c7 c9"), ("e7", "attack c7 e7"), ("l12", "move l12 k12")]
)
def test_a_click_that_cannot_work_gets_the_same_words_as_the_call(target, action):
    game = position(DUEL, "orcs")
    assert Browser(game).send("why", **{"from": "c7", "to": target})["refusal"] == str(
        refusal(game, action)
    )


@pytest.mark.parametrize("card", ["imperial army", "cannon", "ogre", "wolf riders: double move"])
def test_every_click_that_is_not_on_offer_has_its_reason(card):
    game = bm.Game(cards=[card], seed=0)
    browser = Browser(game)
    for action in [game.actions[-2], "end turn"]:
        for origin in [None, *browser.scene["ready"][:2]]:
            for hex in game.scenario.map:
                assert browser.send("why", **{"from": origin, "to": hex})["refusal"].endswith(".")
        browser.send("act", action=action)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "dance"},
        {"type": "look", "turn": 99},
        {"type": "rewind"},
        {"type": "seat", "side": 1},
        {"type": "why"},
    ],
)
def test_a_malformed_command_is_answered_and_changes_nothing(command):
    game = bm.Game(seed=0)
    before = snapshot(game)
    assert "error" in Browser(game).send(**command)
    assert snapshot(game) == before


def test_a_bots_exception_is_sent_to_the_board():
    game = position(DUEL, "archers", "orcs", chaos=lambda view, actions: 1 / 0)
    assert (
        Browser(game).send("act", action="end turn")["error"]
        == "ZeroDivisionError: division by zero"
    )
    assert game.turn == 1


def test_a_module_that_fails_in_the_odds_leaves_a_working_board():
    class Broken(bm.Module):
        def attack_bonus(self, fight):
            raise KeyError("morale")

    browser = Browser(position(DUEL, "orcs", modules=[Broken()]))
    browser.send("act", action="move c7 d7")
    assert "KeyError: 'morale'" in browser.scene["fault"]
    assert browser.send("act", action="end turn") == {"id": "1"}


def test_undo_on_the_board_stops_at_the_last_dice_or_card_seen():
    game = position(DUEL | {"c9": "orcs"}, "orcs", "orcs")
    browser = Browser(game)
    allowed = []
    for action in ["move c7 d7", "attack d7 e7", "move c9 d9", "end turn"]:
        browser.send("act", action=action)
        allowed.append(browser.scene["canUndo"])
    assert allowed == [True, False, True, False]
    assert "last dice or card" in browser.send("undo")["refusal"]
    game.undo()
    browser.send("undo")
    assert (game.unit_at("c9").kind, browser.scene["canUndo"]) == ("orcs", False)


def test_a_spent_turn_ends_by_itself_only_with_the_setting_and_only_after_a_click():
    game = position({"c7": "orcs"}, "orcs", "orcs")
    browser = Browser(game)
    browser.send("act", action="move c7 d7")
    assert game.turn == 1
    game.undo()
    game.widget.auto_end = True
    game.move("c7", "d7")
    assert game.turn == 1
    game.undo()
    browser.send("act", action="move c7 d7")
    assert game.turn == 2
    game.undo()
    assert game.unit_at("c7").kind == "orcs"


def test_with_that_setting_an_ogre_card_of_no_use_is_passed():
    game = position({"c7": "ogre"}, "ogre", force={"ogre": ["move", "attack", "attack", "move"]})
    game.widget.auto_end = True
    browser = Browser(game)
    browser.send("act", action="move c7 d7")
    assert (game.log[-1].number, browser.scene["ready"]) == (4, ["d7"])


def test_the_timeline_shows_the_start_of_each_turn_and_changes_nothing(tmp_path):
    game = bm.Game(seed=3)
    starts = {}
    while not game.outcome:
        starts[game.turn] = ({unit.hex for unit in game.units}, game.to_act)
        game.step()
    game.save(tmp_path / "game.json")
    loaded = bm.load(tmp_path / "game.json")
    browser = Browser(loaded)
    for turn, start in starts.items():
        scene = browser.send("look", turn=turn)["scene"]
        assert (units_in(scene), scene["card"]["side"]) == start
        assert (scene["card"]["turn"], scene["offers"]) == (turn, [])
    assert snapshot(loaded) == snapshot(game)


def test_playing_on_from_an_earlier_turn_can_be_undone():
    game = bm.Game(seed=3)
    game.play(turns=4)
    then = snapshot(game)
    game.play(turns=6)
    now = snapshot(game)
    Browser(game).send("rewind", turn=5)
    assert snapshot(game) == then
    game.undo()
    assert snapshot(game) == now


def test_a_new_game_keeps_the_battle_and_players_and_changes_the_dice():
    game = bm.Game(chaos="greedy", cards=["archers"], seed=3)
    start = snapshot(game)
    game.play()
    Browser(game).send("restart")
    assert snapshot(game) == start
    assert (game.seats["chaos"], game.seed == 3) == ("greedy", False)


def test_the_board_offers_nothing_for_a_side_that_the_computer_plays():
    browser = Browser(bm.Game(imperial="greedy", chaos="greedy", seed=0))
    assert browser.scene["offers"] == browser.scene["buttons"] == []
    assert "Press Step" in browser.send("act", action="end turn")["refusal"]


def test_traits_can_be_observed_and_linked():
    game = bm.Game(cards=["orcs", "archers"], seed=0)
    seen, slider = [], ipywidgets.IntSlider()
    game.widget.observe(
        lambda change: seen.append((change.name, change.new)), ["to_act", "card", "winner"]
    )
    ipywidgets.dlink((game.widget, "turn"), (slider, "value"))
    ipywidgets.HBox([game.widget, slider])
    game.end_turn()
    assert (seen, slider.value) == ([("card", "archers"), ("to_act", "imperial")], 2)
    game.resign()
    assert ("winner", "chaos") in seen


def test_selected_takes_only_a_hex_of_the_map():
    board = bm.Game().widget
    board.selected = "C7"
    with pytest.raises(traitlets.TraitError, match="no hex 'z1'"):
        board.selected = "z1"
    assert board.selected == "c7"


def test_play_is_one_update():
    game = bm.Game(seed=0)
    browser = Browser(game)
    game.play()
    assert len(browser.messages) == 1
    assert browser.scene["over"]


def test_a_loop_of_actions_is_coalesced_and_the_last_arrives(monkeypatch):
    monkeypatch.setattr("bm_widget.ui.widgets.throttle.monotonic", lambda: 0.0)
    game = bm.Game(seed=0)
    browser, turns = Browser(game), []
    game.widget.observe(lambda change: turns.append(change.new), "turn")

    async def cell():
        for _ in range(1000):
            game.end_turn()
        await asyncio.sleep(0)

    # On a thread of its own, since Playwright may have a loop running on this one.
    kernel = threading.Thread(target=asyncio.run, args=[cell()])
    kernel.start()
    kernel.join()
    assert len(browser.messages) < 20
    assert browser.scene["turn"] == 1001
    assert turns == list(range(2, 1002))


def test_an_update_stays_under_30_kb_however_long_the_game():
    game = bm.Game(seed=0)
    for _ in range(2000):
        game.end_turn()
    browser = Browser(game)
    while not game.outcome:
        game.play(turns=12)
    assert 5_000 < max(len(json.dumps(message)) for message in browser.messages) < 30_000


def test_clicks_on_one_thread_and_calls_on_another_leave_a_whole_game():
    game = bm.Game(seed=0)
    browser, replies = Browser(game), []
    board_send = browser.board.send
    browser.board.send = lambda reply: (replies.append(reply), board_send(reply))

    def click():
        for _ in range(100):
            browser.board._handle_custom_msg(
                {"type": "act", "action": "end turn", "revision": browser.scene["revision"]}, []
            )

    clicker = threading.Thread(target=click)
    clicker.start()
    for _ in range(100):
        game.end_turn()
    clicker.join()
    assert not any("error" in reply for reply in replies)
    reference = bm.Game(seed=0)
    for _ in range(100 + sum("refusal" not in reply for reply in replies)):
        reference.end_turn()
    assert snapshot(game) == snapshot(reference)


def test_a_closed_board_is_freed_and_the_game_makes_another():
    game = bm.Game(seed=0)
    closed = weakref.ref(game.widget)
    game.widget.close()
    game.end_turn()
    assert game.widget.turn == 2
    gc.collect()
    assert closed() is None


def test_once_a_battle_with_hands_is_over_the_card_gives_nobody_the_turn():
    game = bm.Game(bm.Scenario({"c7": "men-at-arms", "d7": "orcs"}), modules=["hands"], seed=0)
    game.play()
    assert Browser(game).scene["card"]["title"] == "The battle is over"
