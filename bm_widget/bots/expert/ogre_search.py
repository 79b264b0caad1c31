"""Where the Ogre steps on a Move card, given the cards that he has still to turn."""

from collections.abc import Iterable
from functools import cache

from bm_widget.bots.evaluation.paths import exits_of
from bm_widget.bots.expert.hex_scores import HexScorer, ScoredHex
from bm_widget.core.events import OgreCardTurned
from bm_widget.core.units import Piece
from bm_widget.rules.movement import routes

# Limits on the search, since house rules may give him many more cards than the usual six.
MOST_CARDS, MOST_STEPS = 5, 3


def best_step(
    scorer: HexScorer, ogre: Piece, on_offer: Iterable[str]
) -> tuple[ScoredHex, ScoredHex]:
    """The hex that he should stand on next, and his present one.

    The first is the best on average over every order in which his remaining cards could come.
    """
    context = scorer.context
    turned = [event for event in context.events if isinstance(event, OgreCardTurned)]
    seen = [event.card for event in turned[-turned[-1].number :]]
    moves, attacks = (
        context.ruleset.ogre_cards.count(card) - seen.count(card) for card in ("move", "attack")
    )
    left = min(MOST_CARDS, turned[-1].total - len(seen))
    in_reach = routes(context, ogre, min(MOST_STEPS, 1 + min(moves, left)) * ogre.figures.move)
    scored = {
        each.hex: each for each in scorer.score_hexes(ogre, {**in_reach, **dict.fromkeys(on_offer)})
    }
    exits = exits_of(scorer, ogre)

    def step_from(hex: str, ways: Iterable[str], *cards: int) -> str:
        choices = [hex, *(onward for onward in ways if onward in scored)]
        return max(choices, key=lambda choice: value(choice, *cards))

    @cache
    def value(hex: str, moves: int, attacks: int, left: int) -> float:
        if not left:
            return scored[hex].position_score
        total = 0.0
        if moves:
            rest = moves - 1, attacks, left - 1
            total += moves * value(step_from(hex, exits[hex], *rest), *rest)
        if attacks:
            total += attacks * (scored[hex].attack_score + value(hex, moves, attacks - 1, left - 1))
        return total / (moves + attacks)

    return scored[step_from(ogre.hex, on_offer, moves, attacks, left)], scored[ogre.hex]
