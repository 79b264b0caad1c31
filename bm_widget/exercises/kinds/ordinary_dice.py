"""Problems about dice with numbers on them."""

from fractions import Fraction

from bm_widget.exercises.exercise import Exercise
from bm_widget.exercises.random_choices import RandomChoices
from bm_widget.probability.distribution import Distribution
from bm_widget.reports.blocks import Diagram


def _die(sides: int) -> Distribution:
    return Distribution(range(1, sides + 1))


def _two_dice(random: RandomChoices) -> tuple[str, int, int]:
    """The words that describe two dice, and the sides of each."""
    red, blue = random.choice([4, 6]), random.choice([6, 8, 10, 12])
    return f"a fair red die numbered 1 to {red} and a fair blue die numbered 1 to {blue}", red, blue


def _empty_grid(red: int, blue: int) -> Diagram:
    rows = [[str(face), *[""] * blue] for face in range(1, red + 1)]
    heading = ["+", *map(str, range(1, blue + 1))]
    return Diagram(f"An empty {red} by {blue} table, for the totals", [heading, *rows])


def total(random: RandomChoices) -> Exercise:
    words, red, blue = _two_dice(random)
    least = random.randint(5, red + blue - 2)
    as_likely = Fraction(red + blue - least + 1, red + blue - 1)
    return Exercise(
        f"You roll {words}, and add them. What is the chance of a total of at least {least}?",
        (_die(red) + _die(blue)).at_least(least),
        slips={"The totals are not equally likely. Count the pairs of faces.": as_likely},
        picture=_empty_grid(red, blue),
    )


def highest(random: RandomChoices) -> Exercise:
    sides, dice = random.choice([6, 8, 10, 12]), random.randint(2, 4)
    least = random.randint(sides // 2 + 1, sides)
    good = Fraction(sides - least + 1, sides)
    return Exercise(
        f"You roll {dice} fair dice, each numbered 1 to {sides}, and keep the highest number. "
        f"What is the chance that it is at least {least}?",
        _die(sides).highest_of(dice).at_least(least),
        f"It is less than {least} only if all the dice are, and each is with chance {1 - good}.\n"
        f"So the chance is 1 − {' × '.join([str(1 - good)] * dice)}.",
        {"Adding the dice's chances counts some rolls more than once.": dice * good},
    )


def face_given_total(random: RandomChoices) -> Exercise:
    words, red, blue = _two_dice(random)
    least = random.randint(red + 2, red + blue - 2)
    face = random.randint(max(1, least - blue), red)
    rolls = _die(red).joint(_die(blue)).given(lambda one, other: one + other >= least)
    return Exercise(
        f"A friend rolls {words} out of your sight. You ask whether the total is at least {least}, "
        f"and it is. Knowing that, what is the chance that the red die shows {face}?",
        rolls.probability(lambda one, other: one == face),
        picture=_empty_grid(red, blue),
    )
