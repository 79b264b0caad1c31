"""The kernel keeps nothing of a closed widget, and nothing more of a long-played one."""

import gc
import weakref

import pytest

import bm_widget as bm

from helpers import Browser, position

DUEL = {"c7": "orcs", "d7": "men-at-arms"}


def live_objects():
    gc.collect()
    return len(gc.get_objects())


@pytest.mark.parametrize("opened", ["game", "side", "campaign", "editor", "dice lab"])
def test_boards_opened_and_closed_leave_nothing_behind(opened):
    kept = position(DUEL, "orcs")
    make = {
        "game": lambda: position(DUEL, "orcs").widget,
        "side": lambda: kept.board("chaos"),
        "campaign": lambda: bm.Campaign(seed=0).widget,
        "editor": lambda: kept.scenario.edit(),
        "dice lab": bm.DiceLab,
    }[opened]

    def open_and_close():
        board = make()
        board._repr_mimebundle_()
        board.close()
        return weakref.ref(board), weakref.ref(board.layout)

    for _ in range(3):
        last = open_and_close()
    before = live_objects()
    for _ in range(200 if opened == "game" else 20):
        last = open_and_close()
    assert live_objects() - before < 20
    assert [ref() for ref in last] == [None, None]


def test_after_2000_clicks_a_board_holds_no_more_than_the_game_needs_for_undo_and_saving():
    def growth(with_board):
        game = position(DUEL)
        browser = Browser(game) if with_board else None
        for click in range(2000):
            if click == 200:
                before = live_objects()
            if browser:
                browser.send("act", action="end turn")
                browser.messages.clear()
            else:
                game.end_turn()
        assert game.turn == 2001
        return live_objects() - before

    saved_turns = 1800  # The text of each finished turn is kept, for the next recovery copy.
    assert growth(True) < growth(False) + saved_turns + 200
