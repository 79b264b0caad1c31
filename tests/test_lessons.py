"""The lessons' exercises and the figures in their prose, against icepool and plain arithmetic."""

import ast
import re
import sys
from fractions import Fraction as F
from functools import cache
from math import sqrt

import icepool
import pytest
from committed import EXAMPLES, committed
from icepool import coin, d6
from scipy import stats

LESSONS = [path for path in EXAMPLES if path.stem.startswith("lesson")]
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
FIGURE = re.compile(r"\d+/\d+|\d+(?:\.\d+)?%|\d+\.\d+")


@cache
def hits(attack, defence):
    return (attack @ coin(1, 2) - defence @ coin(1, 6)).clip(0)


def kill(attack, defence, lives=3):
    return hits(attack, defence).probability(">=", lives)


@cache
def wins(dice, other_dice, lives=3, other_lives=3):
    """The chance that the unit about to strike wins a duel."""

    def landing(mine, theirs, my_lives, their_lives):
        dealt = hits(mine, theirs)
        return sum(
            dealt.probability(k)
            * (1 - (k < their_lives and wins(theirs, mine, their_lives - k, my_lives)))
            for k in range(1, mine + 1)
        )

    miss, other_miss = hits(dice, other_dice).probability(0), hits(other_dice, dice).probability(0)
    reply = landing(other_dice, dice, other_lives, lives)
    first = landing(dice, other_dice, lives, other_lives)
    return (first + miss * (1 - reply - other_miss)) / (1 - miss * other_miss)


def posterior(*products):
    return products[0] / sum(products)


# Each gives the answers to a lesson's exercises in order, and then the other figures in its prose.
def two_dice():
    total, close = 2 @ d6, abs(d6 - d6).probability("<=", 2)
    answers = [total.quantity(7), total.probability(">=", 10), (d6 - d6).probability(0), close]
    answers += [d6.highest(2).probability(6), (3 @ d6).quantity(10)]
    return answers, [total.probability(4)]


def binomial():
    skull, shields = coin(1, 2), 2 @ coin(1, 6)
    fewest = next(dice for dice in range(1, 20) if kill(dice, 3) > 0.5)
    answers = [(5 @ skull).probability(3), (9 @ coin(1, 6)).mean(), kill(2, 2, 1)]
    others = [F(1, 6), F(1, 2), (2 @ skull).probability(2), kill(3, 3, 2)]
    others += [shields.probability(0), shields.probability("<=", 1)]
    return [*answers, hits(3, 3).mean(), fewest], others + [kill(n, 3) for n in (3, 4, 5, 6)]


def conditioning():
    dealt, two_shields = hits(3, 3), (3 @ coin(1, 6)).probability(2)
    none, two, one, fewer = dealt.probability(0), kill(3, 3, 2), kill(3, 3, 1), 1 - kill(3, 3)
    misses = [F(52 - n, 59 - n) for n in range(3)]
    answers = [two / one, none / fewer, F(1, 8) * two_shields / dealt.probability(1)]
    answers += [F(7, 10) * F(6, 9), 1 - misses[0] * misses[1] * misses[2]]
    others = [none, two, one, fewer, two_shields, F(7, 10), F(6, 9), F(7, 10) ** 2]
    return answers, others + misses


def large_numbers():
    few, many = (
        stats.chisquare([36 * n, 6 * n, 18 * n], [30 * n, 10 * n, 20 * n]) for n in (1, 10)
    )
    assert many.pvalue < 1e-6
    answers = [4000, many.statistic, 1 - F(95, 100) ** 20, wins(2, 2, 1, 1)]
    blow = kill(2, 2, 1)
    return answers, [few.pvalue, 0.95, blow, 1 - blow, wins(4, 3), 1 - wins(3, 4)]


def bayes():
    ill, well = 20 * F(90, 100), 1980 * F(5, 100)
    spinner = icepool.Die({0: 7, 1: 2, 10: 1})
    fair, loaded = (
        (30 @ die).probability(">=", 120) for die in (d6, icepool.Die([*range(1, 7), 6, 6]))
    )
    assert round(loaded / fair) == 11
    answers = [ill + well, posterior(ill, well), posterior(ill * F(90, 100), well * F(5, 100))]
    answers += [posterior(F(1, 36), F(1, 144)), sqrt(spinner.variance() / 100)]
    others = [0.9, 0.05, posterior(well, ill), F(1, 6) ** 2, F(1, 12) ** 2, F(1, 3)]
    others += [posterior(F(1, 4), F(1, 6), F(1, 12)), spinner.mean(), spinner.variance()]
    return [*answers, posterior(loaded, 9 * fair)], others


def risk():
    two = sum(max(face, d6.mean()) for face in range(1, 7)) / 6
    three = sum(max(face, two) for face in range(1, 7)) / 6
    safe, bold = kill(4, 2, 1), kill(4, 5, 2)
    knights, lords, goblins = kill(4, 3, 1), kill(5, 3, 1), kill(5, 2, 2)
    informed = knights * (5 + 4 * goblins) + (1 - knights) * 5 * lords
    others = [d6.mean(), F(1, 2), F(1, 3), F(2, 3), 5.5, safe, 4 * safe, bold]
    others += [knights, 1 - knights, lords, goblins]
    return [two, three, 9 * bold, 4 * goblins + 5 * knights, informed], others


def expected(path):
    lessons = [two_dice, binomial, conditioning, large_numbers, bayes, risk]
    return lessons[int(path.stem.split("-")[1])]()


def states(figure, value):
    """Whether a fraction is the value, or a decimal or percentage is the value rounded."""
    if "/" in figure:
        return F(figure) == value
    digits = figure.removesuffix("%")
    half_step = F(1, 2 * 10 ** len(digits.partition(".")[2]))
    return abs(F(digits) - value * (1 if digits == figure else 100)) <= half_step


def prose(path):
    cells = committed(path).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def exercises_in(path):
    names = {}
    for cell in committed(path).cells:
        if cell.cell_type == "code":
            *before, last = ast.parse(cell.source).body
            if ast.unparse(last).startswith("bm.Exercise("):
                exec(ast.unparse(before), names)
                yield eval(ast.unparse(last), names)
            else:
                exec(cell.source, names)


@each_lesson
def test_each_exercise_has_the_right_answer_and_takes_the_printed_one(path, monkeypatch):
    for library in ("numpy", "pandas", "scipy", "matplotlib"):  # The class site has none.
        monkeypatch.setitem(sys.modules, library, None)
    exercises = list(exercises_in(path))
    monkeypatch.undo()
    answers, _ = expected(path)
    printed = re.findall(r"^\d\. .*?\*\*(.+?)\*\*", prose(path).partition("## Answers")[2], re.M)
    for number, (exercise, answer, text) in enumerate(
        zip(exercises, answers, printed, strict=True), 1
    ):
        assert exercise.question.startswith(f"{number}. ")
        assert float(exercise.answer) == pytest.approx(float(answer))
        assert exercise.check(text)
        assert len(repr(exercise.explain()).splitlines()) > 3


@each_lesson
def test_every_fraction_decimal_and_percentage_in_the_prose_is_right(path):
    answers, others = expected(path)
    figures = FIGURE.findall(prose(path))
    assert figures
    assert [f for f in figures if not any(states(f, value) for value in answers + others)] == []


@each_lesson
def test_the_teachers_timings_add_up_to_the_lesson(path):
    text = prose(path)
    note = text.partition("## For the teacher")[2].partition("## Answers")[0]
    assert "**Aims.**" in note
    assert f"About {sum(map(int, re.findall(r'(?m)^[|] ([0-9]+) ', note)))} minutes" in text
