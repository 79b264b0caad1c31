"""Setting up, the curtain and the campaign, by mouse and keyboard."""

from playwright.sync_api import expect

UNITS = "{unit.hex: unit.kind for unit in game.units}"


def piece(board, name):
    return board.root.get_by_label("Tray").get_by_role("button", name=name)


def put(board, hex, **where):
    with board.changing():
        board.hex(hex).click(**where)


def test_a_pitched_battle_is_chosen_bought_laid_and_deployed(show):
    notebook, board = show("bm.Game(seed=0)")
    board.button("New").click()
    board.root.get_by_label("A pitched battle").check()
    board.root.get_by_label("Opponent").select_option("greedy")
    board.root.get_by_label("Armies").select_option("true")
    board.root.get_by_label("Points each").fill("25")
    board.press("Start")

    picker = board.root.get_by_label("Army picker")
    board.button("More Archers").click(click_count=2)
    board.button("More Cannon").click()
    expect(picker).to_contain_text("22 of 25 points")
    board.button("More Imperial Lord").click()
    expect(board.details).to_contain_text("22 + 8 = 30 points, and the maximum is 25")
    board.press("Fewer Archers")
    board.press("More Imperial Lord")
    expect(picker).to_contain_text("24 of 25 points")
    board.press("Done")

    board.hex("b7").click()
    expect(board.details).to_contain_text("b7 is road")
    put(board, "g6")
    piece(board, "Ditch of 2").click()
    board.button("Rotate").click()
    put(board, "e8")
    piece(board, "Hedge").click()
    put(board, "i8", position={"x": 6, "y": 25})
    with board.changing():
        piece(board, "Marsh").drag_to(board.hex("e10"))
    put(board, "e10")
    expect(board.details).to_contain_text("The marsh on e10 is back in the tray.")
    assert notebook.value("[str(event) for event in game.log[2:]]") == [
        "Imperial lays a tower on g6.",
        "Imperial lays a ditch on e8, fortified SE and SW.",
        "Imperial lays a hedge between h8 and i8.",
    ]
    board.press("Done")

    piece(board, "Cannon").click()
    free = board.marked("spot")
    assert free == notebook.value("sorted(a.target for a in game.actions if a.piece == 'cannon')")
    put(board, free[0])
    board.press("Deploy for me")
    assert notebook.value("[game.turn > 0, game.to_act, game.off_board]") == [True, "imperial", []]
    assert board.units() == notebook.value(UNITS)


def test_a_click_takes_a_laid_piece_back_whatever_is_in_hand(show):
    notebook, board = show('bm.Game("pitched", seed=0)')
    west_side = {"position": {"x": 3, "y": 25}}

    def laid():
        return notebook.value("[str(event).split()[3] for event in game.log]")

    put(board, "g6")
    piece(board, "Hedge").click()
    put(board, "g6", **west_side)
    assert laid() == ["tower", "hedge"]
    put(board, "g6")
    assert laid() == ["hedge"]
    piece(board, "Marsh").click()
    put(board, "g6", **west_side)
    assert laid() == []

    with board.changing():
        notebook.execute("while len(game.actions) > 1: game.act(game.actions[-2])")
    everything = laid()
    put(board, notebook.value("game.log[-1].hex"))
    assert laid() == everything[:-1]


def test_the_edge_is_picked_on_the_map_and_units_are_deployed_by_keyboard(show):
    notebook, board = show('bm.Game("pitched", imperial="greedy", seed=0)')
    put(board, "f12")
    assert "a11" in board.marked("zone chaos")
    keys = notebook.page.keyboard
    for key in ["n", "t"]:
        keys.press(key)
    with board.changing():
        keys.press("Enter")
    assert notebook.value("game.unit_at('g12').kind") == "orcs"


def test_the_curtain_keeps_each_players_units_from_the_other(show):
    notebook, board = show('bm.Game("plains", seed=0)', speed="normal")
    curtain = board.root.get_by_label("Pass the screen")
    face_down = board.root.locator('[data-piece="face down"]')
    expect(curtain).to_contain_text("Pass the screen to Chaos")
    board.button("I am Chaos").click()
    piece(board, "Ogre").click()
    put(board, "h7")
    expect(curtain).to_contain_text("Pass the screen to Imperial")
    assert "ogre" not in board.root.inner_html().lower()

    keys = notebook.page.keyboard
    keys.press("Enter")  # One press too many must not lift it.
    assert notebook.value("game.widget._scene['curtain']") == "imperial"
    keys.press("Tab")
    keys.press("Enter")
    expect(curtain).to_have_count(0)
    board.hex("h7").hover()
    expect(board.details).to_contain_text("Face-down unit on h7")
    assert "ogre" not in board.root.inner_html().lower()
    board.press("Deploy for me")
    board.button("I am Chaos").click()
    expect(board.unit("h7")).to_have_attribute("data-piece", "unit ogre")
    expect(face_down).to_have_count(1)
    board.press("Deploy for me")
    expect(face_down).to_have_count(0)
    expect(curtain).to_have_count(0)
    assert len(board.units()) == 25


def test_a_campaign_goes_on_in_one_widget_and_through_a_kernel_restart(show):
    notebook, board = show('bm.Campaign(chaos="greedy", seed=1, autosave="war.json")')
    notebook.execute("game.game.resign('chaos')")
    expect(board.root.get_by_label("The battle is over")).to_contain_text("Imperial 1, Chaos 0")
    board.press("Next battle")
    expect(board.root).to_have_attribute("aria-label", "Battle Masters: The River Tengin")
    board.press("Step")
    units = board.units()

    notebook.restart_kernel()
    expect(notebook.run(0)).to_contain_text("Resumed from war.json")
    board = notebook.board()
    expect(board.root).to_have_attribute("data-link", "ready")
    assert board.units() == units
    board.root.get_by_title("Standings").click()
    standings = board.root.get_by_role("dialog", name="Standings")
    for words in ["Battle 2 of 5", "Imperial wins: Chaos resigned.", "1 × cannon"]:
        expect(standings).to_contain_text(words)


def test_a_forest_is_laid_by_mouse_and_shows_beside_the_unit_in_it(show):
    units = '{"c7": "archers", "k7": "orcs"}'
    field = f'bm.Scenario({units}, lays_terrain="imperial", terrain_box={{"forest": 1}})'
    _, board = show(f'bm.Game({field}, cards=["archers", "orcs"], seed=0)')
    drawn = board.root.locator('[data-at="d7"]:not([data-mark])')
    piece(board, "Forest").click()
    put(board, "d7")
    board.press("Done")
    expect(drawn).to_have_count(1)
    board.order("c7", "d7")
    expect(drawn).to_have_count(3)  # The tile, the unit and then the badge.
    expect(drawn.last.locator('circle[fill="#2f6b3a"]')).to_be_visible()
