"""Interrupts and failing modules leave a whole game and a working board."""

import gc
import inspect
import sys
from contextlib import contextmanager, suppress

import pytest

import bm_widget as bm

from helpers import Browser, position, snapshot

DUEL = {"c7": "orcs", "d7": "men-at-arms"}


class Interrupter:
    """Raises KeyboardInterrupt as the package's nth function is entered, as a signal would."""

    def __init__(self, nth=0):
        self.nth, self.calls = nth, 0

    def __call__(self, frame, event, argument):
        # A generator may be entered only to be collected, where no exception can get out.
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        module = frame.f_globals.get("__name__", "")
        if module.startswith("bm_widget") and not is_generator and not module.endswith(".host"):
            self.calls += 1
            if self.calls == self.nth:
                raise KeyboardInterrupt

    @contextmanager
    def armed(self):
        tracer = sys.gettrace()
        gc.disable()
        sys.settrace(self)
        try:
            with suppress(KeyboardInterrupt):
                yield
        finally:
            sys.settrace(tracer)
            gc.enable()


def by_click(game, browser):
    browser.send("act", action="end turn")


def by_call(game, browser):
    game.end_turn()


@pytest.mark.parametrize("end_turn", [by_click, by_call])
def test_an_interrupt_anywhere_leaves_the_turn_played_or_not_and_the_board_true(end_turn):
    def opened():
        game = position(DUEL, "orcs", "men-at-arms", "orcs", "orcs", imperial="greedy")
        return game, Browser(game)

    end_turn(*opened())  # Fills the caches, so that each run makes the same calls.
    game, browser = opened()
    before = snapshot(game)
    with (counter := Interrupter()).armed():
        end_turn(game, browser)
    after, endings = snapshot(game), set()

    for nth in range(1, counter.calls, counter.calls // 100):
        game, browser = opened()
        with Interrupter(nth).armed():
            end_turn(game, browser)
        endings.add([before, after].index(snapshot(game)))
        browser.send("look", turn=1)  # Any command brings the board up to date.
        assert [entry["text"] for entry in browser.scene["log"]] == [*map(str, game.log)]
        turn = game.turn
        assert browser.send("act", action="end turn") == {"id": "1"}
        assert browser.scene["turn"] == game.widget.turn == game.turn > turn
        game.widget.close()
    assert endings == {0, 1}


def test_an_interrupted_click_is_answered():
    def dawdler(view, actions):
        raise KeyboardInterrupt

    game = position(DUEL, "orcs", "men-at-arms", imperial=dawdler)
    assert "interrupted" in Browser(game).send("act", action="end turn")["refusal"]
    assert game.turn == 1


def failing(hook, working):
    """A module whose hook raises for as long as `broken` is not empty."""
    broken = []

    def method(self, *arguments):
        if broken:
            raise KeyError("morale")
        return working

    return type("Shaky", (bm.Module,), {hook: method})(), broken


@pytest.mark.parametrize(
    ("hook", "working"),
    [
        ("status_lines", []),
        ("map_markers", []),
        ("map_overlay", None),
        ("hand_of", []),
        ("conceal_notes", None),
        ("extra_actions", []),
        ("attack_refusal", None),
        ("attack_prospects", []),
        ("defence_bonus", 0),
    ],
)
def test_a_module_that_fails_as_the_board_is_drawn_is_named_there_until_it_works(hook, working):
    module, broken = failing(hook, working)
    game = position(DUEL, "orcs", "orcs", "orcs", modules=[module], imperial="greedy")
    browser = Browser(game)
    if hook == "map_overlay":
        browser.board.overlay = module.name
    game.end_turn()
    broken.append(True)
    game.undo()
    assert "KeyError: 'morale'" in browser.scene["fault"]
    assert browser.board._repr_mimebundle_()[0]["text/plain"]
    broken.clear()
    assert browser.send("act", action="end turn") == {"id": "1"}
    assert (browser.scene["fault"], browser.scene["turn"]) == ("", 2)


@pytest.mark.parametrize("hook", ["status_lines", "map_markers"])
def test_the_battle_is_played_on_without_the_part_that_cannot_be_drawn(hook):
    module, broken = failing(hook, [])
    game = position(DUEL, "orcs", modules=[module])
    broken.append(True)
    browser = Browser(game)
    assert {"action": "move c7 b7", "from": "c7", "to": "b7"} in browser.scene["offers"]
    assert browser.send("act", action="move c7 b7") == {"id": "1"}
    assert "b7" in [piece["hex"] for piece in browser.scene["pieces"]]
    assert "KeyError: 'morale'" in game.to_svg()


@pytest.mark.parametrize("hook", ["on_blow", "after_attack", "after_action", "victory"])
def test_a_module_that_fails_in_mid_attack_undoes_the_click(hook):
    module, broken = failing(hook, None)
    game = position(DUEL, "orcs", modules=[module], force={"skulls": [2], "shields": [0]})
    browser, before = Browser(game), snapshot(game)
    broken.append(True)
    assert browser.send("act", action="attack c7 d7")["error"] == "KeyError: 'morale'"
    broken.clear()
    assert snapshot(game) == before
    assert browser.send("act", action="attack c7 d7") == {"id": "1"}
    assert game.unit_at("d7").wounds == 2
