"""The words that the browser itself puts around a side's name."""

from playwright.sync_api import expect

GAME = """bm.Game(
    bm.Scenario({"c7": bm.Unit("orcs", side="imperial"), "d7": "orcs"}),
    rules=bm.Rules().replace(sides={"imperial": "Wood Elves", "chaos": "<b>Horde</b>"}),
    modules=["hands"],
    force={"first": "imperial"},
    seed=0,
)"""


def test_the_board_shows_the_sides_names_as_text(show):
    notebook, board = show(GAME)
    board.button("We are Wood Elves").click()
    expect(board.prompt).to_contain_text("Wood Elves to play.")
    expect(board.root.get_by_label("Who plays <b>Horde</b>")).to_be_visible()
    notebook.execute("game.resign('chaos')")
    expect(board.root.get_by_label("The battle is over")).to_contain_text(
        "Units left: Wood Elves 1, <b>Horde</b> 1"
    )
