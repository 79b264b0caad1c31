"""The expert as an opponent, and the review."""

from playwright.sync_api import expect

DUEL = 'bm.Scenario({"c7": "men-at-arms", "d7": "orcs"})'


def test_a_swing_in_the_review_opens_on_the_timeline(show):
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
    expect(board.prompt).to_contain_text("Looking back at turn 2")
    assert notebook.value("game.widget.timeline") == 2
    notebook.execute("game.widget.timeline = 1")
    expect(board.prompt).to_contain_text("Looking back at turn 1")
