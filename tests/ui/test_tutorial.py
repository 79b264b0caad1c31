"""The tutorial, played as a browser would play it, and tutorials that a teacher writes."""

import json
import re
from fractions import Fraction
from itertools import product
from math import comb
from pathlib import Path
from statistics import mean

import pytest

import bm_widget as bm
from bm_widget.api.game import FACTORIES, game_of
from bm_widget.io.toml_files import scenario_data
from bm_widget.ui.tutorial.reading import SHIPPED, load_tutorial

from helpers import Browser

SAMPLES = Path(__file__).parent.parent / "samples"
STEPS = load_tutorial(SHIPPED, FACTORIES)
BATTLE = len(STEPS) - 1
# What each step's words ask for, in order.
ANSWERS = {
    "Cards and moving": ["move b3 c3", "end turn", "move b4 c4"],
    "Attacking": ["move c3 d3", "attack d3 e3"],
    "Reading the odds": ["attack d3 e3"],
    "Missiles": ["attack b2 d2", "attack c4 f4"],
    "Terrain": ["move c3 d3", "move f1 f2", "attack f2 f3"],
    "The Cannon": ["fire b3 e3", "place c3", "place d3"],
    "The Ogre": ["pass", "move e3 d3", "attack d3 c3"],
    "Winning": ["move d3 e2"],
}


class Learner(Browser):
    def __init__(self, shown=None):
        super().__init__(shown or bm.tutorial())
        self.send("ping")
        self.send("hello", key="ann")

    @property
    def panel(self):
        return self.scene["guide"]

    @property
    def actions(self):
        return [each["action"] for each in self.scene["offers"] + self.scene["buttons"]]

    def act(self, *actions):
        for action in actions:
            assert self.send("act", action=action) == {"id": "1"}


def played(title, actions=None):
    game = game_of(next(step for step in STEPS if step.title == title).start(FACTORIES))
    for action in ANSWERS[title][:actions]:
        game.act(action)
    return game


def test_every_wrong_try_is_answered_and_changes_nothing_and_every_step_can_be_finished():
    learner = Learner()
    learner.board.auto_end = True  # It must not take "end turn" out of the learner's hands.
    for step in STEPS[:BATTLE]:
        for task, answer in zip(step.tasks, ANSWERS[step.title], strict=True):
            assert (learner.panel["task"], learner.panel["tone"]) == (task.ask, "")
            pieces, actions = learner.scene["pieces"], learner.actions
            for wrong in set(actions) - set(task.answers(learner.board._match)):
                learner.act(wrong)
                assert (learner.panel["task"], learner.panel["tone"]) == (task.ask, "wrong")
                assert (learner.scene["pieces"], learner.actions) == (pieces, actions)
                assert learner.panel["hexes"] or answer in ("end turn", "pass")
            learner.act(answer)
        assert learner.panel["verdict"] == f"Done. {step.done}"
        assert learner.actions == []
        assert "refusal" in learner.send("act", action="end turn")
        learner.send("press", key="next")
    assert [step["done"] for step in learner.panel["steps"]] == [True] * BATTLE + [False]
    while not learner.scene["over"]:
        learner.act(learner.board._match.hint("greedy"))
    result = {"imperial": "You won!", "chaos": "You lost", None: "A draw."}
    assert learner.panel["verdict"].startswith(result[learner.scene["prompt"]["side"]])
    learner.send("press", key="leave")
    assert (learner.state["_sheet"]["name"], learner.scene["forbidden"]) == ("A quick battle", [])


def kill(attack, defence, lives):
    """Three faces in six are skulls, and one is a shield."""
    return sum(
        Fraction(comb(attack, k), 2**attack)
        * Fraction(comb(defence, s) * 5 ** (defence - s), 6**defence)
        for k, s in product(range(attack + 1), range(defence + 1))
        if k - s >= lives
    )


def shot(distance):
    """None of the tiles on the way is among the three explosions in ten."""
    return Fraction(comb(7, distance - 1), comb(10, distance - 1))


def test_each_chance_that_the_text_quotes_is_true_of_its_position():
    quoted = [
        ("Reading the odds", "d3", "e3", kill(4, 4, 1)),
        ("Reading the odds", "d3", "d2", kill(4, 2, 3)),
        ("Reading the odds", "d3", "d4", kill(4, 3, 2)),
        ("The Cannon", "b3", "e3", shot(3)),
        ("The Cannon", "b3", "d3", shot(2)),
        ("The Cannon", "b3", "g4", shot(5)),
        ("Winning", "d3", "e3", kill(3, 4, 2)),
    ]
    for title, origin, target, chance in quoted:
        assert played(title, 0).odds(origin, target).kill == chance
    in_text = re.findall(r"(\d+)%", SHIPPED.read_text("utf-8"))
    assert in_text == [str(round(100 * chance)) for *_, chance in quoted]


def test_each_count_that_the_text_quotes_is_true_of_its_position():
    odds = played("Attacking", 1).odds("d3", "e3")
    assert (odds.attack_dice, odds.defence_dice) == (4, 3)
    assert played("Attacking").unit_at("e3").lives == 1
    game = played("Reading the odds", 0)
    assert [game.unit_at(hex).lives for hex in ("e3", "d4", "d2")] == [1, 2, 3]
    assert played("Reading the odds").unit_at("e3") is None
    units = bm.Rules().units
    assert [units[kind]["range"] for kind in ("archers", "crossbowmen")] == [2, 3]
    assert played("Missiles", 1).unit_at("d2") is None
    assert played("Terrain", 2).odds("f2", "f3").attack_dice == 4
    game = played("The Cannon")
    assert (game.unit_at("d3").lives, game.unit_at("e3")) == (2, None)
    assert (units["ogre"]["lives"], dict(bm.Rules().ogre_cards)) == (6, {"move": 3, "attack": 3})
    assert played("The Ogre").actions == ["end turn"]  # His third card was his last.
    assert played("Winning").outcome.winner == "imperial"


def test_the_last_battle_is_short_and_favours_the_learner():
    scenario = bm.Scenario.from_dict(scenario_data(STEPS[BATTLE].scenario))
    games = [bm.Game(scenario, imperial="greedy", chaos="greedy", seed=seed) for seed in range(60)]
    for game in games:
        game.play()
    assert 0.65 < mean(game.outcome.winner == "imperial" for game in games) < 0.95
    assert mean(game.turn for game in games) < 12


def test_a_new_kernel_goes_on_from_the_same_task_with_the_same_dice_to_come():
    first = Learner()
    first.act(*ANSWERS["Cards and moving"])
    first.send("press", key="next")
    first.act("move c3 d3")
    second = Learner()
    assert (second.panel, second.scene["pieces"]) == (first.panel, first.scene["pieces"])
    second.act("attack d3 e3")
    assert second.board._match.engine.context.state.occupants["e3"].lives == 1


def test_the_last_battle_survives_a_look_at_another_step_and_a_new_kernel():
    learner = Learner()
    learner.send("go to", step=BATTLE)
    learner.act("move c3 d3", "end turn")
    log = learner.scene["log"][-1]
    assert "again" not in [button["key"] for button in learner.panel["buttons"]]
    learner.send("go to", step=0)
    learner = Learner()
    learner.send("go to", step=BATTLE)
    assert (learner.scene["log"][-1], learner.scene["seats"]["chaos"]) == (log, "greedy")


@pytest.mark.parametrize("record", [None, [], [99, "{}"], ["1", 2], [1, "{"]])
def test_a_step_whose_record_is_damaged_starts_afresh(record, state_folder):
    Learner().act("move b3 c3")
    path = next(state_folder.rglob("*.progress"))
    stored = json.loads(path.read_text())
    stored["entries"][f"game {STEPS[0].key}"] = record
    path.write_text(json.dumps(stored))
    assert Learner().panel["task"] == STEPS[0].tasks[0].ask


def test_an_ordinary_board_offers_the_tutorial_and_its_battle_waits_untouched(tmp_path):
    game = bm.Game(chaos="greedy", seed=1, autosave=tmp_path / "battle.json")
    learner = Learner(game)
    learner.act(game.actions[0])
    pieces, saved = learner.scene["pieces"], (tmp_path / "battle.json").read_bytes()
    learner.send("tutorial")
    learner.act("move b3 c3")
    assert learner.panel["task"] == STEPS[0].tasks[1].ask
    assert (tmp_path / "battle.json").read_bytes() == saved
    learner.send("press", key="leave")
    assert (learner.scene["pieces"], len(bm.recent())) == (pieces, 1)
    learner.act(game.actions[0])
    assert "both sides" in Learner(game.board("imperial")).send("tutorial")["refusal"]


def test_a_teachers_file_is_played():
    learner = Learner(bm.tutorial(SAMPLES / "tutorial-1.toml"))
    learner.act("attack c7 d7")
    assert learner.panel["verdict"] == "Not played. The orcs are unhurt. Look again."
    learner.act("attack c7 d8")
    assert learner.panel["verdict"] == "Done. Wounded units are easier to destroy."


def own(task=None, **changes):
    scenario = bm.Scenario({"c7": "imperial knights", "e7": "orcs"}, cards=["imperial knights"])
    tasks = [
        {"ask": "Advance.", "accept": "move c7 d7"} | (task or {}),
        {"ask": "Attack.", "accept": "Attack * E7"},
    ]
    return [{"title": "Charge", "scenario": scenario, "tasks": tasks} | changes]


def test_rewording_a_step_keeps_the_learners_place_and_changing_its_play_does_not():
    Learner(bm.tutorial(own())).act("move c7 d7")
    assert Learner(bm.tutorial(own({"ask": "Forward!"}))).panel["task"] == "Attack."
    assert Learner(bm.tutorial(own(force={"skulls": 1}))).panel["task"] == "Advance."
    assert Learner().panel["task"] == STEPS[0].tasks[0].ask


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([], "from 1 to 50 for the number of steps"),
        (own() * 51, "from 1 to 50 for the number of steps"),
        (own()[0], "Expected a list"),
        (own(titel="Charge"), "step 1: There is no part of a step 'titel'. Did you mean 'title'"),
        (own(title=""), "step 1: It needs 'title'"),
        (own(scenario={"units": {"z99": "orcs"}}), "step 1, units, z99: There is no hex"),
        (own(side="elves"), "There is no side 'elves'"),
        (own(force={"skulls": 9}), "cannot be 9 here"),
        (own({"accept": []}), "step 1, task 1: It needs 'accept'"),
        (own({"hexes": "z99"}), "step 1, task 1: There is no hex 'z99'"),
        (own({"accept": "move c7 e7"}), "Task 1 cannot be done. No legal action is 'move c7 e7'"),
        (own({"accept": "move c7 *"}), "Task 2 cannot be done after 'move c7 "),
        (own({"wrong": {"mvoe c7 b7": "No."}}), "The closest is 'move c7 b7'"),
    ],
)
def test_a_mistake_in_a_tutorial_is_named_with_its_place(steps, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        bm.tutorial(steps)


def test_a_file_lists_all_its_faults_and_another_kind_of_file_is_named(tmp_path):
    (path := tmp_path / "own.toml").write_text('[[steps]]\ntitle = "A"\n[[steps]]\ntext = "B"')
    with pytest.raises(bm.FileFormatError, match=r"own\.toml has 2 faults"):
        bm.tutorial(path)
    with pytest.raises(bm.FileFormatError, match=r"bm\.Scenario\.load"):
        bm.tutorial(SAMPLES / "scenario-2.toml")
