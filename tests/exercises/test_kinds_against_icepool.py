"""Each kind's answer, worked out again by icepool from nothing but the question's own words."""

import re
from fractions import Fraction

import icepool
import pytest
from icepool import d

from bm_widget.exercises.random_choices import RandomChoices
from bm_widget.exercises.topics import TOPICS

KINDS = {kind.__name__: kind for kinds in TOPICS.values() for kind in kinds}
ORDINALS = {"third": "3", "fourth": "4"}


def numbers_in(question):
    return [int(ORDINALS.get(word, word)) for word in re.findall(r"\d+|third|fourth", question)]


def count(dice, faces, sides):
    """How many of the dice show one of those faces."""
    return dice @ d(sides).map(lambda face: int(face <= faces))


def hits(skulls, shields, sides, attack, defence):
    return (count(attack, skulls, sides) - count(defence, shields, sides)).clip(0, None)


def drawn(size, wanted, draws):
    return icepool.Deck({1: wanted, 0: size - wanted}).deal(draws).sum()


def first_success(size, wanted, draw):
    """The draws up to it hold just one, which is as likely to be any of them."""
    return drawn(size, wanted, draw).probability(1) / draw


def duel(knights, orcs, repeat):
    def round_of_attacks(state, one, other):
        if state != "on":
            return state
        return "knights" if one else "orcs" if other else "on"

    rolls = icepool.coin(knights, 100), icepool.coin(orcs, 100)
    return icepool.Die(["on"]).map(round_of_attacks, *rolls, repeat=repeat).probability("knights")


def posterior(first, second, evidence):
    """Each cause is its weight and its roll. The chance of the first, given the evidence."""
    (ones, one), (others, other) = first, second
    seen = [
        roll.map(lambda k, cause=cause: cause if k == evidence else "")
        for cause, roll in (("first", one), ("second", other))
    ]
    return icepool.Die(seen, times=[ones, others]).reroll([""], depth="inf").probability("first")


def face_given_total(_, red, __, blue, least, face):
    reds = icepool.map(lambda r, b: r if r + b >= least else icepool.Reroll, d(red), d(blue))
    return reds.probability(face)


def best_attack(skulls, shields, sides, attack, guard, small, few, big_guard, large, many):
    return max(
        small * hits(skulls, shields, sides, attack, guard).probability(">=", few),
        large * hits(skulls, shields, sides, attack, big_guard).probability(">=", many),
    )


def best_shot(size, explosions, near, small, far, large):
    return max(
        small * drawn(size, explosions, near).probability(0),
        large * drawn(size, explosions, far).probability(0),
    )


def mean_points(faces, sides, dice, best, worst, usual):
    points = {0: -worst, dice: best}
    return count(dice, faces, sides).map(lambda k: points.get(k, usual)).mean()


def hidden_unit(faces, sides, ones, dice, others, other_dice, skulls):
    causes = (ones, count(dice, faces, sides)), (others, count(other_dice, faces, sides))
    return posterior(*causes, skulls)


def trick_die(fair, faces, sides, tricks, trick_faces, _, rolls):
    causes = (tricks, count(rolls, trick_faces, sides)), (fair, count(rolls, faces, sides))
    return posterior(*causes, rolls)


SOLUTIONS = {
    "total": lambda _, red, __, blue, least: (d(red) + d(blue)).probability(">=", least),
    "highest": lambda dice, _, sides, least: d(sides).highest(dice).probability(">=", least),
    "exact_skulls": lambda faces, sides, dice, k: count(dice, faces, sides).probability(k),
    "enough_skulls": lambda faces, sides, dice, k: count(dice, faces, sides).probability(">=", k),
    "kill": lambda *numbers: hits(*numbers[:-1]).probability(">=", numbers[-1]),
    "any_card": lambda size, wanted, draws: drawn(size, wanted, draws).probability(">=", 1),
    "first_card": first_success,
    "exact_cards": lambda size, wanted, draws, k: drawn(size, wanted, draws).probability(k),
    "cannon_hit": lambda size, explosions, hexes: drawn(size, explosions, hexes).probability(0),
    "friend_in_the_way": lambda size, explosions, _, place: first_success(size, explosions, place),
    "mean_points": mean_points,
    "mean_hits": lambda *numbers: hits(*numbers).mean(),
    "face_given_total": face_given_total,
    "skulls_given_some": lambda faces, sides, dice, k: (
        count(dice, faces, sides).reroll([0], depth="inf").probability(k)
    ),
    "quick_duel": lambda knights, orcs: duel(knights, orcs, 2),
    "duel_winner": lambda knights, orcs: duel(knights, orcs, "inf"),
    "trick_die": trick_die,
    "hidden_unit": hidden_unit,
    "best_shot": best_shot,
    "best_attack": best_attack,
}


@pytest.mark.parametrize("name", KINDS)
def test_the_answer_follows_from_the_question(name):
    random = RandomChoices("icepool")
    for _ in range(25):
        exercise = KINDS[name](random)
        expected = Fraction(SOLUTIONS[name](*numbers_in(exercise.question)))
        assert exercise.answer == expected, exercise.question
        assert exercise.check(f"{expected.numerator}/{expected.denominator}")
        assert len(repr(exercise.explain()).splitlines()) > 3  # Title, question, working, answer.


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_has_a_different_question_for_each_of_a_large_class(name):
    random = RandomChoices("variety")
    exercises = [KINDS[name](random) for _ in range(300)]
    assert len({each.question for each in exercises}) >= 35
    assert len({each.answer for each in exercises}) >= 25
    if "chance" in exercises[0].question.split(". ")[-1]:
        assert all(0.005 < each.answer < 0.99 for each in exercises)
