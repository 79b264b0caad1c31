"""Each rule module, by mouse."""

from playwright.sync_api import expect


def game(units, opening, terrain=None, **options):
    scenario = f"bm.Scenario({units}, terrain={terrain or {}}, opening={opening})"
    return f"bm.Game({scenario}, seed=0, **{options})"


def put(board, hex):
    with board.changing():
        board.hex(hex).click()


def marker(board, name):
    return board.root.locator(f'[data-piece="{name}"]')


def status(board):
    return board.root.get_by_role("list", name="Modules")


def test_a_hand_is_played_and_answered_behind_the_curtain(show):
    units = {"c7": "imperial knights", "a7": "archers", "f7": "orcs", "k7": "goblins"}
    hands = {"first": "imperial", "imperial": ["c7"], "chaos": ["f7"]}
    dice = {"skulls": [1, 3], "shields": [0, 0]}
    notebook, board = show(game(units, {"hands": hands}, modules=["hands"], force=dice))
    hand = board.root.get_by_label("Your hand")
    expect(hand).to_have_count(0)
    board.button("I am Imperial").click()
    with board.changing():
        hand.get_by_role("button", name="Imperial Knights on c7").click()
    board.order("c7", "e7")
    board.press("End moves")
    board.order("e7", "f7")

    expect(hand).to_have_count(0)
    board.button("I am Chaos").click()
    expect(hand.get_by_role("button")).to_have_attribute("aria-label", "Orcs on f7")
    with board.changing():
        board.root.get_by_role("button", name="Counter-attack").click()
    assert board.units() == {"a7": "archers", "f7": "orcs", "k7": "goblins"}
    assert notebook.value("game.unit_at('f7').wounds") == 1


def test_a_gate_is_left_shut_then_broken_and_an_archer_falls_from_the_wall(show):
    units = {"e7": "archers", "f9": "men-at-arms", "g6": "chaos warriors", "e5": "chaos bowmen"}
    terrain = {"e7": "wall", "f7": "turret", "g7": "gate", "h7": "turret"}
    siege = {"courtyard": ["e8:h9"], "damage": {"g7": 3}, "siege_towers": []}
    cards = ["men-at-arms", "chaos warriors + chaos bowmen"]
    notebook, board = show(game(units, {"siege": siege}, terrain, cards=cards))
    expect(status(board)).to_contain_text("gate g7 2/5")
    expect(board.button("Open g7")).to_be_visible()
    board.press("Keep as is")
    board.press("End turn")

    notebook.execute("game.force(strikes=[2, 0], retreats=[0, 2])")
    board.hex("g6").click()
    board.hex("g7").hover()
    # Two strikes or more among four dice: 1 - (5/6)^4 - 4 (1/6) (5/6)^3.
    expect(board.details).to_contain_text("19/144")
    put(board, "g7")
    assert board.units()["g7"] == "chaos warriors"
    expect(marker(board, "broken gate")).to_have_attribute("data-at", "g7")

    board.hex("e5").click()
    board.hex("e7").hover()
    expect(board.details).to_contain_text("Falls from the rampart")
    put(board, "e7")
    put(board, "f8")
    assert notebook.value("[game.unit_at('f8').kind, game.unit_at('f8').wounds]") == ["archers", 1]


def test_a_point_is_captured_and_drains_the_enemy(show):
    units = {"c7": "men-at-arms", "a7": "archers", "k7": "orcs", "k9": "goblins"}
    points = {"control_points": {"points": ["d7", "h7"]}}
    cards = ["men-at-arms"] * 7
    notebook, board = show(game(units, points, modules=["control_points"], cards=cards))
    expect(marker(board, "point neutral")).to_have_count(2)
    expect(status(board)).to_contain_text("Scored after turn 6")
    board.order("c7", "d7")
    notebook.execute("for _ in range(5): game.end_turn()")
    expect(board.root).to_have_attribute("data-turn", "6")
    board.press("End turn")
    expect(marker(board, "point imperial")).to_have_attribute("data-at", "d7")
    expect(board.prompt).to_contain_text("Pick a unit to take a wound")
    expect(board.card.get_by_text("This card has been played.")).to_be_visible()
    put(board, "k9")
    board.order("a7", "e7")
    assert board.units()["e7"] == "archers"
    assert notebook.value("[game.unit_at('k9').wounds, game.turn]") == [1, 7]


def test_the_guards_are_fought_for_an_artefact_and_walk_on(show):
    units = {"c7": "lord knights", "k7": "orcs"}
    guards = {"ruin_guards": {"guards": "d7"}}
    options = {"cards": ["lord knights"] * 3, "force": {"d4": [1, 2], "d6": [2, 3], "rally": 3}}
    _, board = show(game(units, guards, modules=["ruin_guards"], **options), speed="fast")
    expect(status(board)).to_contain_text("strength 12")
    board.button("Explain these lines").click()
    expect(board.details).to_contain_text("A curse costs a side two Battle cards.")
    board.root.get_by_label("Overlay").select_option(label="The Guards")
    expect(board.root.locator(".bm-legend")).to_contain_text("next walk ends")
    labelled, tinted = board.marked("overlay"), board.marked("tint")
    assert 0 < len(labelled) < 12 < len(tinted)
    faint = min({*tinted} - {*labelled})
    board.hex(faint).hover()
    expect(board.root.locator(f'[data-mark="overlay"][data-at="{faint}"]')).to_contain_text("%")
    board.order("c7", "d7")
    board.press("Fight (96%)")
    expect(marker(board, "artefacts 1")).to_have_attribute("data-at", "d7")
    board.press("End turn")
    board.press("End turn")
    expect(marker(board, "guards")).to_have_attribute("data-at", "g5")


def test_modules_are_chosen_for_a_new_game_on_the_board(show):
    notebook, board = show('bm.Game(chaos="greedy", seed=0)')
    board.button("New").click()
    board.root.get_by_label("The castle").check()
    board.root.get_by_label("Ruin Guards").check()
    board.press("Start")
    board.press("Deploy for me")
    assert notebook.value("[module.name for module in game.modules]") == ["ruin_guards", "siege"]
    expect(marker(board, "ruins")).to_have_count(1)
