"""The exported file, with no kernel and no network; and hostile names, there and on the board."""

from pathlib import Path

import hostile
import pytest
from exported import open_export
from playwright.sync_api import expect

import bm_widget as bm

# Notes each line of the log that was dwelt on, and makes every wait short.
HASTEN = """() => {
    const wait = window.setTimeout;
    window.dwelt = [];
    window.setTimeout = (then, time) => wait(() => {
        dwelt.push(document.querySelector(".bm-log li:last-child")?.firstChild.data);
        then();
    }, time / 1000);
}"""


def kinds_of(game):
    return {unit.hex: unit.kind for unit in game.units}


def test_the_timeline_shows_each_turn_as_it_opened_and_the_end(lab, tmp_path):
    game, openings = bm.Game(seed=7), {}
    while not game.outcome:
        openings[game.turn] = kinds_of(game)
        game.step()
    with open_export(lab.browser, game, tmp_path) as (page, board):
        timeline = board.root.get_by_label("Timeline")
        expect(board.prompt).to_contain_text(f"Turn 1 of {game.turn}.")
        for turn in (1, 20, 9, game.turn):
            timeline.fill(str(turn))
            expect(board.prompt).to_contain_text(f"Turn {turn} of")
            assert board.units() == openings[turn]
        board.button("Next").click()
        victory = board.root.get_by_label("The battle is over")
        expect(victory).to_contain_text(f"{game.outcome.winner.title()} wins", timeout=60_000)
        assert board.units() == kinds_of(game)

        board.button("Watch again").click()
        expect(board.prompt).to_contain_text("is playing")
        page.keyboard.press("p")
        expect(board.prompt).to_contain_text("Turn 2 of")
        page.keyboard.press("b")
        expect(board.prompt).to_contain_text("Turn 1 of")
        board.hex("g6").click()
        expect(board.details).to_contain_text("Cannon on g6")


@pytest.mark.parametrize(
    ("scenario", "modules", "turns"),
    [
        (bm.scenario("pitched").replace(max_points=30), [], 3),
        ("plains", [], 3),
        ("castle", ["hands", "control_points", "ruin_guards"], 20),
    ],
    ids=["bought and laid", "face down", "four modules"],
)
def test_play_dwells_on_every_event_from_the_setting_up_on(lab, tmp_path, scenario, modules, turns):
    game = bm.Game(scenario, modules=modules, imperial="greedy", chaos="greedy", seed=1)
    game.play(turns=turns)
    with open_export(lab.browser, game, tmp_path) as (page, board):
        expect(board.prompt).to_contain_text("Setting up.")
        assert board.units() == {}
        page.evaluate(HASTEN)
        board.button("Play").click()
        expect(board.prompt).to_contain_text("The battle had got this far.", timeout=120_000)
        expect(board.button("Play")).to_be_visible()
        dwelt = (str(line).removesuffix(" Passed.") for line in page.evaluate("dwelt"))
        # A roll is kept from the log while its dice fall.
        assert [e for e in game.log if e.kind != "attack" and str(e) not in dwelt] == []
        assert board.units() == kinds_of(game)
        assert board.root.locator(".bm-status li").all_inner_texts() == game.status


def test_a_battle_that_has_not_begun_is_shown_as_it_stands(lab, tmp_path):
    with open_export(lab.browser, bm.Game("pitched"), tmp_path) as (_, board):
        expect(board.prompt).to_contain_text("Imperial to play.")
        expect(board.button("Play")).to_be_disabled()


def test_it_follows_the_systems_colours_and_fits_a_phone(lab, tmp_path):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    game = bm.Game(seed=0)
    game.step()
    with open_export(lab.browser, game, tmp_path, **phone) as (page, board):
        page.emulate_media(color_scheme="dark")
        expect(board.prompt).to_have_css("background-color", "rgb(28, 31, 36)")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        board.button("Next").tap()
        expect(board.prompt).to_contain_text("Turn 2 of 2.", timeout=60_000)


def reads(part, *places):
    for place in places:
        expect(part).to_contain_text(hostile.hostile(place), ignore_case=True)


def is_unharmed(page):
    return page.evaluate("!window.hacked && !document.querySelector('img[src=x]')")


def test_hostile_names_stay_text_in_the_file(lab, tmp_path):
    game = hostile.hostile_game()
    game.play()
    with open_export(lab.browser, game, tmp_path) as (page, board):
        assert page.title() == hostile.hostile("name")
        reads(board.root, "name", "briefing", "kind", "status", "label", "art", "bot")
        board.button("Play").click()
        expect(board.button("Watch again")).to_be_visible(timeout=60_000)
        reads(board.root, "reason", "event")
        assert is_unharmed(page)


def test_hostile_names_stay_text_in_every_widget(lab):
    cells = [
        Path(hostile.__file__).read_text("utf-8") + "game = hostile_game(); game",
        "SCENARIO.replace(modules=[Heckler()]).edit(RULES)",
        "bm.DiceLab()",
        "war = bm.Campaign(imperial=bot, chaos=bot, **OPTIONS); war.game.play(); war",
    ]
    with lab.notebook(*cells) as notebook:
        notebook.run(0)
        board = notebook.board()
        notebook.execute("game.widget.speed = 'instant'; game.widget.overlay = Heckler.name")
        reads(board.root, "kind", "status", "label", "art", "bot", "overlay", "legend")
        board.hex("a1").hover()
        reads(board.details, "title", "text", "marker")
        board.hex("c7").hover()
        reads(board.details, "description")
        board.hex("d7").hover()
        reads(board.details, "module")
        board.button("Show working").click()
        reads(board.root.get_by_role("dialog"), "module", "kind")
        board.button("Close").click()
        board.button("New").click()
        reads(board.root.get_by_role("dialog"), "name", "briefing", "module", "bot")
        board.button("Cancel").click()
        board.press("End turn")
        reads(board.prompt, "question", "answer")
        board.press(hostile.hostile("answer"))
        reads(board.root, "reason", "event")
        board.button("Review").click()
        expect(board.root.get_by_role("progressbar")).to_have_count(0, timeout=60_000)
        expect(board.root.get_by_label("Chances", exact=True).get_by_role("img")).to_be_visible()
        assert is_unharmed(notebook.page)

        notebook.run(1)
        editor = notebook.board(1)
        editor.hex("c7").click()
        reads(editor.root, "kind", "module")

        notebook.run(2)
        dice_lab = notebook.board(2).root
        dice_lab.get_by_role("textbox").fill("<img/src=x>")
        dice_lab.get_by_role("textbox").press("Enter")
        expect(dice_lab).to_contain_text("<img/src=x>")

        notebook.run(3)
        campaign = notebook.board(3)
        reads(campaign.root, "reason", "bot")
        campaign.button("Standings").click()
        expect(campaign.root.get_by_role("dialog")).to_be_visible()
        assert is_unharmed(notebook.page)


def test_the_keys_work_before_anything_is_clicked(lab, tmp_path):
    game = bm.Game(seed=7)
    game.play(turns=3)
    with open_export(lab.browser, game, tmp_path) as (page, board):
        page.keyboard.press("n")
        expect(board.root).to_have_attribute("data-turn", "2")


def test_without_scripts_the_file_says_how_to_get_them(lab, tmp_path):
    bm.Game(seed=7).to_html(path := tmp_path / "battle.html")
    with lab.browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        assert "press Trust HTML" in page.locator("main").inner_text()
