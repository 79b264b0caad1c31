"""Why the expert gives an order, in a line."""

from bm_widget.bots.evaluation.movement import destination
from bm_widget.bots.expert.hex_scores import HexScorer, ScoredHex
from bm_widget.bots.expert.values import outlook
from bm_widget.bots.expert.weights import ADVANCE, PROSPECT, SAFETY, TEAMWORK, worth
from bm_widget.bots.greedy.policy import heading_for, hint_for
from bm_widget.core.actions import Action, Hint, hint_of
from bm_widget.core.units import Piece, is_fixture

# A gain of fewer points than this is not worth a word.
SLIGHT = 0.1


def explained(scorer: HexScorer, order: Action, scored_hex: ScoredHex, standing: ScoredHex) -> Hint:
    unit = scorer.state.occupants[standing.hex]
    if order.verb != "move":
        return hint_of(order, _for_a_blow(scorer, unit, scored_hex.target))
    advance, safety, prospect, teamwork = (
        worth(scored_hex.features, names) - worth(standing.features, names)
        for names in (ADVANCE, SAFETY, PROSPECT, TEAMWORK)
    )
    if scored_hex.target:
        more = {"": SLIGHT, ", and risks less": safety, ", and helps its friends": teamwork}
        return hint_of(order, f"From there it can strike the {scored_hex.target}{_first(more)}.")
    if advance >= max(safety, prospect, teamwork):
        place = destination(scorer, unit)
        if place is None or scored_hex.steps <= 0:
            return hint_of(order, "It is ahead of its army, and falls back.")
        if scored_hex.menace:
            return hint_of(
                order, f"The ground gained is worth the risk from the {scored_hex.menace}."
            )
        return hint_for(heading_for(place, order))
    if standing.menace:
        shelter = f"This lessens the threat from the {standing.menace}."
    elif scored_hex.features["tower"]:
        shelter = "The tower will shelter it."
    else:
        shelter = "This keeps its distance, so that the enemy has to come first."
    reasons = {
        shelter: safety,
        "From there it is well placed to strike on its next card.": prospect,
        "This backs up its friends, and keeps out of their way.": teamwork,
    }
    return hint_of(order, _first(reasons))


def _for_a_blow(scorer: HexScorer, unit: Piece, target: Piece | None) -> str:
    if unit.figures.unit_class == "cannon":
        return "This shot promises most, counting all that lies under the ball."
    if target is None or is_fixture(target):
        return "It has no better target."
    wounds, _ = outlook(scorer.context, unit, target)
    return f"Its best blow does {wounds:.1f} wounds on average, and no move gains more."


def _first(reasons: dict[str, float]) -> str:
    return max(reasons, key=reasons.__getitem__)
