"""The heroes: the only units that the Guards stop, and the only ones that may raid."""

from typing import Literal

from bm_widget.kit import Piece, Position, listing

Heroes = Literal["costliest", "leaders", "all"]
LEADERS = ("lord knights", "champions of chaos", "ogre", "imperial lord", "chaos lord")
IN_WORDS = {
    "costliest": (
        "A side's heroes are its units on the map that cost the most points. A cannon is a hero "
        "only when its side has no other kind of unit there."
    ),
    "leaders": f"The heroes are the {listing(LEADERS)}.",
    "all": "Every unit is a hero.",
}


def heroes_of(view: Position, side: str, which: Heroes) -> list[Piece]:
    units = [unit for unit in view.units if unit.side == side]
    if which == "costliest":
        top = max(map(_rank, units), default=None)
        return [unit for unit in units if _rank(unit) == top]
    return [unit for unit in units if which == "all" or unit.kind in LEADERS]


def is_hero(view: Position, unit: Piece, which: Heroes) -> bool:
    return any(hero.id == unit.id for hero in heroes_of(view, unit.side, which))


def _rank(unit: Piece) -> tuple[bool, int]:
    return not unit.figures.traits.artillery, unit.figures.points
