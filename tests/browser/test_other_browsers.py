"""The board, the editor, the lab, a replay and the guests' pages, in Firefox and WebKitGTK."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

import bm_widget as bm

from jupyter_lab import write_notebook
from other_browsers import open_firefox, open_webkit

UNITS = {"c7": "men-at-arms", "e7": "orcs", "k7": "archers", "a1": "goblins"}
CELLS = [
    f"""import bm_widget as bm
game = bm.Game(bm.Scenario({UNITS}), cards=["men-at-arms", "archers", "orcs"], seed=0)
game.force(skulls=[3], shields=[0])
game.widget.speed = "fast"
game""",
    'import bm_widget as bm\neditor = bm.Scenario({"c7": "archers"}).edit()\neditor',
    "import bm_widget as bm\nbm.DiceLab(attack=3, defence=3, seed=1)",
]


@pytest.fixture(scope="module", params=[open_firefox, open_webkit], ids=["Firefox", "WebKitGTK"])
def browser(request):
    with request.param() as page:
        yield page


@pytest.fixture(scope="module")
def notebook(browser, lab):
    """The tests that use it come first, since the others leave the page."""
    name = browser.driver.name
    write_notebook(lab.root / f"{name}.ipynb", CELLS)
    browser.open_notebook(lab, name)
    yield browser
    for session in lab.api("sessions"):
        lab.api(f"sessions/{session['id']}", "DELETE")


@pytest.fixture(autouse=True)
def no_errors(browser, request):
    yield
    # In JupyterLab the bundle is loaded from a blob, which tells its errors from JupyterLab's own.
    mark = "blob:" if "notebook" in request.fixturenames else ""
    assert [error for error in browser.js("return window.errors") if mark in error] == []


def test_the_board_is_played_by_mouse_and_keys(notebook):
    board = notebook.run(0)
    board.has_units(UNITS)
    assert board.misplaced() == []
    board.order("c7", "d7")
    board.mouse(board.hex("e7")).perform()
    board.shows("125/1728")
    with board.changing():
        board.click(board.hex("e7"))
    board.shows("Orcs on e7 are destroyed")
    board.press("End turn")

    board.click(board.hex("k7"))
    with board.changing():
        board.keys("d", "d", Keys.ARROW_RIGHT, Keys.ENTER)  # The notebook would delete the cell.
    board.has_units({"d7": "men-at-arms", "l7": "archers", "a1": "goblins"})
    board.press("Undo")
    with board.changing():
        board.mouse(board.button("End turn")).double_click().perform()
    assert notebook.value("game.turn, game.unit_at('k7').kind") == "3 archers"

    board.field("Timeline").send_keys(Keys.HOME)
    board.has_units(UNITS)
    board.click(board.button("Back to now"))
    board.has_units({"d7": "men-at-arms", "k7": "archers", "a1": "goblins"})


def test_a_position_is_edited_and_played(notebook):
    editor = notebook.run(1)
    with editor.changing():
        editor.drag(editor.button("Orcs"), "e8", "e9")
    editor.click(editor.button("Select"))
    with editor.changing():
        editor.drag(editor.hex("e9"), "e8", "e7")
    with editor.changing():
        Select(editor.field("Wounds")).select_by_value("2")
    editor.click(editor.button("Forest"))
    with editor.changing():
        editor.drag(editor.hex("a10"), "c10")
    forest = dict.fromkeys(["a10", "b10", "c10"], "forest")
    wanted = f'bm.Scenario({{"c7": "archers", "e7": bm.Unit("orcs", 2)}}, terrain={forest})'
    assert notebook.value(f"editor.scenario == {wanted} or editor.scenario.dumps()") == "True"
    assert editor.misplaced() == []
    editor.press("Play")
    editor.shows("End turn")


def test_the_dice_lab_works_out_odds_and_rolls(notebook):
    lab = notebook.run(2)
    lab.shows("575/1728")
    lab.field("Attack dice").send_keys(Keys.ARROW_RIGHT)
    lab.field("Defence dice").send_keys(Keys.ARROW_RIGHT)
    lab.field("Lives").send_keys(Keys.ARROW_LEFT)
    lab.shows("destroy a unit with 2 lives: 3175/6912")
    lab.click(lab.button("Roll 100"))
    lab.shows("of 100 simulated rolls")
    assert max(bar.rect["height"] for bar in lab.all('[data-figure="estimate"]')) > 30
    assert lab.misplaced() == []


def test_an_exported_battle_is_replayed(browser, tmp_path):
    game = bm.Game("quick", seed=7)
    opening = {unit.hex: unit.kind for unit in game.units}
    game.play()
    game.to_html(tmp_path / "battle.html")
    browser.open((tmp_path / "battle.html").as_uri())
    replay = browser.widget()
    replay.has_units(opening)
    assert replay.misplaced() == []
    replay.click(replay.button("Next"))
    replay.shows("Turn 2 of")
    replay.field("Timeline").send_keys(Keys.END)
    replay.has_units({unit.hex: unit.kind for unit in game.units})
    replay.shows(f"{game.outcome.winner.title()} wins")


def test_a_guest_plays_and_comes_back_after_a_reload(browser):
    game = bm.Game(bm.Scenario(UNITS), cards=["orcs", "archers"], seed=0)
    link = game.invite("chaos")
    try:
        browser.open(link.url)
        page, board = browser.widget("body"), browser.widget(".bm-root:has(.bm-board)")
        page.field("Your name").send_keys("<i>Sam</i>", Keys.ENTER)
        browser.until(lambda: link.connected == ["<i>Sam</i>"])
        board.order("e7", "f7")
        board.press("End turn")
        assert (game.turn, game.unit_at("f7").kind) == (2, "orcs")
        assert browser.js("return window.errors") == []
        browser.open(link.url)
        game.move("k7", "k8")
        board.has_units({"c7": "men-at-arms", "f7": "orcs", "k8": "archers", "a1": "goblins"})
        board.shows("<i>Sam</i>")
        browser.until(lambda: board.misplaced() == [])  # The archers may still be sliding.
    finally:
        link.close()


def test_a_pupil_sends_rolls(browser):
    lab = bm.DiceLab()
    link = lab.invite()
    try:
        browser.open(link.url)
        pupil = browser.widget(".bm-pupil")
        pupil.field("Your name").send_keys("Zoë", Keys.ENTER)
        pupil.click(pupil.button("3"))
        pupil.field("Several rolls").send_keys("0 2", Keys.ENTER)
        pupil.shows("3 0 2")
        pupil.shows("3 rolls counted")
        assert pupil.misplaced() == []
    finally:
        link.close()
