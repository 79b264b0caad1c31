"""Making, judging, saving and loading a puzzle."""

import re
from fractions import Fraction as F
from pathlib import Path

import pytest

import bm_widget as bm
from bm_widget.analysis.puzzles import Judgement

KNIGHTS = ["imperial knights + lord knights"]
ENDING = bm.Scenario(
    {
        "c7": "imperial knights",
        "d8": "lord knights",
        "d7": bm.Unit("orcs", wounds=2),
        "e8": bm.Unit("goblins", wounds=1),
    }
)
DUEL = bm.Scenario({"c7": "archers", "e7": bm.Unit("orcs", wounds=2)}, cards=["archers"])
SAMPLE = Path(__file__).parents[1] / "samples/puzzle-1.toml"


def test_a_move_is_judged_by_its_chance_and_all_equal_moves_are_right():
    puzzle = bm.Puzzle(ENDING, cards=KNIGHTS, goal="win", title="Two birds")
    assert str(puzzle.check("attack d8 d7")) == "Your move wins 50% of the time, and the best 57%."
    for move in (["attack c7 d7"], ["Attack D8 E8"], ["move c7 d6", "attack d6 d7"]):
        assert puzzle.check(*move).value == F(5899, 10368) == puzzle.solution.value
    assert puzzle.check("move c7 b7", "attack d8 e8").value == 0  # The first action lost it.
    with pytest.raises(ValueError, match="complete after 'attack c7 d7'"):
        puzzle.check("attack c7 d7", "attack d8 e8")
    with pytest.raises(ValueError, match="Give the actions"):
        puzzle.check()
    with pytest.raises(bm.IllegalActionError):
        puzzle.check("attack c7 e8")


@pytest.mark.parametrize(
    ("value", "best", "goal", "figures"),
    [
        (F(5001, 10000), F(5004, 10000), "win", "50.01% of the time, and the best 50.04%"),
        (F(999, 1000), 1, "survive", ">99% of the time, and the best 100%"),
        (F(1, 5000), F(1, 1000), "win", "<0.1% of the time, and the best 0.1%"),
        (F(-1, 100), 0, "points", "−0.01 points on average, and the best 0.00"),
        (F(-2), F(7, 3), "points", "−2.0 points on average, and the best 2.3"),
    ],
)
def test_unequal_values_never_show_the_same_figure(value, best, goal, figures):
    assert str(Judgement(value, F(best), goal)).endswith(f" {figures}.")


def test_points_won_without_dice_stay_in_the_value_of_the_move():
    units = {"c7": "cannon", "d7": "goblins", "h8": "archers", "j8": bm.Unit("orcs", wounds=2)}
    puzzle = bm.Puzzle(bm.Scenario(units), cards=["cannon + archers"])
    assert puzzle.check("fire c7 d7", "attack h8 j8").value == 4 + 5 * F(595, 864)
    assert puzzle.check("fire c7 d7", "end turn").value == 4


def test_a_game_is_taken_where_it_stands_and_is_saved_so(tmp_path):
    game = bm.Game(ENDING, cards=["archers", "lord knights", *KNIGHTS], seed=1)
    game.end_turn()
    game.attack("c7", "d7", skulls=0, shields=0)
    before = game.log
    bm.Puzzle(game, title="<b>Zoë</b>", brief='Two\n"lines"').save(tmp_path / "p.toml")
    puzzle = bm.load(tmp_path / "p.toml")
    assert (puzzle.title, puzzle.brief, game.log) == ("<b>Zoë</b>", 'Two\n"lines"', before)
    assert set(puzzle.game().actions) == set(game.actions)
    assert "attack c7 d7" in bm.Puzzle(game, cards=["imperial knights"]).game().actions


def test_an_editor_and_a_scenario_file_are_positions_too(tmp_path):
    DUEL.save(tmp_path / "duel.toml")
    for position in (DUEL.edit(), tmp_path / "duel.toml"):
        assert bm.Puzzle(position, goal="win").solution.value == F(595, 864)


def test_each_game_from_a_puzzle_has_new_dice():
    puzzle = bm.Puzzle(DUEL)
    assert puzzle.game().seed != puzzle.game().seed


@pytest.mark.parametrize(
    ("position", "options", "words"),
    [
        (ENDING, {}, "needs a Battle card"),
        (ENDING, {"cards": ["archers"]}, "needs a Battle card that commands a unit"),
        (ENDING, {"cards": ["lord knights"], "goal": "win"}, "no real choice: every move wins 0%"),
        (DUEL, {"goal": "survive"}, "no real choice: every move avoids defeat 100%"),
        (DUEL, {"goal": "wim"}, "Did you mean 'win'"),
        (DUEL, {"turns": 0}, "a whole number from 1"),
        ("pitched", {}, "being set up"),
    ],
)
def test_a_position_that_is_no_puzzle_is_refused_in_words(position, options, words):
    with pytest.raises(ValueError, match=words):
        bm.Puzzle(position, **options)


def test_a_position_that_is_too_large_is_refused():
    with pytest.raises(bm.SolveError) as caught:
        bm.Puzzle("borderlands", cards=["chaos army"], turns=3)
    assert caught.value.reason == "size"


def test_the_sample_of_version_1_opens():
    puzzle = bm.load(SAMPLE)
    assert (puzzle.title, puzzle.goal, puzzle.answer) == ("A bounce", "points", ["place c3"])


def test_a_typed_file_needs_no_format_and_its_faults_are_listed(tmp_path):
    path = tmp_path / "typed.toml"
    text = 'Goal = "WIN"\ncards = ["archers"]\n[units]\nc7 = "archers"\ne7 = "orcs"\n'
    path.write_text(text)
    assert bm.load(path).solution.value == F(125, 1728)
    for old, new, words in [
        ('Goal = "WIN"', 'gaol = "win"\nturns = "2"', r"Did you mean 'goal'.*\n.*turns: Expected"),
        ('"WIN"', "win", "need quotes"),
        ("e7", "k7", "typed.toml cannot be set as a puzzle. This position has no real choice"),
        ("Goal", 'so_far = ["skull"]\ngoal', "so far cannot be played again"),
        ("Goal", "version = 2\ngoal", "newer bm-widget"),
    ]:
        path.write_text(text.replace(old, new))
        with pytest.raises(bm.FileFormatError, match=re.compile(words)):
            bm.load(path)


def test_a_puzzle_and_a_scenario_never_replace_each_other(tmp_path):
    puzzle, own, other = bm.Puzzle(DUEL), tmp_path / "puzzle.toml", tmp_path / "duel.toml"
    puzzle.save(own)
    DUEL.save(other)
    with pytest.raises(FileExistsError, match="holds a puzzle"):
        DUEL.save(own)
    with pytest.raises(FileExistsError, match="holds a scenario"):
        puzzle.save(other)
    with pytest.raises(bm.FileFormatError, match=r"Open it with bm\.load"):
        bm.Scenario.load(own)


def test_a_teachers_set_is_a_list_or_a_folder_in_the_order_of_its_numbers(tmp_path):
    folder = tmp_path / "set"
    folder.mkdir()
    with pytest.raises(ValueError, match="no puzzles"):
        bm.puzzles(folder)
    for name in ("10", "2"):
        bm.Puzzle(DUEL, title=name).save(folder / f"{name}.toml")
    DUEL.save(folder / "a scenario.toml")
    assert [puzzle.title for puzzle in bm.puzzles(folder)] == ["2", "10"]
    mixed = bm.puzzles([bm.puzzles()[0], folder / "10.toml"])
    assert [puzzle.title for puzzle in mixed] == ["High ground", "10"]
    with pytest.raises(TypeError, match=r"Expected a bm\.Puzzle"):
        bm.puzzles([DUEL])
