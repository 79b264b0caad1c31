"""Problems about the game's dice: attacks, expectation, conditioning and Bayes' rule."""

from fractions import Fraction

from bm_widget.core.chance import FACES, Die
from bm_widget.core.words import counted
from bm_widget.exercises.exercise import Exercise
from bm_widget.exercises.random_choices import RandomChoices
from bm_widget.probability.attack import odds
from bm_widget.probability.distribution import Distribution
from bm_widget.reports.blocks import Diagram

# As skulls, shields and blanks. The game's own die is only one of them, so that answers differ.
DICE = [
    Die(skulls, shields, sides - skulls - shields)
    for skulls, sides in [(2, 6), (3, 6), (4, 6), (3, 8), (5, 8)]
    for shields in (1, 2)
]
UNITS = {2: "Goblins", 3: "Orcs", 4: "Chaos Warriors", 5: "Champions of Chaos"}  # By their dice.


def attack_rules(die: Die) -> str:
    return (
        f"Each die has {die.skull} skulls and {counted(die.shield, 'shield')} among its "
        f"{die.sides} faces. The attacker counts the skulls that they roll, and the defender "
        "counts the shields. Each shield cancels one skull, and each skull that is left is a hit."
    )


def _skulls_rule(die: Die) -> str:
    return f"A die has a skull on {die.skull} of its {die.sides} faces."


def _faces(die: Die) -> Diagram:
    faces = [face for face in FACES for _ in range(getattr(die, face))]
    return Diagram(f"The faces of a die: {', '.join(faces)}", [faces])


def _skulls(dice: int, die: Die) -> Distribution:
    return odds(dice, 0, die=die).skulls


def exact_skulls(random: RandomChoices) -> Exercise:
    die, dice = random.choice(DICE), random.randint(4, 8)
    skulls = random.randint(2, min(5, dice - 1))
    chance, p = _skulls(dice, die).pmf(skulls), Fraction(die.skull, die.sides)
    one_order = (
        "That is the chance of one order only. Count the ways to choose which dice they are."
    )
    return Exercise(
        f"{_skulls_rule(die)} An attacker rolls {dice} of these dice. "
        f"What is the chance of exactly {skulls} skulls?",
        chance,
        slips={one_order: p**skulls * (1 - p) ** (dice - skulls)},
    )


def enough_skulls(random: RandomChoices) -> Exercise:
    die, dice = random.choice(DICE), random.randint(4, 8)
    skulls = random.choice([3, dice - 2])  # Three terms, or three for the complement.
    return Exercise(
        f"{_skulls_rule(die)} An attacker rolls {dice} of these dice to break down a gate. "
        f"What is the chance of at least {skulls} skulls?",
        _skulls(dice, die).at_least(skulls),
    )


def kill(random: RandomChoices) -> Exercise:
    die, attack, defence = random.choice(DICE), random.randint(3, 4), random.randint(2, 4)
    return Exercise(
        f"{attack_rules(die)} An attacker rolls {attack} dice, and a defender rolls {defence}. "
        f"It takes at least {attack - 1} hits to destroy the defender. What is the chance of that?",
        odds(attack, defence, attack - 1, die=die).kill,
        picture=_faces(die),
    )


def mean_hits(random: RandomChoices) -> Exercise:
    die, attack, defence = random.choice(DICE), random.randint(2, 3), random.randint(1, 2)
    below_zero = "That lets spare shields count against the attacker. Hits never go below 0."
    return Exercise(
        f"{attack_rules(die)} An attacker rolls {attack} dice, and a defender rolls {defence}. "
        "What is the expected (mean) number of hits?",
        odds(attack, defence, die=die).hits.mean(),
        slips={below_zero: Fraction(attack * die.skull - defence * die.shield, die.sides)},
        picture=_faces(die),
    )


def mean_points(random: RandomChoices) -> Exercise:
    die, dice = random.choice(DICE), random.randint(2, 3)
    best, worst, usual = random.randint(8, 15), random.randint(2, 6), random.randint(2, 3)
    points = _skulls(dice, die).map(lambda k: {dice: best, 0: -worst}.get(k, usual), "points")
    return Exercise(
        f"{_skulls_rule(die)} In a raid you roll {dice} of these dice. You win {best} points if "
        f"all show skulls, lose {worst} points if none does, and win {usual} points otherwise. "
        "What is the expected (mean) gain in points?",
        points.mean(),
        slips={"The three results are not equally likely.": Fraction(best - worst + usual, 3)},
    )


def skulls_given_some(random: RandomChoices) -> Exercise:
    die, dice = random.choice(DICE), random.randint(3, 6)
    skulls = random.randint(1, min(3, dice))
    return Exercise(
        f"{_skulls_rule(die)} Your opponent rolls {dice} of these dice out of your sight. You ask "
        "whether there is at least one skull, and there is. "
        f"Knowing that, what is the chance of exactly {counted(skulls, 'skull')}?",
        _skulls(dice, die).given(lambda k: k >= 1).pmf(skulls),
    )


def hidden_unit(random: RandomChoices) -> Exercise:
    die, skulls = random.choice(DICE), random.randint(1, 2)
    one, other = random.sample(UNITS, 2)
    counts = dict(zip((one, other), random.sample(range(2, 7), 2), strict=True))
    return _bayes(
        f"{_skulls_rule(die)} The enemy has {counts[one]} units of {UNITS[one]}, which roll {one} "
        f"dice each, and {counts[other]} units of {UNITS[other]}, which roll {other} dice each. "
        f"One unit, picked at random, attacks in the fog and rolls exactly "
        f"{counted(skulls, 'skull')}. What is the chance that it is a unit of {UNITS[one]}?",
        Distribution({UNITS[dice]: count for dice, count in counts.items()}, "unit"),
        {UNITS[dice]: _skulls(dice, die).pmf(skulls) for dice in counts},
    )


def trick_die(random: RandomChoices) -> Exercise:
    fair, tricks = random.randint(4, 9), random.randint(2, 3)
    skulls, rolls = random.randint(4, 5), random.randint(2, 4)
    return _bayes(
        f"A bag holds {fair} normal dice, with a skull on 3 of their 6 faces, and {tricks} trick "
        f"dice, with a skull on {skulls} of their 6 faces. You take one at random, and roll it "
        f"{rolls} times. It shows a skull every time. What is the chance that it is a trick die?",
        Distribution({"trick": tricks, "normal": fair}, "die"),
        {"trick": Fraction(skulls, 6) ** rolls, "normal": Fraction(3, 6) ** rolls},
    )


def _bayes(question: str, prior: Distribution, likelihoods: dict[str, Fraction]) -> Exercise:
    """The question asks about the first of the `likelihoods`."""
    asked = next(iter(likelihoods))
    slips = {
        "That is the chance before the roll was seen. The roll changes it.": prior.pmf(asked),
        "That is the chance of the roll given the cause, and not of the cause given the roll.": (
            likelihoods[asked]
        ),
        "That treats the two causes as equally likely at the start.": (
            likelihoods[asked] / sum(likelihoods.values())
        ),
    }
    return Exercise(question, prior.update(likelihoods).pmf(asked), slips=slips)
