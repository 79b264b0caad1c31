"""A reroll can be seen on the board."""

from playwright.sync_api import expect

HERO = """bm.Game(bm.Scenario({"c7": "archers", "d7": "orcs"}), cards=["archers"], seed=0,
    rules=bm.Rules().replace(units={"archers": {"combat": 8, "rerolls": 6}}),
    force={"skulls": [0]})"""


def test_each_rerolled_die_is_shown_with_both_its_faces(show):
    _, board = show(HERO)
    board.hex("c7").click()
    board.hex("d7").hover()
    expect(board.details).to_contain_text("Rerolls up to 6 misses")
    with board.changing():
        board.hex("d7").click()
    expect(board.log).to_contain_text("0 skulls after 6 rerolls")
    expect(board.log.locator(".bm-reroll")).to_have_count(6)
    attack = board.log.locator(".bm-dice").first
    expect(attack.locator(".bm-sprite")).to_have_count(8 + 6)
    log, odds = board.log.bounding_box(), board.button("Odds").bounding_box()
    assert odds["x"] + odds["width"] <= log["x"] + log["width"]  # So many dice must wrap.
