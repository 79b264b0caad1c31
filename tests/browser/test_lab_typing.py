"""What is typed in the dice lab stays until it is accepted, and is accepted once."""

import pytest
from playwright.sync_api import expect

from jupyter_lab import BoardView

# Holds the kernel until the test lets it go, however slow the machine.
BUSY = """import pathlib, time
go = pathlib.Path("go")
print("busy", flush=True)
while not go.exists():
    time.sleep(0.05)
go.unlink()
"""


@pytest.fixture(scope="module")
def notebook(lab):
    cells = ["import bm_widget as bm\nlab = bm.DiceLab()\nlab", BUSY, BUSY + "lab.attack = 5"]
    with lab.notebook(*cells, height=1000) as notebook:
        yield notebook


class LabView(BoardView):
    def __init__(self, notebook, folder):
        super().__init__(notebook.run(0).get_by_label("Dice lab"))
        self.notebook, self.folder = notebook, folder
        self.box = self.root.get_by_label("Hits of several rolls")
        expect(self.root).to_contain_text("575/1728", timeout=60_000)

    def hold_kernel(self, cell=1):
        expect(self.notebook.run(cell, wait=False)).to_contain_text("busy")

    def free_kernel(self):
        (self.folder / "go").touch()

    def type(self, keys, delay=0):
        self.box.press_sequentially(keys, delay=delay)

    def expect_tally(self, rolls):
        expect(self.root.locator(".bm-results")).to_have_attribute(
            "data-tallied", str(len(rolls)), timeout=30_000
        )
        assert self.notebook.value("lab.tally.values") == rolls


@pytest.fixture
def dice(lab, notebook):
    return LabView(notebook, lab.root)


def test_typing_while_the_kernel_is_busy(dice):
    dice.hold_kernel()
    dice.type("1 2\n 3 0\n 2 2")
    assert dice.box.input_value().split() == ["1", "2", "3", "0", "2", "2"]
    dice.free_kernel()
    dice.expect_tally([1, 2, 3, 0])
    expect(dice.box).to_have_value("2 2")
    dice.type(" 1\n")
    dice.expect_tally([1, 2, 3, 0, 2, 2, 1])


@pytest.mark.parametrize("delay", [0, 80])
def test_rolls_called_out_one_by_one_all_count(dice, delay):
    rolls = [1, 1, 0, 2, 2, 2, 3, 0, 1, 1] * 2
    dice.type("".join(f"{hits}\n" for hits in rolls), delay)
    dice.expect_tally(rolls)
    expect(dice.box).to_have_value("")


def test_add_counts_once_and_a_tally_button_every_time(dice):
    dice.hold_kernel()
    dice.box.fill("1 0 2")
    dice.button("Add").dblclick(delay=45)
    dice.button("Add").click()
    dice.root.get_by_title("Record a roll with 3").click(click_count=3, delay=40)
    dice.free_kernel()
    dice.expect_tally([1, 0, 2, 3, 3, 3])
    expect(dice.root.get_by_role("alert")).to_have_count(0)


def test_a_refused_entry_stays_with_its_reason_and_text_typed_over_counts(dice):
    dice.hold_kernel()
    dice.type("1\n")
    dice.box.fill("1")
    dice.type("\n2 9\n0\n")
    dice.free_kernel()
    dice.expect_tally([1, 1, 0])
    expect(dice.box).to_have_value("2 9 ")
    expect(dice.root.get_by_role("alert")).to_contain_text("Roll 2 is '9'")


def test_a_roll_goes_to_the_dice_on_screen(dice):
    dice.hold_kernel(cell=2)
    dice.type("3\n")
    for attack in ("6", "4"):
        dice.root.get_by_label("Attack dice").fill(attack)
    dice.type("4 4\n")
    dice.free_kernel()
    dice.expect_tally([4, 4])
    dice.root.get_by_label("Attack dice").fill("3")
    dice.expect_tally([3])


def test_a_guess_made_while_the_kernel_is_busy_answers_the_question_on_screen(dice):
    dice.root.get_by_label("Guess first").check()
    guess = dice.root.get_by_label("Your guess")
    guess.wait_for()
    dice.hold_kernel()
    for dial, value in [("Defence dice", "0"), ("Attack dice", "1")]:
        dice.root.get_by_label(dial).fill(value)
    guess.press_sequentially("0.4\n\n")
    dice.free_kernel()
    expect(dice.root).to_contain_text("at least 1 hit, with 1 die against 0?", timeout=30_000)
    expect(dice.root).to_contain_text("Your guess of 40% is 10.0 points too low.")


@pytest.mark.parametrize("lost", ["command", "reply"])
def test_an_entry_counts_once_when_a_message_is_lost(dice, lost):
    method = {"command": "_dispatch", "reply": "send"}[lost]
    dice.notebook.execute(f"lab.send = lab.{method} = lambda *_: {{}}")
    dice.type("1 2\n")
    dice.notebook.execute("vars(lab).pop('_dispatch', None); del lab.send")
    expect(dice.box).to_have_value("1 2 ")
    dice.type("3\n")
    expect(dice.box).to_have_value("")
    dice.expect_tally([3, 1, 2] if lost == "command" else [1, 2, 3])


def test_taking_back_and_emptying_can_be_undone(dice):
    dice.type("1 2\n3 0 0\n")
    expect(dice.root).to_contain_text("Last batch: 3 0 0")
    dice.button("Take back the batch").dblclick(delay=45)
    dice.expect_tally([1, 2])
    dice.button("Empty the tally").click()
    dice.type("2\n")
    dice.expect_tally([2])
    dice.button("Undo: put back 2 rolls").click()
    dice.expect_tally([1, 2, 2])
    expect(dice.button("Undo: put back 3 rolls")).to_be_visible()


def test_a_pasted_table_keeps_its_lines(dice):
    dice.box.fill("1,0\n2,0\n0,0")
    dice.box.press("Enter")
    expect(dice.root.get_by_role("alert")).to_contain_text("decimal commas")
    dice.box.fill("1. 0\n2. 1\n3. 0")
    dice.box.press("Enter")
    dice.expect_tally([0, 1, 0])
