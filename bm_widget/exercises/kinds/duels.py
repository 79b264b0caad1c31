"""Problems about two units that attack in turn."""

from fractions import Fraction

from bm_widget.exercises.exercise import Exercise
from bm_widget.exercises.random_choices import RandomChoices
from bm_widget.probability.exact import decimal


def _duel(random: RandomChoices) -> tuple[str, Fraction, Fraction]:
    """The rules in words, and the chances that an attack by each unit ends the duel."""
    knights, orcs = random.sample(range(15, 65, 5), 2)
    words = (
        "Knights and Orcs take turns to attack each other, Knights first, until one side is "
        f"destroyed. Each attack by the Knights has a {knights}% chance of destroying the Orcs, "
        "and "
        f"each attack by the Orcs has a {orcs}% chance of destroying the Knights. "
        "An attack that fails changes nothing."
    )
    return words, Fraction(knights, 100), Fraction(orcs, 100)


def quick_duel(random: RandomChoices) -> Exercise:
    words, p, q = _duel(random)
    wins, first_fails, second_fails = (decimal(each, 2) for each in (p, 1 - p, 1 - q))
    return Exercise(
        f"{words} What is the chance that the Knights win with their first or second attack?",
        p + (1 - p) * (1 - q) * p,
        "They win at once, or both sides fail and then they win.\n"
        f"That is {wins} + {first_fails} × {second_fails} × {wins}.",
        {"That forgets the Orcs' attack, which comes in between.": p + (1 - p) * p},
    )


def duel_winner(random: RandomChoices) -> Exercise:
    words, p, q = _duel(random)
    both_fail = (1 - p) * (1 - q)
    wins, again = decimal(p, 2), decimal(both_fail, 4)
    return Exercise(
        f"{words} What is the chance that the Knights win in the end?",
        p / (1 - both_fail),
        f"Both sides fail with chance {decimal(1 - p, 2)} × {decimal(1 - q, 2)} = {again}, "
        "and then the duel is as it began.\n"
        f"So if the chance is W, then W = {wins} + {again} × W, and W = {wins} / (1 − {again}).",
        {
            "That is the first attack only. The duel goes on if both sides fail.": p,
            "That forgets that the Knights attack first.": p / (p + q),
        },
    )
