"""axe-core finds nothing serious in any main state, in light or dark."""

from pathlib import Path

import pytest
from exported import open_export
from playwright.sync_api import expect

import bm_widget as bm

from needs import need

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
# Its usual rules, and WCAG 2.2's on the size of a control.
AUDIT = """async element => {
    await Promise.allSettled(element.getAnimations({ subtree: true }).map(each => each.finished));
    const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
    const { violations } = await axe.run(element, options);
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) =>
            nodes.map(node => `${id}: ${node.html.slice(0, 100)} ${node.failureSummary}`));
}"""
DUEL = 'bm.Scenario({"c7": "men-at-arms", "d7": "orcs"}, terrain={"d7": "tower"})'


@pytest.fixture(scope="module")
def axe():
    need(AXE.exists(), "No axe-core. In js/, run: npm ci")
    return AXE.read_text("utf-8")


class Audit:
    """Gathers what axe finds, so that one run tells of every state."""

    def __init__(self, notebook, dark):
        self.notebook, self.dark, self.found = notebook, dark, {}

    def __call__(self, state, root):
        if faults := root.evaluate(AUDIT):
            self.found[state] = faults

    def show(self, code):
        """Runs the notebook's one cell with that code in it."""
        self.notebook.execute(f"import bm_widget as bm; shown = {code}")
        self.notebook.execute("getattr(shown, 'widget', shown).speed = 'instant'")
        self.notebook.run(0)
        board = self.notebook.board()
        expect(board.root.and_(self.notebook.page.locator(".bm-dark"))).to_have_count(self.dark)
        return board


@pytest.fixture(scope="module", params=["Light", "Dark"])
def themed(request, lab, axe):
    with lab.notebook("shown", height=900) as notebook:

        def wear(theme):
            notebook.command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
            body = notebook.page.locator("body")
            expect(body).to_have_attribute(
                "data-jp-theme-name", f"JupyterLab {theme}", timeout=60_000
            )
            notebook.wait_for_kernel()

        wear(request.param)
        notebook.page.evaluate(axe)
        # JupyterLab's body has no height, so axe would take all in it for hidden, and pass it.
        notebook.page.add_style_tag(content="html, body { height: 100% }")
        yield notebook, int(request.param == "Dark")
        wear("Light")  # The server keeps the theme for every later notebook.


@pytest.fixture
def audit(themed):
    return Audit(*themed)


def test_axe_does_find_a_fault(audit):
    board = audit.show("bm.Game(seed=0)")
    board.prompt.evaluate(
        "prompt => { prompt.style.color = '#777'; prompt.style.background = '#888' }"
    )
    audit("spoilt", board.root)
    assert "color-contrast" in audit.found["spoilt"][0]


def test_playing_its_dialogs_the_victory_and_the_review(audit):
    dice = {"skulls": [1, 2], "shields": [0, 0]}
    board = audit.show(f'bm.Game({DUEL}, cards=["men-at-arms"] * 3, force={dice}, seed=0)')
    board.hex("d7").hover()
    audit("odds", board.root)
    for button, words in [("Show working", "Working"), ("Roll this 1,000 times", "rolled 1,000")]:
        board.button(button).last.click()
        expect(board.root.get_by_role("dialog")).to_contain_text(words)
        audit(button, board.root)
    board.button("Close").click()
    board.root.get_by_label("Overlay").select_option("threats")
    board.hex("a1").click()
    expect(board.details.locator(".bm-notice")).to_be_visible()
    audit("an overlay and a refusal", board.root)
    board.order("c7", "d7")
    board.press("End turn")
    board.root.get_by_label("Timeline").fill("1")
    expect(board.prompt).to_contain_text("Looking back")
    audit("looking back", board.root)
    board.button("Back to now").click()
    for button in ("New", "Settings", "This game as code"):
        board.button(button).click()
        audit(button, board.root)
        if button != "Settings":
            audit.notebook.page.keyboard.press("Escape")
    board.order("c7", "d7")
    audit("victory", board.root)
    for button, words in [("Review", "by the dice"), ("Luck", "skulls")]:
        board.button(button).click()
        expect(board.root.get_by_role("dialog")).to_contain_text(words, timeout=60_000)
        audit(button, board.root)
        board.button("Close").click()
    assert audit.found == {}


def test_setting_up(audit):
    board = audit.show('bm.Game(bm.scenario("pitched").replace(max_points=20), chaos="greedy")')
    board.press("More Cannon")
    board.press("More Archers")
    for step, done in [
        ("buying", "Done"),
        ("laying", "Lay for me"),
        ("deploying", "Deploy for me"),
    ]:
        audit(step, board.root)
        board.press(done)
    board = audit.show('bm.Game("plains")')
    audit("the curtain", board.root)
    assert audit.found == {}


def test_hands_modules_and_the_campaign(audit):
    board = audit.show(
        'bm.Game("castle", modules=["hands", "control_points", "ruin_guards"], seed=1)'
    )
    with board.changing():
        audit.notebook.execute("shown.play(turns=16)")
    audit("the curtain", board.root)
    board.root.get_by_role("button", name="I am ").click()
    expect(board.root.get_by_label("Your hand")).to_be_visible()
    audit("a hand", board.root)
    board = audit.show("bm.Campaign(seed=0)")
    with board.changing():
        audit.notebook.execute("shown.game.resign()")
    audit("a campaign", board.root)
    board.button("Standings").click()
    audit("the standings", board.root)
    assert audit.found == {}


def test_a_shot_the_ogre_and_a_modules_question(audit):
    units = {"g6": "cannon", "g8": "ogre", "k9": "orcs"}
    options = {"cards": ["cannon", "ogre"], "force": {"tiles": ["flying"]}, "seed": 0}
    board = audit.show(f"bm.Game(bm.Scenario({units}), **{options})")
    board.order("g6", "k9")
    audit("a tile to lay", board.root)
    board.prompt.evaluate("prompt => { prompt.style.fontSize = '24px' }")
    audit("a prompt that scrolls", board.root)
    with board.changing():
        audit.notebook.execute("shown.step()")
    audit("the Ogre's cards", board.root)
    hands = {"hands": {"first": "imperial", "imperial": ["c7"], "chaos": ["d7"]}}
    board = audit.show(
        f'bm.Game({DUEL}.replace(opening={hands}), modules=["hands"], imperial="greedy", '
        'force={"skulls": [1], "shields": [0]}, seed=0)'
    )
    expect(board.root.get_by_role("button", name="Counter-attack")).to_be_visible()
    expect(board.card.get_by_text("Out of turn", exact=True)).to_be_visible()
    audit("a counter-attack", board.root)
    assert audit.found == {}


def test_the_editor_and_the_dice_lab(audit):
    editor = audit.show('bm.Scenario({"c7": "archers"}).edit()')
    editor.hex("c7").click()
    audit("the editor, with a fault", editor.root)
    editor.button("Chaos: New kind…").click()
    editor.root.get_by_label("Name", exact=True).press("Enter")
    expect(editor.root.get_by_role("alert")).to_contain_text("Name:")
    audit("a form, with a fault", editor.root)
    editor.button("Close").click()
    editor.button("Code").click()
    expect(editor.root.get_by_role("textbox")).not_to_be_empty()
    audit("the editor's code", editor.root)
    dice_lab = audit.show("bm.DiceLab(seed=0)").root
    audit("the lab", dice_lab)
    audit.notebook.execute("shown.roll(1); shown.roll(100); shown.record([0, 1, 1])")
    expect(dice_lab).to_contain_text("101")
    audit("the lab's rolls", dice_lab)
    audit("a guess", audit.show("bm.DiceLab(guessing=True)").root)
    assert audit.found == {}


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_the_exported_file(lab, axe, tmp_path, colours):
    game = bm.Game("castle", modules=["hands", "ruin_guards"], seed=1)
    game.play()
    with open_export(lab.browser, game, tmp_path, color_scheme=colours) as (page, board):
        page.evaluate(axe)
        for turn in (0, 30, game.turn + 1):
            board.root.get_by_label("Timeline").fill(str(turn))
            assert page.locator("html").evaluate(AUDIT) == []
