"""The odds stay in sight, and stay those of the target that was meant."""

import pytest
from playwright.sync_api import expect

from jupyter_lab import stop_clock

LINE = {"d7": "archers", "e7": "orcs", "f7": "men-at-arms", "g7": "goblins", "h7": "chaos warriors"}
SHOT = f"""bm.Game(bm.Scenario({LINE | {"c7": "cannon"}}), cards=["cannon"], seed=0,
    force={{"tiles": ["bouncing"]}})"""
CHARGE = """bm.Game(
    bm.Scenario({"c7": bm.Unit("imperial knights", elite=True), "d7": "orcs"},
                terrain={"d7": "tower"}, opening={"control_points": {"points": ["g7"]}}),
    modules=["control_points"], cards=["imperial knights: charge"], seed=0)"""
WINDOWS = [{"width": 1366, "height": 768}, {"width": 1024, "height": 700}]
# Whether nothing lies over its top or its bottom, and neither is scrolled away.
IN_SIGHT = """parts => parts.map(part => {
    const { left, top, bottom, width } = part.getBoundingClientRect();
    return [top + 2, bottom - 2].every(
        y => part.contains(document.elementFromPoint(left + width / 2, y)));
})"""


def in_sight(parts):
    return parts.evaluate_all(IN_SIGHT)


@pytest.mark.parametrize(
    ("game", "target", "facts"),
    # The target, a misfire, the cannon, and two risks for each of the four units on the way.
    [(SHOT, "h7", 11), (CHARGE, "d7", 1)],
    ids=["a shot over four units", "three modifiers"],
)
def test_the_map_and_every_figure_are_in_sight_together(show, game, target, facts):
    notebook, board = show(game)
    for window in WINDOWS:
        notebook.resize(**window)
        board.root.evaluate("root => root.scrollIntoView({ block: 'center' })")
        board.hex(target).hover()
        expect(board.details.locator(".bm-fact")).to_have_count(facts)
        parts = board.root.locator(".bm-board, .bm-fact, .bm-modifier, .bm-odds-buttons")
        assert all(in_sight(parts))


def test_the_hint_marks_its_target_without_covering_a_unit_or_its_odds(show):
    _, board = show(
        'bm.Game(bm.Scenario({"f6": "lord knights", "f5": "orcs"}), cards=["lord knights"])'
    )
    board.button("Hint").click()
    expect(board.root.locator('[data-mark="advised"]')).to_have_attribute("data-at", "f5")
    parts = board.root.locator('[data-mark="hint"], [data-mark="badge"], [data-piece^="unit "]')
    # In an SVG, what comes later is drawn on top.
    order = parts.evaluate_all("parts => parts.map(part => part.dataset.mark ?? 'unit')")
    assert order == ["hint", "unit", "unit", "badge"]


def test_the_offer_of_a_replaced_battle_does_not_cover_the_odds(show):
    _, board = show(CHARGE, **WINDOWS[1])
    board.press("End turn")
    board.root.get_by_label("Timeline").fill("1")
    board.press("Play on from here")
    expect(board.button("Bring it back")).to_be_visible()
    board.hex("d7").hover()
    assert in_sight(board.root.locator(".bm-fact, .bm-odds-buttons")) == [True, True]


def test_the_pointer_may_cross_other_targets_on_its_way_to_the_working(show):
    notebook, board = show(SHOT)
    page = notebook.page
    stop_clock(page)  # First, since the false clock cannot cancel a real timer.
    board.hex("g7").hover()
    for hex, stay in [("e7", 400), ("f7", 50), ("g7", 50), ("h7", 50), ("l7", 50)]:
        board.hex(hex).hover()
        page.clock.run_for(stay)
    board.details.hover()
    expect(board.details).to_contain_text("Orcs on e7")
    page.clock.resume()
    board.button("Show working").click()
    expect(board.root.get_by_label("Attack", exact=True)).to_have_value("fire c7 e7")
