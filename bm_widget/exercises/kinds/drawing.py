"""Problems about drawing without replacement: the deck, and the Cannon's tiles."""

from fractions import Fraction
from math import prod

from bm_widget.core.chance import TILES, Pile
from bm_widget.exercises.exercise import Exercise
from bm_widget.exercises.random_choices import RandomChoices
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.deck import cards_drawn
from bm_widget.reports.blocks import Diagram

UNITS = ("Archers", "Crossbowmen", "Knights", "Goblins", "Orcs", "Wolf Riders")


def _deck(random: RandomChoices) -> tuple[str, str, int, int]:
    """The words that describe a deck, a unit's name, the deck's size, and that unit's cards."""
    unit, size, wanted = random.choice(UNITS), random.randint(12, 25), random.randint(4, 7)
    words = f"A shuffled deck has {size} cards left, and {wanted} of them are {unit} cards."
    return words, unit, size, wanted


def any_card(random: RandomChoices) -> Exercise:
    words, unit, size, wanted = _deck(random)
    return Exercise(
        f"{words} You draw 3 cards, and put none back. "
        f"What is the chance that at least one of them is for the {unit}?",
        cards_drawn(unit, wanted, size, 3).at_least(1),
    )


def exact_cards(random: RandomChoices) -> Exercise:
    words, unit, size, wanted = _deck(random)
    return Exercise(
        f"{words} You draw 4 cards, and put none back. "
        f"What is the chance that exactly 2 of them are for the {unit}?",
        cards_drawn(unit, wanted, size, 4).pmf(2),
    )


def first_card(random: RandomChoices) -> Exercise:
    words, unit, size, wanted = _deck(random)
    draws = random.randint(3, 4)
    return _first_success(
        f"{words} You draw cards one at a time, and put none back. "
        f"What is the chance that the first card for the {unit} is the {_ORDINALS[draws]} drawn?",
        wanted,
        size,
        draws,
    )


def cannon_tiles(random: RandomChoices) -> tuple[str, Pile]:
    """The Cannon's rules in words, and its tiles."""
    counts = random.randint(3, 8), random.randint(2, 5), random.randint(2, 4)
    words = (
        f"A cannon has {sum(counts)} shuffled tiles, of which {counts[2]} are explosions. To fire, "
        "you draw one tile for each hex (a space on the map) between the cannon and its target, "
        "nearest first, and put none back. An explosion ends the shot on that hex. "
        "If there is no explosion, the shot hits the target."
    )
    return words, tuple(tile for tile, n in zip(TILES, counts, strict=True) for _ in range(n))


def shot(tiles: Pile, hexes_between: int) -> CannonOdds:
    return CannonOdds(hexes_between + 1, tiles, _cannon_lives=3)


def cannon_hit(random: RandomChoices) -> Exercise:
    (words, tiles), between = cannon_tiles(random), random.randint(3, 4)
    size, safe = len(tiles), len(tiles) - tiles.count("explosion")
    return Exercise(
        f"{words} There are {between} hexes between. What is the chance of a hit?",
        shot(tiles, between).hit,
        _product([(safe - drawn, size - drawn) for drawn in range(between)], "No tile explodes."),
        picture=_path(between),
    )


def friend_in_the_way(random: RandomChoices) -> Exercise:
    (words, tiles), place = cannon_tiles(random), random.randint(3, 4)
    return _first_success(
        f"{words} There are 5 hexes between, and your own Archers stand on the "
        f"{_ORDINALS[place]}. What is the chance that the shot explodes on the Archers?",
        tiles.count("explosion"),
        len(tiles),
        place,
        _path(5, place),
    )


_ORDINALS = {3: "third", 4: "fourth"}


def _path(between: int, archers: int = 0) -> Diagram:
    hexes = [f"{at}\nArchers" if at == archers else str(at) for at in range(1, between + 1)]
    description = f"A row of hexes: the cannon, {between} hexes between, and the target"
    return Diagram(description, [["Cannon", *hexes, "Target"]], hexes=True)


def _first_success(
    question: str, wanted: int, size: int, draws: int, picture: Diagram | None = None
) -> Exercise:
    """The chance that the first of the `wanted` among `size` comes on the last of the `draws`."""
    factors = [(size - wanted - drawn, size - drawn) for drawn in range(draws - 1)]
    factors.append((wanted, size - draws + 1))
    p = Fraction(wanted, size)
    one_draw = "That is the chance for one draw. The draws before it must all be something else."
    return Exercise(
        question,
        prod(Fraction(*factor) for factor in factors),
        _product(factors, f"The first {draws - 1} draws are something else, and the next is not."),
        {"replacement": (1 - p) ** (draws - 1) * p, one_draw: p},
        picture=picture,
    )


def _product(factors: list[tuple[int, int]], event: str) -> str:
    terms = " × ".join(f"{top}/{bottom}" for top, bottom in factors)
    return f"{event} Each draw leaves one fewer to draw from.\nMultiply the chances: {terms}."
