"""Puzzles on the board, as a browser plays them."""

from collections.abc import Sequence

import ipywidgets

import bm_widget as bm

from helpers import Browser


def panel(browser):
    return browser.scene["guide"]


def visit(widget):
    browser = Browser(widget)
    browser.send("ping")  # A hello alone has no reply.
    browser.send("hello", key="ann")
    return browser


def buttons(browser):
    return [button["key"] for button in panel(browser)["buttons"]]


def play(browser, *actions):
    for action in actions:
        assert browser.send("act", action=action) == {"id": "1"}


def test_it_is_a_widget_and_a_sequence():
    shown = bm.puzzles()
    assert isinstance(shown, ipywidgets.DOMWidget)
    assert isinstance(shown, Sequence)
    assert isinstance(shown[-1], bm.Puzzle)
    assert "application/vnd.jupyter.widget-view+json" in shown[0]._repr_mimebundle_()[0]


def test_a_wrong_move_the_tree_another_try_and_a_restart():
    browser = visit(bm.puzzles())
    first = browser.board[0]
    assert (panel(browser)["text"], buttons(browser)) == (first.brief, ["again", "answer", "next"])
    assert "switched off" in browser.send("hint")["refusal"]
    play(browser, "move c3 d2", "attack d2 d3")
    assert panel(browser)["verdict"] == "Your move wins 33% of the time, and the best 51%."
    assert (panel(browser)["text"], browser.board.solved) == (first.brief, [])
    assert "1765/3456" in str(browser.send("press", key="tree")["page"])

    browser.send("press", key="again")
    play(browser, "move c3 b3")  # It leaves only End turn, so it is the whole move.
    assert panel(browser)["verdict"] == "Your move wins 0% of the time, and the best 51%."

    browser.send("press", key="again")
    play(browser, "move c3 d2")
    browser.send("undo")
    play(browser, "move c3 d4")
    assert panel(browser)["verdict"] == ""
    play(browser, "attack d4 d3")
    assert (panel(browser)["tone"], panel(browser)["text"]) == ("right", first.explanation)

    later = visit(bm.puzzles())
    assert (panel(later)["current"], later.board.solved) == (1, [first])
    reworded = bm.Puzzle(first.scenario, goal="win", title="Another name")
    assert [
        len(visit(each.widget).board.solved) for each in (reworded, bm.Puzzle(first.scenario))
    ] == [1, 0]
    assert bm.recent() == []


def test_every_shipped_answer_is_right_on_the_board():
    browser = visit(bm.puzzles())
    for index, puzzle in enumerate(browser.board):
        assert panel(browser)["current"] == index
        browser.send("press", key="answer")
        assert panel(browser)["text"] == puzzle.explanation
        play(browser, *puzzle.answer)
        assert panel(browser)["tone"] == "right", puzzle
        if "next" in buttons(browser):
            browser.send("press", key="next")
    assert panel(browser)["label"] == "20 of 20 solved"
    assert "next" not in buttons(browser)


def test_a_later_turns_card_is_told_and_play_after_the_verdict_is_not_judged():
    browser = Browser(bm.puzzles()[4])
    assert panel(browser)["task"].endswith('over 2 turns. Next card: "goblins + orcs".')
    play(browser, "move c3 d4")
    verdict = panel(browser)["verdict"]
    play(browser, "end turn")
    assert panel(browser)["verdict"] == verdict
    assert verdict == "Right. Your move avoids defeat 93% of the time, and none does better."
