"""The dice lab, charts, and probability on the board."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

LAB = """import bm_widget as bm, ipywidgets
lab, slider = bm.DiceLab(attack=3, defence=3, seed=1), ipywidgets.IntSlider(3, min=1, max=9)
ipywidgets.link((slider, "value"), (lab, "attack"))
ipywidgets.VBox([slider, lab])"""


@pytest.fixture
def bench(lab):
    with lab.notebook(LAB, "bm.odds(3, 3)") as notebook:
        notebook.run(0)
        root = notebook.page.get_by_label("Dice lab")
        expect(root).to_contain_text("575/1728", timeout=60_000)
        yield notebook, root


def press(root, name):
    root.get_by_role("button", name=name, exact=True).click()


def test_the_labs_dials_and_a_linked_slider_change_the_odds(bench):
    notebook, root = bench
    notebook.page.locator(".noUi-handle").press("ArrowRight")
    expect(root.get_by_label("Attack dice")).to_have_value("4")
    root.get_by_label("Defence dice").fill("4")
    root.get_by_label("Lives").fill("2")
    expect(root).to_contain_text("destroy a unit with 2 lives: 3175/6912")

    for dial, value in [("Attack dice", "2"), ("Shields", "0"), ("Blanks", "3")]:
        root.get_by_label(dial).fill(value)
    root.get_by_role("slider", name="Hits").fill("1")
    for mode, answer in [("Exactly", "1/2"), ("At most", "3/4")]:
        press(root, mode)
        expect(root).to_contain_text(f"Exact chance of {mode.lower()} 1 hit: {answer}")
    assert notebook.value("slider.value") == 2


def test_rolling_brings_the_bars_together(bench):
    _, root = bench

    def widest_gap():
        exact, rolled = (
            root.locator(f'[data-figure="{figure}"]:has(title)').evaluate_all(
                "bars => bars.map(bar => +bar.getAttribute('height'))"
            )
            for figure in ("exact", "estimate")
        )
        return max(abs(one - other) for one, other in zip(exact, rolled, strict=True)) / sum(exact)

    press(root, "Roll 1")
    expect(root.locator('[data-sprite^="die "]')).to_have_count(6)
    assert widest_gap() > 0.6
    press(root, "Roll 100")
    press(root, "Roll 10,000")
    expect(root).to_contain_text("of 10,101 simulated rolls: ≈")
    assert widest_gap() < 0.02
    press(root, "Clear")
    expect(root.locator('[data-figure="estimate"]')).to_have_count(0)


def test_a_class_guesses_and_tallies_its_own_dice(bench):
    notebook, root = bench
    root.get_by_label("Guess first").check()
    expect(root).not_to_contain_text("575/1728")
    root.get_by_title("Record a roll with 2").click()
    typed = root.get_by_label("Hits of several rolls")
    typed.press_sequentially("0 0 dd")
    typed.press("Enter")
    expect(root.get_by_role("alert")).to_contain_text("Roll 3 is 'dd'")
    expect(typed).to_have_value("0 0 dd")
    typed.fill("0 0 3")
    typed.press("Shift+Enter")
    expect(root).to_contain_text("2 of 4 real rolls")

    guess = root.get_by_label("Your guess")
    assert guess.evaluate(
        "box => (box.value = box.placeholder, box.scrollWidth <= box.clientWidth)"
    )
    assert len({dial.bounding_box()["height"] for dial in root.locator(".bm-dial").all()}) == 1
    guess.fill("lots")
    guess.press("Enter")
    expect(root.locator(".bm-guess").get_by_role("alert")).to_contain_text("not 'lots'")
    guess.fill("1/2")
    press(root, "Show the answer")
    expect(root).to_contain_text("Your guess of 50% is 16.7 points too high.")
    assert notebook.value("lab.tally.values") == [2, 0, 0, 3]
    expect(notebook.page.locator(".jp-CodeCell")).to_have_count(2)


def test_a_chart_takes_the_themes_colour(bench):
    notebook, _ = bench
    chart = notebook.run(1).locator("img").first

    def shades():
        """The background's, and the range of the title's."""
        picture = Image.open(BytesIO(chart.screenshot())).convert("L")
        return picture.getpixel((picture.width - 3, 3)), picture.crop((0, 0, 200, 22)).getextrema()

    def change_theme(name):
        notebook.command("apputils:change-theme", {"theme": name})
        expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0, timeout=20_000)

    background, (darkest, _) = shades()
    assert background > 240 > 60 > darkest
    change_theme("JupyterLab Dark")
    background, (_, lightest) = shades()
    change_theme("JupyterLab Light")  # The server keeps the theme for every later notebook.
    assert background < 30 < 200 < lightest


def test_an_attacks_working_and_a_thousand_rolls_leave_the_game_untouched(show):
    notebook, board = show(
        'bm.Game(bm.Scenario({"c7": "orcs", "d7": "archers", "b7": "cannon"}), '
        'cards=["orcs"], force={"skulls": [1]})'
    )
    page = board.root.get_by_role("dialog", name="Probability")
    board.hex("d7").hover()
    board.button("Show working").click()
    expect(page).to_contain_text("The orcs on c7 against the archers on d7.")
    expect(page.get_by_role("row", name="3 skulls")).to_contain_text("125/1728")
    page.get_by_label("Attack").select_option("attack c7 b7")
    press(page, "Roll this 1,000 times")
    expect(page).to_contain_text(re.compile(r"against the cannon.*of 1,000 rolls: ≈.*25/288"))
    notebook.page.keyboard.press("Escape")
    expect(page).to_have_count(0)
    assert notebook.value("len(game.log)") == 1

    board.order("c7", "d7")
    board.button("Odds").click()
    expect(page).to_contain_text("What happened: Orcs on c7 attack archers on d7: 1 skull")
    press(page, "Close")
    board.button("Settings").click()
    board.button("How lucky were the dice?").click()
    expect(page).to_contain_text("in 1 attack, against 1.1 expected")


def test_overlays(show):
    _, board = show('bm.Game(cards=["cannon"], force={"tiles": ["flying"]}, seed=0)')

    def label(hex):
        return board.root.locator(f'[data-mark="overlay"][data-at="{hex}"]')

    for name, hex, chance in [
        ("Who is next", "b10", "8%"),
        ("Threats", "b6", "8%"),
        ("Cannon", "f10", "29%"),
    ]:
        board.root.get_by_label("Overlay").select_option(label=name)
        expect(label(hex)).to_have_text(chance)
    board.order("g6", "f10")
    expect(label("f10")).to_have_text("42%")
