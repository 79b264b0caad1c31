"""No marker lies over a unit's lives, or over an artefact that a prompt asks for."""

GAME = """bm.Game(
    bm.Scenario(
        {"a7": "cannon", "b7": "orcs", "c7": "ogre", "d7": bm.Unit("archers", elite=True),
         "f7": "goblins", "c8": "archers", "d8": "archers"},
        map=bm.Map.open(8, 8),
        objectives={"imperial": ["c7"]},
        modules=["siege", "ruin_guards"],
        opening={
            "siege": {"courtyard": ["h1"], "defender": "imperial", "siege_towers": ["b7"]},
            "ruin_guards": {"guards": "c7", "artefacts": {"b7": 1, "c7": 2}},
        },
    ),
    cards=["cannon", "archers"],
    force={"tiles": ["flying", "bouncing", "flying", "flying"]},
    seed=0,
)"""
# For points all over each shape: whatever is painted over it there.
COVERING = """(board, selector) => {
    const style = document.createElement("style");
    style.textContent = ".bm-board svg * { pointer-events: visiblePainted !important }";
    board.append(style);
    const covering = new Set();
    for (const [piece, [left, top, right, bottom]] of selector.flatMap(([query, box]) =>
        [...board.querySelectorAll(query)].map((piece) => [piece, box]))) {
        for (let x = left; x <= right; x++)
            for (let y = top; y <= bottom; y++) {
                const at = new DOMPoint(x, y).matrixTransform(piece.getScreenCTM());
                const over = document.elementFromPoint(at.x, at.y).closest("[data-at]");
                const name = over?.dataset.piece ?? over?.dataset.mark;
                if (over !== piece) covering.add(`${name} over ${piece.dataset.at}`);
            }
    }
    style.remove();
    return [...covering];
}"""
LIVES = ['[data-piece^="unit "]', [-11, 12, 11, 16]]
ARTEFACTS = ['[data-piece^="artefacts "]', [16, 1, 22, 7]]


def test_lives_and_artefacts_stay_in_sight(show):
    notebook, board = show(GAME)
    with board.changing():
        notebook.execute(
            "game.widget.overlay = 'cannon'; game.act('fire a7 f7')\n"
            "for hex in ['b7', 'c7', 'd7']: game.act(f'place {hex}')"
        )
    assert board.root.locator('[data-piece^="tile "]').count() == 3
    assert board.root.evaluate(COVERING, [LIVES, ARTEFACTS]) == []
