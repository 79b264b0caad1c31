"""Where the Ogre steps on a Move card, given the cards that he has still to turn."""

from functools import cache

from bm_widget.bots.expert.hex_scores import HexScorer, ScoredHex
from bm_widget.core.events import OgreCardTurned
from bm_widget.core.units import Piece
from bm_widget.rules.movement import routes

# House rules may give him many more cards than the box's six.
MOST_CARDS, MOST_STEPS = 5, 3


def best_step(scorer: HexScorer, ogre: Piece) -> tuple[ScoredHex, ScoredHex]:
    """Where he should stand next, and where he stands: the best on average over every order."""
    context = scorer.context
    turned = [event for event in context.events if isinstance(event, OgreCardTurned)]
    seen = [event.card for event in turned[-turned[-1].number :]]
    moves, attacks = (
        context.ruleset.ogre_cards.count(card) - seen.count(card) for card in ("move", "attack")
    )
    left = min(MOST_CARDS, turned[-1].total - len(seen))
    within = routes(context, ogre, min(MOST_STEPS, 1 + min(moves, left)))
    scored_hexes = {scored_hex.hex: scored_hex for scored_hex in scorer.scored_hexes(ogre, within)}
    exits = context.state.grid.exits[ogre.figures.unit_class]

    def step_from(hex: str, *cards: int) -> str:
        choices = [hex, *(onward for onward in exits[hex] if onward in scored_hexes)]
        return max(choices, key=lambda choice: value(choice, *cards))

    @cache
    def value(hex: str, moves: int, attacks: int, left: int) -> float:
        if not left:
            return scored_hexes[hex].place
        total = 0.0
        if moves:
            rest = moves - 1, attacks, left - 1
            total += moves * value(step_from(hex, *rest), *rest)
        if attacks:
            total += attacks * (scored_hexes[hex].blow + value(hex, moves, attacks - 1, left - 1))
        return total / (moves + attacks)

    return scored_hexes[step_from(ogre.hex, moves, attacks, left)], scored_hexes[ogre.hex]
