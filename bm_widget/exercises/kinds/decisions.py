"""Problems about choosing the action with the best expected result."""

from fractions import Fraction

from bm_widget.exercises.exercise import Exercise
from bm_widget.exercises.kinds.drawing import cannon_tiles, shot
from bm_widget.exercises.kinds.skull_dice import DICE, attack_rules
from bm_widget.exercises.random_choices import RandomChoices
from bm_widget.probability.attack import odds
from bm_widget.probability.exact import decimal
from bm_widget.reports.blocks import Diagram

_ASK = "Choose the target that gives more points on average. How many does it give on average?"


def best_attack(random: RandomChoices) -> Exercise:
    die, small, large = random.choice(DICE), random.randint(2, 5), random.randint(10, 30)
    easy, hard = odds(3, 1, 2, die=die), odds(3, 2, 3, die=die)
    return _choice(
        f"{attack_rules(die)} You attack one target with 3 dice. The Goblins defend with 1 die, "
        f"and you win {small} points for at least 2 hits on them. The Ogre defends with 2 dice, "
        f"and you win {large} points for 3 hits on him. Fewer hits win nothing. {_ASK}",
        {"Goblins": (easy.kill, small), "Ogre": (hard.kill, large)},
        Diagram("You, between the Goblins and the Ogre", [["Goblins", "You", "Ogre"]], hexes=True),
        "For the Goblins you need 3 skulls, or 2 skulls and no shield. "
        "For the Ogre you need 3 skulls and no shield.",
    )


def best_shot(random: RandomChoices) -> Exercise:
    (words, tiles), small, large = cannon_tiles(random), random.randint(3, 6), random.randint(7, 14)
    hexes = ["Goblins", "", "", "Cannon", "", "", "", "", "Ogre"]
    return _choice(
        f"{words} You have one shot. Hitting the Goblins, with 2 hexes between, wins {small} "
        f"points. Hitting the Ogre, with 4 hexes between, wins {large} points. {_ASK}",
        {"Goblins": (shot(tiles, 2).hit, small), "Ogre": (shot(tiles, 4).hit, large)},
        Diagram("The cannon, between the Goblins and the Ogre", [hexes], hexes=True),
        "For a hit, each tile in turn must be one of those left that do not explode.",
    )


def _choice(
    question: str, targets: dict[str, tuple[Fraction, int]], picture: Diagram, method: str
) -> Exercise:
    """`targets` has the chance of success against each, and the points for it."""
    means = {name: chance * points for name, (chance, points) in targets.items()}
    worse, better = sorted(means, key=means.__getitem__)
    working = [
        f"The {name}: chance {chance} × {points} points = {decimal(means[name], 3)} on average."
        for name, (chance, points) in targets.items()
    ]
    is_tie = means[worse] == means[better]
    return Exercise(
        question,
        means[better],
        [method, *working, "Either will do." if is_tie else f"Choose the {better}."],
        {f"That is the average for the {worse}. The other target gives more.": means[worse]},
        picture=picture,
        is_chance=False,
    )
