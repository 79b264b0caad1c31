"""One gesture is one decision: double clicks, held keys and taps during an animation."""

import time

import pytest
from playwright.sync_api import expect

from jupyter_lab import KERNEL, BoardView, stop_clock

OGRE = """bm.Game(bm.Scenario({"c7": "ogre", "e7": "archers"}), cards=["ogre", "archers"], seed=0,
    force={"ogre": ["move", "attack", "move", "attack", "move", "attack"]})"""
QUIET = 'bm.Game(cards=["archers", "orcs"] * 5, seed=0)'
GUARDS = """bm.Game(
    bm.Scenario({"c7": "lord knights", "k7": "orcs"}, opening={"ruin_guards": {"guards": "d7"}}),
    modules=["ruin_guards"], cards=["lord knights"] * 3, seed=0)"""
POINTS = """bm.Game(
    bm.Scenario({"c7": "men-at-arms", "g7": "men-at-arms", "k7": "orcs", "k9": "goblins"},
                opening={"control_points": {"points": ["c7", "g7"]}}),
    modules=["control_points"], cards=["men-at-arms"] * 7, seed=0)"""
HANDS = """bm.Game(
    bm.Scenario({"c7": "archers", "a7": "archers", "k7": "orcs"},
        opening={"hands": {"first": "imperial", "imperial": ["c7", "a7"], "chaos": ["k7"]}}),
    modules=["hands"], seed=0)"""
EDITOR = 'import bm_widget as bm\neditor = bm.Scenario({"c7": "archers"}).edit()\neditor'
OGRE_CARDS = "sum(event.kind == 'ogre card' for event in game.log)"


class Person:
    """Stamps each press with its time, so that a slow machine cannot stretch a double click."""

    def __init__(self, notebook, board):
        self.notebook, self.board = notebook, board
        self.input = notebook.page.context.new_cdp_session(notebook.page)

    def twice(self, press, gap):
        self.board.new_gesture()
        start = time.time()
        press(start, 1)
        self.notebook.page.wait_for_timeout(gap)
        press(start + gap / 1000, 2)
        self.notebook.execute("pass")  # The kernel has dealt with both by the time it answers.

    def double_click(self, part, gap=200):
        part.hover()
        box = part.bounding_box()
        where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

        def click(at, count):
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": count, "timestamp": at}
                self.input.send("Input.dispatchMouseEvent", event | where)

        self.twice(click, gap)

    def double_tap(self, part, gap=200):
        box = part.bounding_box()

        def tap(at, count):
            # A finger never lands twice on one spot.
            point = {
                "x": box["x"] + box["width"] / 2 + 12 * (count - 1),
                "y": box["y"] + box["height"] / 2,
            }
            for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
                event = {"type": kind, "touchPoints": points, "timestamp": at}
                self.input.send("Input.dispatchTouchEvent", event)

        self.twice(tap, gap)

    def double_strike(self, key, gap=200):
        def strike(at, count):
            for kind in ("keyDown", "keyUp"):
                event = {"type": kind, "key": key, "timestamp": at}
                self.input.send("Input.dispatchKeyEvent", event)

        self.twice(strike, gap)

    def hold(self, key):
        self.board.new_gesture()
        for _ in range(4):
            self.notebook.page.keyboard.down(key)
            self.notebook.page.wait_for_timeout(450)
        self.notebook.page.keyboard.up(key)

    def keep_kernel_busy(self):
        code = "import time; time.sleep(2)"
        self.notebook.page.evaluate(f"code => {{ {KERNEL}.requestExecute({{ code }}) }}", code)


def test_pass_spends_one_ogre_card_however_it_is_pressed(show):
    notebook, board = show(OGRE)
    person = Person(notebook, board)
    person.double_click(board.button("Pass"), gap=90)
    assert notebook.value(OGRE_CARDS) == 2
    person.double_strike("p")
    assert notebook.value(OGRE_CARDS) == 3
    board.button("Pass").focus()
    person.hold("Enter")
    assert notebook.value(OGRE_CARDS) == 4
    person.keep_kernel_busy()
    person.double_click(board.button("Pass"))
    assert notebook.value(OGRE_CARDS) == 5
    expect(board.details).not_to_contain_text("moved on")


def test_a_press_begun_before_the_question_changed_does_not_answer_it(show):
    notebook, board = show(OGRE)
    board.button("Pass").hover()
    notebook.page.mouse.down()
    with board.changing():
        notebook.execute("game.act('pass')")
    notebook.page.mouse.up()
    assert notebook.value(OGRE_CARDS) == 2


def test_step_end_turn_and_undo_act_once(show):
    notebook, board = show(QUIET)
    person = Person(notebook, board)
    person.double_click(board.button("End turn"))
    assert notebook.value("game.turn") == 2
    person.hold("e")
    assert notebook.value("game.turn") == 3
    person.double_click(board.button("Step"))
    assert notebook.value("game.turn") == 4

    notebook.execute(
        "for _ in range(2): game.act(next(a for a in game.actions if a.verb == 'move'))"
    )
    expect(board.button("Undo")).to_be_enabled()
    moves = notebook.value("len(game.log)")
    person.double_click(board.button("Undo"))
    assert notebook.value("len(game.log)") == moves - 1


def test_a_second_click_after_a_pause_is_a_second_decision(show):
    notebook, board = show(QUIET)
    for turn in ("2", "3", "4"):
        board.button("End turn").click()
        expect(board.root).to_have_attribute("data-turn", turn)
        notebook.page.wait_for_timeout(400)


def test_moving_onto_the_guards_leaves_their_question_open(show):
    notebook, board = show(GUARDS)
    Person(notebook, board).double_click(board.hex("d7"))
    assert notebook.value("game.log[-1].kind") == "encounter"
    expect(board.button("Fight (96%)")).to_be_visible()


def test_a_double_click_places_one_of_a_rounds_wounds(show):
    notebook, board = show(POINTS)
    notebook.execute("for _ in range(6): game.end_turn()")
    expect(board.prompt).to_contain_text("Pick a unit to take a wound")
    Person(notebook, board).double_click(board.hex("k9"))
    assert notebook.value("game.unit_at('k9').wounds") == 1
    expect(board.prompt).to_contain_text("Pick a unit to take a wound")


@pytest.mark.parametrize("gesture", [Person.double_click, Person.double_tap])
def test_a_tile_stays_laid(show, gesture):
    notebook, board = show('bm.Game("pitched", chaos="greedy", seed=0)', has_touch=True)
    gesture(Person(notebook, board), board.hex("g6"))
    assert notebook.value("game.terrain_at('g6')") == "tower"


def test_the_curtain_and_a_card_take_one_click_each(show):
    notebook, board = show('bm.Game("plains", seed=0)')
    Person(notebook, board).double_click(board.button("I am Chaos"))
    assert notebook.value("[len(game.log), game.widget._scene['curtain']]") == [0, None]
    expect(board.details.locator(".bm-notice")).to_have_count(0)

    notebook, board = show(HANDS)
    board.button("I am Imperial").click()
    Person(notebook, board).double_click(board.root.locator(".bm-hand-card").first)
    expect(board.root.locator(".bm-hand-card")).to_have_count(1)
    expect(board.details.locator(".bm-notice")).to_have_count(0)


@pytest.mark.parametrize("tap", ["hex", "key", "step"])
def test_a_tap_during_an_animation_only_shows_the_next_question(show, tap):
    notebook, board = show(OGRE)
    notebook.execute("game.widget.speed = 'slow'")
    stop_clock(notebook.page)  # The Ogre stays in mid-stride.
    with board.changing(watch=False):
        board.hex("d7").click()
    expect(board.root).to_have_attribute("data-playing", "true")
    {
        "hex": board.hex("e7").click,
        "key": lambda: notebook.page.keyboard.press("p"),
        "step": board.button("Step").click,
    }[tap]()
    expect(board.button("Pass")).to_be_visible()
    assert notebook.value(f"[{OGRE_CARDS}, game.log[-1].kind]") == [2, "ogre card"]


def test_the_editor_takes_one_click_and_every_ctrl_z(lab):
    with lab.notebook(EDITOR, "# A second cell") as notebook:
        notebook.run(0)
        board = notebook.board()
        person, keys = Person(notebook, board), notebook.page.keyboard
        board.button("Orcs").click()
        for hex in ("e7", "f7", "g7"):
            board.hex(hex).click()
        units = board.root.locator('[data-piece^="unit "]')
        expect(units).to_have_count(4)
        person.double_click(board.button("Undo"))
        assert notebook.value("len(editor.scenario.units)") == 3

        for strokes, left in [
            (["Control+z", "Control+z"], 1),
            (["Control+y"], 2),
            (["Control+Shift+Z", "Meta+Shift+Z"], 4),
            (["Meta+z"], 3),
        ]:
            for stroke in strokes:
                keys.press(stroke)
            expect(units).to_have_count(left)
        expect(notebook.page.locator(".jp-CodeCell")).to_have_count(2)


def test_the_lab_tallies_every_click_and_takes_back_once(lab):
    with lab.notebook("import bm_widget as bm\nbm.DiceLab()") as notebook:
        notebook.run(0)
        view = BoardView(notebook.page.get_by_label("Dice lab"))
        person, two = Person(notebook, view), view.root.get_by_title("Record a roll with 2")
        two.wait_for(timeout=60_000)
        person.double_click(two, gap=90)
        expect(two).to_contain_text("×2")
        person.hold("Enter")
        expect(two).to_contain_text("×3")
        person.double_click(view.button("Take back one"))
        expect(two).to_contain_text("×2")


def test_a_double_click_does_not_select_a_buttons_label(show):
    notebook, board = show("bm.Game(seed=0)")
    board.button("Hint").dblclick()
    assert notebook.page.evaluate("getSelection().toString()") == ""
