"""A board that plays one side leaves out the controls that affect both."""

from playwright.sync_api import expect


def test_a_sides_board_offers_only_what_it_may_do(show):
    notebook, main = show('bm.Game(cards=["orcs", "archers"], seed=0)', 'game.board("chaos")')
    notebook.run(1)
    chaos = notebook.board(1)
    expect(chaos.root.get_by_label("Who plays Chaos")).to_be_enabled()
    expect(chaos.root.get_by_label("Who plays Imperial")).to_be_disabled()
    expect(main.root.get_by_label("Who plays Imperial")).to_be_enabled()
    chaos.press("End turn")
    assert notebook.value("game.turn") == 2
    for board in (main, chaos):
        board.root.get_by_label("Timeline").fill("1")
        expect(board.button("Back to now")).to_be_visible()
    for name in ("New", "Save", "Open", "Play on from here"):
        expect(main.button(name)).to_have_count(1)
        expect(chaos.button(name)).to_have_count(0)
