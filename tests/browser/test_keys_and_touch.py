"""Whole turns with no mouse: by keyboard alone, and by touch alone."""

from playwright.sync_api import expect

UNITS = {"c7": "imperial knights", "g6": "cannon", "e7": "orcs", "g8": "goblins", "k7": "ogre"}
SKIRMISH = f"""bm.Game(
    bm.Scenario({UNITS}), cards=["imperial knights", "cannon", "ogre", "orcs"], seed=0,
    force={{"skulls": [1], "shields": [0], "tiles": ["flying"], "ogre": ["attack", "move"]}},
)"""
HANDS = """bm.Game(
    bm.Scenario(
        {"c7": "imperial knights", "f7": "orcs"},
        opening={"hands": {"first": "imperial", "imperial": ["c7"], "chaos": ["f7"]}},
    ),
    modules=["hands"], force={"skulls": [1, 1], "shields": [0, 0]}, seed=0,
)"""
PITCHED = 'bm.Game(bm.scenario("pitched").replace(max_points=10), chaos="greedy", seed=0)'
TABLET = {"has_touch": True, "width": 1366, "height": 1024}


def kinds_told(notebook):
    return notebook.value("[event.kind for event in game.log]")


class Keys:
    def __init__(self, notebook, board):
        self.keyboard, self.board = notebook.page.keyboard, board

    def play(self, *keys):
        """The last of the keys changes the game."""
        with self.board.changing():
            for key in keys:
                self.keyboard.press(key)

    def tab_to(self, control, key="Tab"):
        for _ in range(60):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {control}.")

    def work(self, control, key="Tab"):
        self.tab_to(control, key)
        self.keyboard.press("Enter")


def test_a_move_an_attack_a_shot_and_the_ogre_by_keyboard(show):
    notebook, board = show(SKIRMISH)
    keys, battlefield = Keys(notebook, board), board.root.get_by_role("application")
    keys.tab_to(battlefield)
    keys.play("n", "ArrowRight", "Enter")
    keys.play("t", "Enter")
    keys.play("e")
    keys.play("n", "ArrowDown", "ArrowDown", "Enter")
    keys.play("t", "Space")
    keys.play("e")
    keys.play("p")
    keys.play("n", "ArrowLeft", "Enter")
    keys.play("e")
    assert board.units() == {"d7": "imperial knights", "g6": "cannon", "e7": "orcs", "j7": "ogre"}
    assert notebook.value("[game.turn, game.unit_at('e7').wounds]") == [4, 1]

    keys.keyboard.press("Shift+Tab")
    expect(board.root.locator(":focus")).to_have_count(0)  # The board is no trap.


def test_a_hand_and_its_curtain_by_keyboard(show):
    notebook, board = show(HANDS)
    keys = Keys(notebook, board)
    keys.work(board.button("I am Imperial"))
    with board.changing():
        keys.work(board.button("Imperial Knights on c7"))
    keys.play("n", "ArrowRight", "ArrowRight", "Enter")
    keys.play("e")
    keys.play("t", "Enter")
    keys.work(board.button("I am Chaos"))
    with board.changing():
        keys.work(board.root.get_by_role("button", name="Counter-attack"))
    assert notebook.value("[[unit.hex, unit.wounds] for unit in game.units]") == [
        ["e7", 1],
        ["f7", 1],
    ]


def test_setting_up_by_keyboard(show):
    notebook, board = show(PITCHED)
    keys = Keys(notebook, board)
    with board.changing():
        keys.work(board.button("More Archers"))
    keys.play("e")
    keys.play("n", "t", "Enter")
    keys.play("e")
    keys.play("t", "Enter")
    assert {"army", "terrain", "deploy", "card"} <= {*kinds_told(notebook)}


def test_a_dialog_takes_the_focus_and_gives_it_back(show):
    notebook, board = show(SKIRMISH)
    keys = Keys(notebook, board)
    keys.work(board.button("New"))
    expect(board.root.get_by_role("dialog")).to_be_focused()
    keys.keyboard.press("Escape")
    expect(board.root.get_by_role("application")).to_be_focused()


class Finger:
    """Touches as the browser gets them from a screen, so that it may scroll or cancel."""

    def __init__(self, notebook, board):
        self.page, self.board = notebook.page, board
        self.screen = self.page.context.new_cdp_session(self.page)

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def _middle(self, part):
        box = part.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def play(self, *parts):
        """Taps hexes or controls, the last of which changes the game."""
        with self.board.changing():
            for part in parts:
                (self.board.hex(part) if isinstance(part, str) else part).tap()

    def rest_on(self, hex):
        self._touch("touchStart", self._middle(self.board.hex(hex)))
        self.page.wait_for_timeout(1200)
        self._touch("touchEnd")

    def drag(self, start, end):
        (x, y), (to_x, to_y) = self._middle(start), self._middle(end)
        self._touch("touchStart", (x, y))
        for step in range(1, 11):
            self._touch("touchMove", (x + (to_x - x) * step / 10, y + (to_y - y) * step / 10))
        # A finger lifted on the move is a fling, and Chromium spends the next tap on stopping it.
        self.page.wait_for_timeout(300)
        self._touch("touchEnd")


def test_a_move_an_attack_a_shot_and_the_ogre_by_touch(show):
    notebook, board = show(SKIRMISH, **TABLET)
    finger, end_turn = Finger(notebook, board), board.button("End turn")
    finger.play("c7", "d7")
    finger.rest_on("e7")
    expect(board.details).to_contain_text("Destroys the target")
    expect(notebook.page.locator(".lm-Menu")).to_have_count(0)
    assert "attack" not in kinds_told(notebook)
    finger.play("e7")
    finger.play(end_turn)
    finger.play("g8")
    finger.play(board.marked("choice")[0])
    finger.play(end_turn)
    finger.play(board.button("Pass"))
    with board.changing():
        finger.drag(board.hex("k7"), board.hex("j7"))
    finger.play(end_turn)
    assert board.units() == {"d7": "imperial knights", "g6": "cannon", "e7": "orcs", "j7": "ogre"}
    assert notebook.value("[game.turn, game.unit_at('e7').wounds]") == [4, 1]


def test_a_swipe_over_open_ground_scrolls_the_notebook_and_plays_nothing(show):
    notebook, board = show(SKIRMISH, *["\n" * 20] * 3, **TABLET)
    top = board.root.bounding_box()["y"]
    Finger(notebook, board).drag(board.hex("d7"), board.hex("d3"))
    notebook.page.wait_for_function(
        f"document.querySelector('.bm-root').getBoundingClientRect().y < {top - 50}"
    )
    assert kinds_told(notebook) == ["card"]


def test_a_hand_and_its_curtain_by_touch(show):
    notebook, board = show(HANDS, **TABLET)
    finger = Finger(notebook, board)
    board.button("I am Imperial").tap()
    finger.play(board.button("Imperial Knights on c7"))
    finger.play("c7", "e7")
    finger.play(board.button("End moves"))
    finger.play("f7")
    board.button("I am Chaos").tap()
    finger.play(board.root.get_by_role("button", name="Counter-attack"))
    assert notebook.value("[[unit.hex, unit.wounds] for unit in game.units]") == [
        ["e7", 1],
        ["f7", 1],
    ]


def test_setting_up_by_touch(show):
    notebook, board = show(PITCHED, **TABLET)
    finger, tray = Finger(notebook, board), board.root.get_by_label("Tray")
    finger.play(board.button("More Archers"))
    finger.play(board.button("Done"))
    finger.play(tray.get_by_role("button", name="Tower"), "g6")
    with board.changing():
        finger.drag(tray.get_by_role("button", name="Marsh"), board.hex("e10"))
    finger.play(board.button("Done"))
    finger.play(board.marked("spot")[0])
    assert notebook.value("[game.terrain_at('g6'), game.terrain_at('e10')]") == ["tower", "marsh"]
    assert "card" in kinds_told(notebook)
