"""The Ogre's steps on a Move card, scored by what may follow from his other cards."""

from collections.abc import Collection
from functools import cache
from operator import mul

from bm_widget.bots.evaluation.movement import sensible
from bm_widget.bots.evaluation.paths import exits_of
from bm_widget.bots.expert.advance import IN_REACH
from bm_widget.bots.expert.features import OGRE
from bm_widget.bots.expert.hex_scores import NO_ATTACK, HexScorer, ScoredHex
from bm_widget.bots.expert.values import to_nearest
from bm_widget.core.actions import PASS
from bm_widget.core.events import OgreCardTurned
from bm_widget.core.units import Piece
from bm_widget.rules.movement import routes

# Limits on the search, since house rules may give him many more cards than the usual six.
MOST_CARDS, MOST_STEPS = 5, 3

Prospect = tuple[float, ...]  # The amount of each of the `OGRE` features.


def score_steps(
    scorer: HexScorer, ogre: Piece, on_offer: Collection[str]
) -> tuple[list[ScoredHex], dict[str, ScoredHex]]:
    """His choices, with staying first; and the usual score of each hex in his reach.

    A choice is scored by its average over every order in which his remaining cards could come.
    """
    context = scorer.context
    turned = [event for event in context.events if isinstance(event, OgreCardTurned)]
    seen = [event.card for event in turned[-turned[-1].number :]]
    moves, attacks = (
        context.ruleset.ogre_cards.count(card) - seen.count(card) for card in ("move", "attack")
    )
    left = min(MOST_CARDS, turned[-1].total - len(seen))
    reach = min(MOST_STEPS, 1 + min(moves, left)) * ogre.figures.move
    # Far from every enemy, looking further than this step would gain little.
    is_far = to_nearest(ogre.hex, scorer.target_hexes) > reach + IN_REACH
    in_reach = () if is_far else routes(context, ogre, reach)
    [(_, hexes, _)] = sensible(scorer, [(ogre, dict.fromkeys([*in_reach, *on_offer], PASS), {})])
    scored = {each.hex: each for each in scorer.score_hexes(ogre, hexes)}
    exits, weights = exits_of(scorer, ogre), [scorer.weights.scores[name] for name in OGRE]

    def total(prospect: Prospect) -> float:
        return round(float(sum(map(mul, weights, prospect))), 6)

    @cache
    def prospect(hex: str, moves: int, attacks: int, left: int) -> Prospect:
        here = scored[hex]
        if not left:
            return 0.0, here.position_score, here.position_features.get("threat", 0.0)
        after_move = after_attack = (0.0,) * len(OGRE)
        if moves:
            onward = (each for each in (hex, *exits[hex]) if each in scored)
            after_move = max([prospect(h, moves - 1, attacks, left - 1) for h in onward], key=total)
        if attacks:
            later, *rest = prospect(hex, moves, attacks - 1, left - 1)
            after_attack = (later + here.attack.score, *rest)
        share = moves / (moves + attacks)
        return tuple(
            [share * a + (1 - share) * b for a, b in zip(after_move, after_attack, strict=True)]
        )

    def choice(hex: str) -> ScoredHex:
        expected = prospect(hex, moves, attacks, left)
        features = dict(zip(OGRE, expected, strict=True))
        return ScoredHex(hex, scored[hex].steps, total(expected), features, None, NO_ATTACK)

    return [choice(hex) for hex in (ogre.hex, *on_offer) if hex in scored], scored
