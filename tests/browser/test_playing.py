"""Playing with the mouse and the keyboard."""

import re

from playwright.sync_api import expect

CHARGE = """bm.Game(
    bm.Scenario(
        {"c7": "imperial knights", "h7": "imperial knights",
         "e7": bm.Unit("orcs", wounds=1), "a12": "goblins"},
        terrain={"e7": "tower"},
    ),
    cards=["imperial knights: charge", "goblins"], force={"skulls": [3], "shields": [1]}, seed=0,
)"""
UNITS = "{unit.hex: unit.kind for unit in game.units}"


def test_a_battle_is_clicked_to_its_end_and_a_new_one_begun(show):
    notebook, board = show('bm.Game(chaos="greedy", seed=7)')
    victory = board.root.get_by_label("The battle is over")
    verbs = set()
    while not victory.is_visible():
        # A player who only follows the hints on the screen.
        board.button("Hint").click()
        advice = board.details.locator('[data-tone="hint"]').inner_text().split(".")[0]
        verbs.add(advice.split()[0])
        if hexes := re.findall(r"[a-m]\d+", advice):
            with board.changing():
                board.hex(hexes[-1]).click()
        else:
            board.press(advice)
    assert verbs >= {"Move", "Attack", "Fire", "Lay", "End"}
    expect(victory).to_contain_text(f"{notebook.value('game.outcome.winner').title()} wins")
    assert board.units() == notebook.value(UNITS)

    victory.get_by_role("button", name="New game").click()
    board.press("Start")
    expect(victory).to_be_hidden()
    assert notebook.value("[game.outcome, game.to_act]") == [None, "imperial"]


def test_moves_targets_odds_and_dice_are_shown(show):
    notebook, board = show(CHARGE, "game.unit_at('d7')", speed="slow")
    expect(board.card).to_contain_text("Charge!")
    expect(board.prompt).to_contain_text("Imperial to play. 2 units are ready.")
    assert board.marked("ready") == ["c7", "h7"]
    board.hex("c7").click()
    assert board.marked("step") == ["b7", "c6", "c8", "d6", "d7", "d8"]
    with board.changing():
        board.hex("d7").click()
    assert (board.marked("selected"), board.marked("target")) == (["d7"], ["e7"])
    expect(notebook.run(1)).to_contain_text("imperial knights on d7")

    board.hex("e7").hover()
    for words in [
        "4 dice against 4",
        "Charge: +1 attack",
        "Tower: -1 attack, +1 defence",
        "3175/6912",
        "45.9%",
    ]:
        expect(board.details).to_contain_text(words)
    notebook.execute("game.widget.show_odds = False")
    expect(board.details).to_contain_text("What is your guess?")
    assert "%" not in board.root.inner_text()

    board.hex("e7").click()
    roll = board.root.locator(".bm-roll")
    expect(roll.locator(".bm-dice").first.locator('[data-sprite="die skull"]')).to_have_count(3)
    expect(roll).to_contain_text("2 hits")
    expect(board.unit("e7")).to_have_count(1)  # Until the dice have been seen.
    expect(board.unit("e7")).to_have_count(0)
    expect(board.log).to_contain_text("Orcs on e7 are destroyed.")


def test_a_drag_moves_a_unit_and_undo_takes_it_back(show):
    notebook, board = show(CHARGE)
    expect(board.button("Undo")).to_be_disabled()
    with board.changing():
        board.hex("h7").drag_to(board.hex("i7"))
    assert notebook.value("game.unit_at('i7').kind") == "imperial knights"
    board.press("Undo")
    assert board.units() == notebook.value(UNITS)
    expect(board.unit("h7")).to_have_count(1)


def test_everything_explains_itself_and_a_bad_click_says_why(show):
    notebook, board = show('bm.Game(cards=["men-at-arms"], seed=0)')
    for hex, words in {
        "g6": "fortified E, SE, SW and W",
        "f3": "Chaos wins by moving a unit here",
        "h8": "No unit moves across a hedge",
        "b10": "one fewer for each wound",
        "e3": "cross the river",
    }.items():
        board.hex(hex).hover()
        expect(board.details).to_contain_text(words)
    board.hex("e4").click()
    board.hex("f4").click()
    expect(board.details).to_contain_text("No unit may enter the river on f4")
    assert notebook.value("game.widget.selected") == "e4"
    notebook.execute("game.widget.selected = 'b2'")
    expect(board.root.locator('[data-mark="selected"]')).to_have_attribute("data-at", "b2")


def test_a_cannon_shot_is_laid_tile_by_tile(show):
    notebook, board = show(
        'bm.Game(cards=["cannon"], force={"tiles": ["flying", "bouncing", "flying"]})', speed="fast"
    )
    board.hex("f10").hover()
    expect(board.details).to_contain_text("7/24")
    board.order("g6", "f10")
    assert board.marked("choice") == ["f7", "g7"]
    expect(board.button("End turn")).to_have_count(0)
    board.hex("h7").click()
    expect(board.details).to_contain_text("one step nearer the target")
    expect(board.prompt).to_contain_text("Lay the flying tile")
    expect(board.card.locator('[data-sprite="tile back"]')).to_have_count(2)
    with board.changing():
        board.hex("f7").click()
    expect(board.prompt).to_contain_text("Lay the bouncing tile")
    expect(board.card.locator('[data-sprite="tile back"]')).to_have_count(1)
    with board.changing():
        board.hex("g8").click()  # That leaves the last tile only one hex.
    for tile, hex in [("flying", "f7"), ("bouncing", "g8"), ("flying", "f9")]:
        expect(board.root.locator(f'[data-piece="tile {tile}"][data-at="{hex}"]')).to_have_count(1)
    expect(board.unit("f10")).to_have_count(0)
    assert notebook.value("game.unit_at('f10')") is None


def test_an_ogre_turn_goes_card_by_card(show):
    notebook, board = show(
        """bm.Game(bm.Scenario({"c7": bm.Unit("ogre", wounds=2), "e7": "archers"}), cards=["ogre"],
        force={"ogre": ["attack", "move", "attack", "move"], "skulls": [1], "shields": [0]})""",
        speed="fast",
    )
    face_down = board.card.locator('[data-sprite="ogre back"]')
    expect(face_down).to_have_count(3)
    expect(board.prompt).to_contain_text("no enemy is next to him")
    board.press("Pass")
    board.order("c7", "d7")
    expect(face_down).to_have_count(1)
    board.order("d7", "e7")
    board.press("Pass")
    expect(board.prompt).to_contain_text("Nothing is left to do")
    assert notebook.value("[game.unit_at('d7').kind, game.unit_at('e7').wounds]") == ["ogre", 1]


def test_keyboard_play_leaves_the_notebook_alone(show):
    notebook, board = show(CHARGE, "# A second cell")
    keys = notebook.page.keyboard
    game = notebook.value("id(game)")
    spoken = board.root.locator("[aria-live]")
    board.root.get_by_role("application").focus()

    def press(*names):
        for name in names:
            keys.press(name)

    def type_what_would_wreck_a_notebook():
        press("d", "d", "a", "b", "x", "m", "z", "0", "0", "Control+Enter")

    press("n", "ArrowRight")
    expect(spoken).to_contain_text("d7: Open ground. Enter to move c7 d7.")
    with board.changing():
        press("Enter")
    press("t")
    expect(spoken).to_contain_text("Destroys the target: 45.9%")
    with board.changing():
        press("Shift+Enter")
    type_what_would_wreck_a_notebook()
    with board.changing():
        press("e")

    # On a button, and again once that button has gone from under the focus.
    board.button("End turn").focus()
    type_what_would_wreck_a_notebook()
    notebook.execute("game.resign()")
    expect(board.button("End turn")).to_have_count(0)
    type_what_would_wreck_a_notebook()

    expect(notebook.page.locator(".jp-CodeCell")).to_have_count(2)
    expect(notebook.page.locator(".jp-Dialog")).to_have_count(0)
    assert notebook.value("[id(game), game.turn, game.unit_at('e7')]") == [game, 2, None]

    expect(notebook.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(1)
    press("Control+s")
    expect(notebook.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)


def test_a_bots_turns_play_out_one_by_one_and_can_be_skipped(show):
    notebook, board = show(
        'bm.Game(chaos="greedy", cards=["cannon", "chaos army", "archers"], seed=0)', speed="slow"
    )
    start = board.units()
    board.button("End turn").dblclick()
    expect(board.prompt).to_contain_text("Chaos is playing.")
    expect(board.log).to_contain_text("move from")
    assert start != board.units() != notebook.value(UNITS)
    skip = board.button("Skip").bounding_box()
    for _ in range(2):  # The second click comes too late, and must not land on "End turn".
        notebook.page.mouse.click(skip["x"] + 5, skip["y"] + 5)
        expect(board.prompt).to_contain_text("Imperial to play.")
    assert (board.units(), notebook.value("game.turn")) == (notebook.value(UNITS), 3)


def test_pause_stops_at_once_and_keys_work_from_the_toolbar(show):
    notebook, board = show(
        'bm.Game(chaos="greedy", cards=["archers", *["orcs"] * 4, "archers"])', speed="slow"
    )
    with board.changing(watch=False):
        board.button("Autoplay").click()
    board.button("Pause").click()
    expect(board.prompt).to_contain_text("Imperial to play.")
    assert (board.units(), notebook.value("game.turn")) == (notebook.value(UNITS), 6)

    board.button("Settings").click()
    notebook.page.keyboard.press("Escape")
    expect(board.root.get_by_role("dialog")).to_have_count(0)
    notebook.page.keyboard.press("n")
    assert board.marked("selected") == [notebook.value("game.actions[0].origin")]


def test_step_autoplay_and_the_timeline(show):
    notebook, board = show("bm.Game(seed=3)")
    start = board.units()
    board.press("Step")
    assert notebook.value("game.turn") == 2
    board.button("Autoplay").click()
    expect(board.root.get_by_label("The battle is over")).to_be_visible(timeout=60_000)
    last = notebook.value("game.turn")

    timeline = board.root.get_by_label("Timeline")
    timeline.fill("1")
    expect(board.prompt).to_contain_text("Looking back at turn 1.")
    assert (board.units(), notebook.value("game.turn")) == (start, last)
    board.button("Back to now").click()
    assert board.units() == notebook.value(UNITS)
    timeline.fill("9")
    expect(board.root).to_have_attribute("data-turn", "9")
    board.press("Play on from here")
    assert notebook.value("[game.turn, game.outcome]") == [9, None]


def test_the_settings_and_handing_a_side_to_the_computer(show):
    notebook, board = show('bm.Game(cards=["orcs", "lord knights", "archers"], seed=0)')
    with board.changing():
        board.root.get_by_label("Who plays Chaos").select_option("greedy")
    assert notebook.value("[game.seats['chaos'], game.card]") == ["greedy", "lord knights"]

    board.button("Settings").click()
    board.root.get_by_label("End a turn when nothing is left to do").check()
    board.root.get_by_label("Speed").select_option("fast")
    board.order("f5", "f6")
    assert notebook.value("[game.card, game.widget.speed]") == ["archers", "fast"]

    board.button("Settings").click()
    board.button("Resign for Imperial").click()
    board.press("Yes, give up the battle")
    expect(board.root.get_by_label("The battle is over")).to_contain_text("Imperial resigned.")
    expect(board.root.get_by_role("application")).to_be_focused()
