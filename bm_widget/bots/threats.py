"""Who is likely to act next, and what each enemy could reach."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from bm_widget.model.chance import Pile
from bm_widget.model.figures import Figures
from bm_widget.model.units import Piece, UnitKind
from bm_widget.rules.movement import routes
from bm_widget.rules.table import Table

# A played card comes round again, so it counts for this much of one that is still to come.
PLAYED_CARD = 0.15
# With no deck, about the chance that a unit's card is played in a turn.
IN_HAND = 0.15
# With whole cards in hand, the blows that an Ogre lands on a unit that is so many steps off.
OGRE_BLOWS = (2.2, 1.5, 0.8, 0.25)


@lru_cache(maxsize=256)
def paces(figures: Figures, deck: Pile, played: Pile) -> Mapping[str, float]:
    """By kind: the chance that the next card commands it, from the cards seen so far."""
    counts = dict.fromkeys(figures.kinds, 0.05)
    for pile, weight in ((deck, 1.0), (played, PLAYED_CARD)):
        for text, copies in Counter(pile).items():
            for kind in figures.card(text).commands:
                counts[kind] += weight * copies
    cards = len(deck) + PLAYED_CARD * len(played)
    return {kind: count / cards if cards else IN_HAND for kind, count in counts.items()}


def reach_of(table: Table, unit: Piece) -> Mapping[str, float]:
    """The blows that a unit's next card could bring on each hex."""
    figures, discs = unit.figures, table.state.ground.discs
    if figures.unit_class == "cannon":
        return {}
    if figures.missile:
        return dict.fromkeys(discs[figures.range][unit.hex], 1.0)
    blows: tuple[float, ...]
    if figures.unit_class == "ogre":
        blows = tuple(each * unit.lives / figures.lives for each in OGRE_BLOWS)
    else:
        blows = (1.0, 1.0, long_stride(table, figures))
    stands = routes(table, unit, len(blows) - 1 if blows[-1] else 1)
    reach: dict[str, float] = {}
    for stand, way in reversed([(unit.hex, ()), *stands.items()]):
        reach.update(dict.fromkeys(discs[1][stand], blows[len(way)]))
    return reach


def long_stride(table: Table, kind: UnitKind) -> float:
    """The chance that its card lets it move two hexes."""
    if table.hooks["take_turn"]:
        return float(kind.unit_class == "cavalry")
    return _double_moves(table.figures, kind.name)


@lru_cache(maxsize=256)
def _double_moves(figures: Figures, kind: str) -> float:
    cards = [card for card in map(figures.card, figures.deck) if kind in card.commands]
    return sum(card.move_distance > 1 for card in cards) / max(1, len(cards))
