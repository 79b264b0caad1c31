"""Looking back and playing on, and what the board may not tell before it has shown it."""

import pytest
from playwright.sync_api import expect

from jupyter_lab import stop_clock

APART = 'bm.Scenario({"c7": "men-at-arms", "k7": "orcs", "k9": "goblins"})'
DUEL = 'bm.Scenario({"c7": "men-at-arms", "d7": "orcs"})'


def look_at(board, turn):
    board.root.get_by_label("Timeline").fill(str(turn))
    expect(board.prompt).to_contain_text(f"Looking back at turn {turn}.")


def test_playing_on_shows_the_computers_turns(show):
    cards = ["men-at-arms", "orcs", "goblins", "men-at-arms"]
    notebook, board = show(f'bm.Game({APART}, cards={cards}, chaos="greedy", seed=0)')
    start = board.units()
    board.press("End turn")
    look_at(board, 2)
    notebook.execute("game.widget.speed = 'fast'")
    stop_clock(notebook.page)
    with board.changing(watch=False):
        board.button("Play on from here").click()
    expect(board.prompt).to_contain_text("Chaos is playing.")
    expect(board.card).to_contain_text("Turn 2")
    assert board.units()["k9"] == start["k9"]
    notebook.page.clock.resume()
    board.settle()
    assert board.units() == notebook.value("{unit.hex: unit.kind for unit in game.units}")


def test_playing_on_after_watching_a_swing_starts_at_that_turn(show):
    notebook, board = show(f'bm.Game({DUEL}, cards=["men-at-arms"] * 3, seed=0)')
    notebook.execute(
        "game.end_turn(); game.attack('c7', 'd7', skulls=3, shields=1); game.end_turn()\n"
        "game.attack('c7', 'd7', skulls=3, shields=0)"
    )
    board.button("Review").click()
    board.button("Turn 2").click(timeout=90_000)
    board.button("Watch the turn").click()
    expect(board.root).to_have_attribute("data-turn", "3")
    board.press("Play on from here")
    assert notebook.value("[game.turn, game.unit_at('d7').wounds]") == [2, 0]


def test_an_overlay_is_drawn_for_the_turn_that_is_looked_at(show):
    units = {"c7": "cannon", "e7": "orcs"}
    notebook, board = show(f'bm.Game(bm.Scenario({units}), cards=["orcs"] * 2, seed=0)')
    notebook.execute("game.move('e7', 'f7'); game.end_turn()")
    expect(board.root).to_have_attribute("data-turn", "2")
    look_at(board, 1)
    board.root.get_by_label("Overlay").select_option("cannon")
    # One tile lies between, and 7 of the 10 do not explode.
    expect(board.root.locator('[data-mark="overlay"][data-at="e7"]')).to_have_text("70%")
    expect(board.prompt).to_contain_text("Looking back at turn 1.")
    board.button("Back to now").click()
    assert board.marked("overlay") == ["f7"]


def test_the_timelines_last_step_is_played_out(show):
    notebook, board = show(f'bm.Game({DUEL}, cards=["men-at-arms"], seed=0)')
    notebook.execute("game.attack('c7', 'd7', skulls=1, shields=0); game.widget.speed = 'slow'")
    expect(board.log).to_contain_text("wound")
    look_at(board, 1)
    stop_clock(notebook.page)
    board.root.get_by_label("Timeline").press("ArrowRight")
    expect(board.root.locator(".bm-field .bm-roll")).to_be_visible()


def test_a_hint_pauses_autoplay(show):
    notebook, board = show("bm.Game(seed=3)")
    # A slow kernel is nearly always in the middle of a turn.
    notebook.execute("import time; game.widget.observe(lambda change: time.sleep(0.5), 'turn')")
    with board.changing():
        board.button("Autoplay").click()
    board.button("Hint").click()
    expect(board.details.locator('[data-tone="hint"]')).to_be_visible(timeout=30_000)
    expect(board.button("Autoplay")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize("skulls", [0, 1, 3], ids=["a miss", "a wound", "the last blow"])
def test_nothing_tells_the_result_while_the_dice_tumble(show, skulls):
    notebook, board = show(
        f'bm.Game({DUEL}, cards=["men-at-arms"], force={{"skulls": [{skulls}], "shields": [0]}})',
        speed="normal",
    )
    stop_clock(notebook.page)
    with board.changing(watch=False):
        board.hex("d7").click()
    expect(board.root.locator(".bm-field .bm-roll")).to_be_visible()
    expect(board.prompt).to_contain_text("Imperial is playing.")
    expect(board.log).not_to_contain_text("skull")
    expect(board.root.locator(".bm-toolbar [aria-disabled=true]")).to_have_text(["Undo"])


def test_a_modules_lines_wait_for_the_dice(show):
    siege = {"siege": {"courtyard": ["e8:h9"], "siege_towers": []}}
    units = {"f9": "men-at-arms", "g6": "chaos warriors"}
    terrain = {"f7": "turret", "g7": "gate", "h7": "turret"}
    notebook, board = show(
        f"bm.Game(bm.Scenario({units}, terrain={terrain}, opening={siege}),"
        'cards=["chaos warriors + chaos bowmen"], force={"strikes": [2]})',
        speed="normal",
    )
    lines = board.root.get_by_role("list", name="Modules")
    expect(lines).to_contain_text("5/5")
    stop_clock(notebook.page)
    with board.changing(watch=False):
        board.hex("g7").click()
    expect(lines).to_contain_text("5/5")
    board.button("Skip").click()
    expect(lines).to_contain_text("3/5")


def test_empty_points_are_asked_for(show):
    _, board = show("bm.Game(seed=0)")
    board.button("New").click()
    board.root.get_by_label("A pitched battle").check()
    board.root.get_by_label("Armies").select_option("true")
    board.root.get_by_label("Points each").fill("")
    board.button("Start").click()
    expect(board.root.get_by_role("dialog")).to_contain_text('Type a number in "Points each"')
