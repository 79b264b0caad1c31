"""Each shipped puzzle's answer, worked out from the rules."""

from fractions import Fraction as F
from math import comb

import pytest

import bm_widget as bm


def chance_of(number, dice, face):
    return comb(dice, number) * face**number * (1 - face) ** (dice - number)


def hits(attack, defence, least):
    """The chance of at least that many hits. A die has three skulls and one shield."""
    return sum(
        chance_of(skulls, attack, F(1, 2)) * chance_of(shields, defence, F(1, 6))
        for skulls in range(attack + 1)
        for shields in range(defence + 1)
        if max(skulls - shields, 0) >= least
    )


def two_hits_from(first, second):
    """Two attacks on a unit with three dice."""
    none, two = 1 - hits(first, 3, 1), hits(first, 3, 2)
    return two + (1 - none - two) * hits(second, 3, 1) + none * hits(second, 3, 2)


# Four dice against three: no hit, but two or more shields among the attacker's other dice.
PUSHED_OFF = sum(
    chance_of(skulls, 4, F(1, 2))
    * chance_of(pushes, 4 - skulls, F(1, 3))
    * chance_of(shields, 3, F(1, 6))
    for skulls in range(3)
    for pushes in range(2, 5 - skulls)
    for shields in range(skulls, 4)
)
# The Ogre's two cards hold one Attack 6 times in 10, and two 3 times in 10.
CANNON = hits(4, 2, 1)
CANNON_ONLY = F(9, 10) * 10 * CANNON + F(3, 10) * (1 - CANNON) * 10 * CANNON
ARCHERS, CROSSBOWS = hits(3, 3, 1), hits(4, 3, 1)

# By title: the best move with its value, and a tempting one with its value.
ANSWERS = {
    "High ground": {"move c3 d4, attack d4 d3": hits(4, 3, 2), "attack c3 d3": hits(3, 3, 2)},
    "The bigger prize": {"attack d3 e3": 9 * hits(4, 5, 1), "attack d3 c3": 4 * hits(4, 2, 1)},
    "The open side": {"move c3 e4, attack e4 d3": hits(2, 3, 1), "attack c3 d3": hits(1, 4, 1)},
    "No dice needed": {"move c3 b3": 1, "attack c3 d3": hits(4, 3, 1)},
    "Hold the ford": {"move c3 d4": 1 - hits(3, 3, 3), "attack c3 d5": hits(3, 3, 2)},
    "Live to fight": {
        "move c3 b3": 0,
        "attack c3 e3": 5 * hits(3, 4, 2) - 6 * (1 - hits(3, 4, 2)) * hits(4, 3, 1),
    },
    "Make room": {"move c3 d3, attack d3 d4": two_hits_from(3, 5), "attack c3 d4": hits(3, 3, 2)},
    "A clear shot": {
        "move c3 d2, attack d2 d3": two_hits_from(3, 3),
        "attack c3 d3": hits(3, 3, 2),
    },
    "A borrowed die": {
        # Six cards or more come in 14 rolls of 24. After a defeat, three skulls are fatal.
        "move c3 d4, fight": F(14, 24) * hits(4, 3, 2) + F(10, 24) * F(7, 8) * hits(3, 3, 2),
        "attack c3 d3": hits(3, 3, 2),
    },
    "Someone must walk in": {"attack e3 d3": hits(1, 4, 1), "attack c3 d3": 0},
    "One card to play": {
        "play a3, end moves, fire a3 c3": F(7, 10),
        "play d1, end moves, attack d1 c3": hits(3, 3, 1),
    },
    "Down the line": {
        "fire b3 d3": 5 * F(6, 10) + 5 * F(7, 10) - 10 * F(3, 10) * F(2, 9),
        "fire b3 c3, end turn": 5,
    },
    "Off the wall": {
        "move b2 c2, attack c2 b3": 6 * (hits(4, 3, 1) + PUSHED_OFF),
        "attack b2 b3": 6 * hits(4, 3, 1),
    },
    "A life or a die": {"heal c3": 1 - hits(4, 4, 2), "take artefact": 1 - hits(4, 5, 1)},
    "Take down their flag": {"move c3 d4, attack d4 d3": hits(5, 3, 1), "move c3 b3": 0},
    "Strike from safety": {
        "move d3 e2, attack e2 e3": 4 * hits(4, 2, 1),
        "attack d3 e3": 4 * hits(4, 2, 1) - 8 * hits(2, 4, 1),
    },
    "Keep your choice": {
        "attack a3 b5": ARCHERS * (5 + 4 * CROSSBOWS) + (1 - ARCHERS) * 5 * CROSSBOWS,
        "attack d3 f5": 4 * CROSSBOWS + 5 * ARCHERS,
    },
    "Save the charge": {
        "attack d3 c3": hits(4, 2, 1) * hits(5, 5, 2),
        "attack d3 e3": hits(4, 5, 2) * hits(5, 2, 1),
    },
    "Two birds": {
        "attack d4 e4": hits(4, 3, 1) * hits(5, 2, 2),
        "attack d4 d3": hits(5, 3, 1) * hits(4, 2, 2),
    },
    "In the thick of it": {
        "move d3 d4": CANNON_ONLY + F(3, 10) * CANNON * 6 * hits(4, 3, 1),
        "move d3 e3": CANNON_ONLY,
    },
}


@pytest.fixture(scope="module")
def shipped():
    return {puzzle.title: puzzle for puzzle in bm.puzzles()}


@pytest.mark.parametrize("title", ANSWERS)
def test_the_best_move_and_a_tempting_one_have_the_values_that_the_rules_give(shipped, title):
    puzzle = shipped[title]
    (best, most), (tempting, less) = ANSWERS[title].items()
    right, wrong = (puzzle.check(*move.split(", ")) for move in (best, tempting))
    assert (bool(right), right.value, right.best) == (True, most, most)
    assert (bool(wrong), wrong.value, wrong.best) == (False, less, most)
    assert puzzle.check(*puzzle.answer)
    assert len(puzzle.answer) == len(best.split(", "))  # It has no idle action.


def greedy_move(puzzle):
    game, move = puzzle.game(), ()
    while not (move and puzzle._judge.is_complete(move)):
        move += puzzle._judge.read([*move, game.hint("greedy")])[-1:]
        game.act(move[-1])
    return move


def test_greedy_is_wrong_in_at_least_half(shipped):
    wrong = [
        title
        for title, puzzle in shipped.items()
        if puzzle.check(*greedy_move(puzzle)).value < max(ANSWERS[title].values())
    ]
    assert 2 * len(wrong) >= len(shipped) >= 15


def test_every_puzzle_has_an_answer_here_and_its_words_and_every_module_is_used(shipped):
    assert [*shipped] == [*ANSWERS]
    assert all(puzzle.brief and puzzle.explanation for puzzle in shipped.values())
    used = {module.name for puzzle in shipped.values() for module in puzzle.scenario.modules}
    assert used == {"hands", "siege", "control_points", "ruin_guards"}
