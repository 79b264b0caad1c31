"""The board, the dice lab and the editor, put through the same paces in each real host."""

import pytest
from playwright.sync_api import expect

from notebook_hosts import in_jupyter, in_jupyterlite, in_marimo, in_notebook_7, in_voila

CELLS = [
    """import bm_widget as bm
game = bm.Game(cards=["imperial knights", "orcs", "lord knights"], chaos="greedy", seed=0)
game.widget.speed = "instant"
game""",
    "bm.DiceLab(attack=3, defence=3, seed=1)",
    'bm.Scenario({"c7": "archers"}).edit()',
    "idle = bm.Game(seed=0)\nidle",
    "for _ in range(300):\n    idle.end_turn()",
    "bm.Campaign(seed=0)",
    "bm.odds(4, 4, lives=2)",
]
BOARD, DICE_LAB, EDITOR, FLOODED, CAMPAIGN = range(5)


@pytest.fixture(
    scope="module",
    params=["JupyterLab", "Notebook 7", "Voila", "marimo edit", "marimo run", "JupyterLite"],
)
def host(request, shared_chromium, tmp_path_factory):
    browser, folder = shared_chromium, tmp_path_factory.mktemp("host")
    opening = {
        "JupyterLab": lambda: in_jupyter(request.getfixturevalue("lab"), CELLS),
        "Notebook 7": lambda: in_notebook_7(browser, folder, CELLS),
        "Voila": lambda: in_voila(browser, folder, CELLS, theme="dark"),
        "marimo edit": lambda: in_marimo(browser, folder, CELLS),
        "marimo run": lambda: in_marimo(browser, folder, CELLS, mode="run", theme="dark"),
        "JupyterLite": lambda: in_jupyterlite(browser, request.getfixturevalue("site"), CELLS),
    }
    with opening[request.param]() as notebook:
        notebook.is_dark = request.param in ("Voila", "marimo run")
        expect(notebook.page.locator(".bm-root")).to_have_count(5, timeout=180_000)
        yield notebook
        assert [error for error in notebook.errors if "blob:" in error] == []


def test_the_board_is_played_by_mouse_and_keys(host):
    board = host.board(BOARD)
    board.hex("a9").click()
    expect(board.details).to_contain_text("no unit on a9")
    board.order("i6", "i7")
    expect(board.unit("i7")).to_have_count(1)
    board.press("Undo")
    expect(board.unit("i6")).to_have_count(1)

    board.hex("k6").click()
    for key in ["d", "d", "Escape", "Enter", "ArrowDown"]:
        host.page.keyboard.press(key)
    with board.changing():
        host.page.keyboard.press("Enter")
    expect(board.log).to_contain_text("move from k6 to")

    board.press("End turn")
    expect(board.log).to_contain_text("Orcs move from")
    expect(board.card).to_contain_text("Lord Knights")
    expect(host.page.locator(".bm-root")).to_have_count(5)


def test_the_board_looks_back_and_comes_back(host):
    board = host.board(FLOODED)
    expect(board.root).to_have_attribute("data-past", "false")
    board.root.get_by_role("slider").fill("2")
    expect(board.root).to_have_attribute("data-turn", "2")
    board.button("Back to now").click()
    expect(board.root).to_have_attribute("data-turn", "301")
    expect(board.button("End turn")).to_be_visible()


def test_the_last_of_a_cells_many_updates_arrives(host):
    expect(host.board(FLOODED).root).to_have_attribute("data-turn", "301")


def test_the_dice_lab_works_out_odds_and_rolls(host):
    lab = host.board(DICE_LAB)
    expect(lab.root).to_contain_text("575/1728")
    for dial, value in [("Attack dice", "4"), ("Defence dice", "4"), ("Lives", "2")]:
        lab.root.get_by_label(dial).fill(value)
    expect(lab.root).to_contain_text("destroy a unit with 2 lives: 3175/6912")
    lab.button("Roll 100").click()
    expect(lab.root).to_contain_text("of 100 simulated rolls")


def test_a_position_is_edited_and_played(host):
    editor = host.board(EDITOR)
    tools = editor.root.get_by_label("Tools")
    with editor.changing():
        tools.get_by_role("button", name="Orcs", exact=True).click()
        editor.hex("e9").click()
    editor.button("Select").click()
    with editor.changing():
        editor.hex("e9").drag_to(editor.hex("e7"))
    expect(editor.root.get_by_label("Problems")).to_contain_text("ready to play")
    editor.root.get_by_label("Chaos player").select_option("human")
    editor.button("Play").click()
    editor.press("End turn")
    expect(editor.root).to_have_attribute("data-turn", "2")
    editor.button("Edit").click()
    expect(tools).to_be_visible()
    assert editor.units() == {"c7": "archers", "e7": "orcs"}


def test_a_campaign_and_a_page_of_odds_show(host):
    campaign = host.board(CAMPAIGN)
    campaign.press("Step")
    expect(host.page.get_by_text("Mean hits: ")).to_be_visible()


def test_the_widgets_take_the_hosts_theme_and_are_not_cut_off(host):
    for index in (BOARD, DICE_LAB, EDITOR):
        root = host.board(index).root
        expect(root).to_have_css("color-scheme", "dark" if host.is_dark else "light")
        hidden_by = root.evaluate(
            """root => {
                for (let node = root; node; node = node.parentElement ?? node.getRootNode().host) {
                    const { maxHeight } = getComputedStyle(node);
                    if (maxHeight.endsWith("px") && parseFloat(maxHeight) < root.offsetHeight)
                        return node.className;
                }
            }"""
        )
        assert hidden_by is None
