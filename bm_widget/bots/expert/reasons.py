"""The one-line reason that a hint gives for the expert's order."""

from bm_widget.bots.evaluation.movement import destination
from bm_widget.bots.expert.hex_scores import HexScorer, ScoredHex
from bm_widget.bots.expert.values import attack_damage
from bm_widget.bots.expert.weights import ADVANCE, NEXT_ATTACK, SAFETY, TEAMWORK, score
from bm_widget.bots.greedy.policy import heading_for
from bm_widget.core.actions import Action, Hint, hint_of
from bm_widget.core.units import Piece, is_fixture

# A gain of fewer points than this is not mentioned.
SLIGHT = 0.1


def explain(scorer: HexScorer, order: Action, there: ScoredHex, here: ScoredHex) -> Hint:
    """The reason names the group of features that gains most by going from `here` to `there`."""
    unit = scorer.state.occupants[here.hex]
    if order.verb != "move":
        return hint_of(order, _reason_to_attack(scorer, unit, there.target))
    advance, safety, next_attack, teamwork = (
        score(there.features, names) - score(here.features, names)
        for names in (ADVANCE, SAFETY, NEXT_ATTACK, TEAMWORK)
    )
    if there.target:
        more = {"": SLIGHT, ", and risks less": safety, ", and helps its friends": teamwork}
        return hint_of(order, f"From there it can attack the {there.target}{_greatest(more)}.")
    if advance >= max(safety, next_attack, teamwork):
        to = destination(scorer, unit)
        if to is None or there.steps <= 0:
            return hint_of(order, "It is ahead of its army, and falls back.")
        if there.worst_threat:
            return hint_of(
                order, f"The ground gained is worth the risk from the {there.worst_threat}."
            )
        return heading_for(to, order).hint()
    if here.worst_threat:
        shelter = f"This lessens the threat from the {here.worst_threat}."
    elif there.features["cover"] > 0:
        shelter = f"The {scorer.state.grid.terrain(there.hex)} will shelter it."
    else:
        shelter = "This keeps its distance, so that the enemy has to come first."
    reasons = {
        shelter: safety,
        "From there it is well placed to attack on its next card.": next_attack,
        "This supports its friends, and keeps out of their way.": teamwork,
    }
    return hint_of(order, _greatest(reasons))


def _reason_to_attack(scorer: HexScorer, unit: Piece, target: Piece | None) -> str:
    if unit.figures.traits.artillery:
        return "This shot has the best expected gain, counting every unit under the ball's path."
    if target is None or is_fixture(target):
        return "It has no better target."
    wounds, _ = attack_damage(scorer.context, unit, target)
    return f"Its best attack does {wounds:.1f} wounds on average, and no move gains more."


def _greatest(gains: dict[str, float]) -> str:
    return max(gains, key=gains.__getitem__)
