"""The expert as an opponent, and the review."""

from playwright.sync_api import expect

DUEL = 'bm.Scenario({"c7": "men-at-arms", "d7": "orcs"})'


def test_a_swing_is_opened_watched_and_left_for_the_review(show):
    notebook, board = show(f'bm.Game({DUEL}, cards=["men-at-arms"] * 2, chaos="expert", seed=0)')
    board.press("End turn")
    board.button("Hint").click()
    expect(board.details).to_contain_text("Attack the orcs on d7")
    notebook.execute("game.force(skulls=[3], shields=[0])")
    board.order("c7", "d7")
    board.button("Review").click()
    review = board.root.get_by_role("dialog", name="Review")
    expect(review).to_contain_text("to Imperial, by the dice", timeout=60_000)
    board.button("Turn 2").click()
    expect(board.prompt).to_contain_text("to Imperial, by the dice. Orcs on d7 are destroyed.")
    expect(board.unit("d7")).to_be_visible()
    assert notebook.value("game.widget.timeline") == 2

    notebook.execute("game.widget.speed = 'slow'")
    board.button("Watch the turn").click()
    expect(board.root.locator(".bm-field .bm-roll")).to_be_visible()
    expect(board.unit("d7")).to_have_count(0, timeout=30_000)
    board.new_gesture()
    board.button("Back to turn 2").click()
    expect(board.unit("d7")).to_be_visible()
    board.button("Back to the review").click()
    board.button("Turn 2").click()
    board.button("Back to now").click()
    expect(board.prompt).to_contain_text("Imperial wins")
    notebook.execute("game.widget.timeline = 1")
    expect(board.prompt).to_contain_text("Looking back at turn 1")
