"""Each command is checked against its type, and against the side of the board that sent it."""

import subprocess
import sys
from typing import get_args

import pytest

import bm_widget as bm
from bm_widget.ui.board_controller import BOARD_COMMANDS
from bm_widget.ui.editor.widget import DRAFT_COMMANDS, EDITOR_COMMANDS
from bm_widget.ui.lab.classroom import PUPIL_COMMANDS
from bm_widget.ui.lab.widget import LAB_COMMANDS
from bm_widget.ui.network.game_room import GUEST_COMMANDS
from bm_widget.ui.protocol import commands
from bm_widget.ui.protocol.dispatch import Dispatcher
from bm_widget.ui.saver import FILE_COMMANDS
from bm_widget.ui.widgets.board import GUIDE_COMMANDS

from helpers import Browser, position, snapshot

BOTH_SIDES, NOT_ITS_TURN = "affects both sides", "not from this board"
# What Imperial's board is told for each command, in the middle of a turn of Chaos's.
FROM_IMPERIAL = {
    "act": ({"action": "end turn"}, NOT_ITS_TURN),
    "retract": ({"action": "move k7 j7"}, NOT_ITS_TURN),
    "help": ({}, NOT_ITS_TURN),
    "why": ({"to": "k9"}, NOT_ITS_TURN),
    "hint": ({}, NOT_ITS_TURN),
    "study": ({"view": "working", "action": "attack j7 i7"}, NOT_ITS_TURN),
    "step": ({}, NOT_ITS_TURN),
    "undo": ({}, "other player's choices"),
    "ask undo": ({}, "no undo to ask"),
    "allow undo": ({}, "has not asked"),
    "refuse undo": ({}, "has not asked"),
    "seat": ({"side": "Chaos", "seat": "random"}, "cannot change who plays Chaos"),
    "code": ({}, "secrets"),
    "review": ({}, "until the battle is over"),
    "resign": ({}, None),
    "look": ({"turn": 1}, None),
    "rules": ({}, None),
    "lift": ({}, BOTH_SIDES),
    "rewind": ({"turn": 1}, BOTH_SIDES),
    "restart": ({"seats": {"chaos": "random"}}, BOTH_SIDES),
    "next battle": ({}, BOTH_SIDES),
    "hello": ({"key": "1-2-3-4"}, None),
    "list files": ({}, BOTH_SIDES),
    "save file": ({"name": "peek"}, BOTH_SIDES),
    "open file": ({"name": "other.json"}, BOTH_SIDES),
    "open copy": ({"name": "other.json"}, BOTH_SIDES),
    "accept offer": ({}, BOTH_SIDES),
    "decline offer": ({}, BOTH_SIDES),
}


def chaos_has_moved(held="k9"):
    """Chaos has played one card and begun its move. It still holds the unit on `held`."""
    hands = {"first": "chaos", "imperial": ["i7"], "chaos": ["k7", held]}
    units = {"i7": "archers", "k7": "orcs", "k9": "goblins", "k11": "beastmen"}
    game = bm.Game(bm.Scenario(units, opening={"hands": hands}), modules=["hands"], seed=0)
    if "move k7 j7" not in game.actions:
        game.act(next(action for action in game.actions if "k7" in action))
    game.act("move k7 j7")
    assert game.to_act == "chaos"
    return game


def heard_by_imperial(game, name):
    browser = Browser(game.board(side="imperial"))
    browser.send("ping")
    return browser.send(name, **FROM_IMPERIAL[name][0]), browser.messages


@pytest.mark.parametrize("name", [*BOARD_COMMANDS.handlers, *FILE_COMMANDS.handlers])
def test_no_command_lets_a_side_play_for_the_other_or_see_its_hand(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bm.Game().save("other.json")
    game = chaos_has_moved()
    before = snapshot(game)
    reply, messages = heard_by_imperial(game, name)
    if reason := FROM_IMPERIAL[name][1]:
        assert reason in reply["refusal"]
    else:
        assert not reply.keys() & {"refusal", "error"}
    if name == "resign":
        assert game.outcome.winner == "chaos"
    else:
        assert snapshot(game) == before
    assert game.seats == {"imperial": "human", "chaos": "human"}
    assert [path.name for path in tmp_path.glob("*.json")] == ["other.json"]
    assert messages == heard_by_imperial(chaos_has_moved("k11"), name)[1]


@pytest.mark.parametrize("table", [EDITOR_COMMANDS, DRAFT_COMMANDS, LAB_COMMANDS])
def test_a_sender_with_a_side_may_not_edit_or_use_the_lab(table):
    dispatcher = Dispatcher("chaos")
    dispatcher.register(table, None)
    for name in table.handlers:
        with pytest.raises(bm.IllegalActionError, match=BOTH_SIDES):
            dispatcher.dispatch({"type": name})


def test_a_side_may_change_its_own_seat():
    game = bm.Game(cards=["orcs"], seed=0)
    assert Browser(game.board("imperial")).send("seat", side="imperial", seat="random") == {
        "id": "1"
    }
    assert game.seats == {"imperial": "random", "chaos": "human"}


def test_a_side_cannot_undo_the_others_resignation():
    game = bm.Game(cards=["orcs"], seed=0)
    imperial, chaos = Browser(game.board("imperial")), Browser(game.board("chaos"))
    imperial.send("resign")  # During a turn of Chaos's.
    assert not chaos.scene["canUndo"]
    assert "refusal" in chaos.send("undo")
    assert game.outcome.winner == "chaos"


def test_only_the_main_board_starts_a_campaigns_next_battle():
    campaign = bm.Campaign(seed=0)
    chaos, main = Browser(campaign.board("chaos")), Browser(campaign)
    chaos.send("resign")
    assert BOTH_SIDES in chaos.send("next battle")["refusal"]
    assert main.send("next battle") == {"id": "1"}
    assert chaos.scene["campaign"]["heading"].startswith("Battle 2 of")


def test_the_scene_says_which_controls_to_leave_out():
    game = bm.Game(seed=0)
    main, chaos = Browser(game).scene, Browser(game.board("chaos")).scene
    assert (main["forbidden"], main["changeableSeats"]) == ([], ["imperial", "chaos"])
    assert set(chaos["forbidden"]) == {
        n for n, row in FROM_IMPERIAL.items() if row[1] == BOTH_SIDES
    }
    assert chaos["changeableSeats"] == ["chaos"]


def test_only_the_main_board_is_offered_the_last_sessions_game():
    def greeted(board):
        browser = Browser(board)
        browser.send("ping")
        browser.send("hello", key="1-2-3-4")
        return browser

    played = greeted(bm.Game(cards=["orcs"], seed=0).board("chaos"))
    played.send("act", action="end turn")
    played.board.close()
    assert greeted(bm.Game().board("chaos")).state["_files"]["offer"] is None
    assert greeted(bm.Game().board()).state["_files"]["offer"]["title"].endswith("turn 2")


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        ({"type": "act"}, "a value is missing @ command.action"),
        ({"type": "act", "action": 3}, "Expected text, but got 3 @ command.action"),
        ({"type": "look", "turn": "1"}, "Expected a whole number, but got '1' @ command.turn"),
        ({"type": "look", "turn": True}, "Expected a whole number, but got True @ command.turn"),
        ({"type": "look", "turn": 1, "overlay": 2}, "@ command.overlay"),
        ({"type": "code", "test": "no"}, "Expected True or False, but got 'no' @ command.test"),
        ({"type": "study", "view": "all"}, "@ command.view"),
        ({"type": "restart", "modules": "siege"}, "Expected a list, but got 'siege' @"),
        ({"type": "restart", "seats": ["chaos"]}, "@ command.seats"),
        ({"type": "restart", "seats": {"chaos": None}}, "Expected text, but got None @"),
    ],
)
def test_a_malformed_command_is_told_which_value_is_wrong(command, fault):
    game = position({"c7": "orcs"}, "orcs")
    before = snapshot(game)
    error = Browser(game).send(**command)["error"]
    assert f"The command {command['type']!r} is malformed" in error
    assert fault in error
    assert snapshot(game) == before


@pytest.mark.parametrize(
    ("union", "tables"),
    [
        (commands.BoardCommand, [BOARD_COMMANDS]),
        (commands.GuideCommand, [GUIDE_COMMANDS]),
        (commands.FileCommand, [FILE_COMMANDS]),
        (commands.EditorCommand, [EDITOR_COMMANDS, DRAFT_COMMANDS]),
        (commands.LabCommand, [LAB_COMMANDS]),
        (commands.GuestCommand, [GUEST_COMMANDS]),
        (commands.PupilCommand, [PUPIL_COMMANDS]),
    ],
)
def test_the_tables_handle_exactly_the_commands_that_the_browser_may_send(union, tables):
    declared = {n: each for each in get_args(union) for n in get_args(each.__annotations__["type"])}
    assert {n: row.command_type for t in tables for n, row in t.handlers.items()} == declared


def test_a_game_can_be_played_through_the_handlers_with_no_widget_library():
    script = """
import sys
import bm_widget as bm
from bm_widget.ui.board_controller import BOARD_COMMANDS, BoardController
from bm_widget.ui.protocol.dispatch import Dispatcher

game = bm.Game(cards=["orcs"], seed=0)
controller, dispatcher = BoardController(game._match, "chaos", None), Dispatcher("chaos")
dispatcher.register(BOARD_COMMANDS, controller)
revision = controller.next_scene(None)["revision"]
controller.mark_drawn()
dispatcher.dispatch({"type": "act", "action": "end turn", "revision": revision})
assert game.turn == 2
assert not sys.modules.keys() & {"anywidget", "traitlets"}
"""
    subprocess.run([sys.executable, "-c", script], check=True)
