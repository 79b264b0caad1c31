"""The one-line reason that a hint gives for the expert's order."""

from bm_widget.bots.evaluation.movement import destination
from bm_widget.bots.expert.features import ADVANCE, FIXED, NEXT_ATTACK, SAFETY, TEAMWORK
from bm_widget.bots.expert.hex_scores import HexScorer, ScoredHex
from bm_widget.bots.expert.values import attack_damage
from bm_widget.bots.greedy.policy import heading_for
from bm_widget.core.actions import Action, Hint, hint_of
from bm_widget.core.units import Piece, is_fixture

# A gain of fewer points than this is not mentioned.
SLIGHT = 0.1
_GROUPS = (*ADVANCE, *FIXED), (*SAFETY, "risk"), NEXT_ATTACK, TEAMWORK
_GROUP_OF = {name: index for index, names in enumerate(_GROUPS) for name in names}


def explain_move(scorer: HexScorer, order: Action, there: ScoredHex, here: ScoredHex) -> Hint:
    """The reason names the group of features that gains most by going from `here` to `there`."""
    unit = scorer.state.occupants[here.hex]
    weights, gains = scorer.weights.scores, [0.0] * len(_GROUPS)
    for sign, scored in ((1, there), (-1, here)):
        for name, amount in scored.position_features.items():
            gains[_GROUP_OF[name]] += sign * weights[name] * amount
    advance, safety, next_attack, teamwork = gains
    if target := there.attack.target:
        more = {"": SLIGHT, ", and risks less": safety, ", and helps its friends": teamwork}
        return hint_of(order, f"From there it can attack the {target}{_greatest(more)}.")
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
    elif there.position_features.get("risk", 0) < here.position_features.get("risk", 0):
        shelter = scorer.goals("risk")[0].reason or "This keeps it out of danger."
    elif there.position_features.get("cover", 0) > 0:
        shelter = f"The {scorer.state.grid.terrain(there.hex)} will shelter it."
    else:
        shelter = "This keeps its distance, so that the enemy has to come first."
    reasons = {
        shelter: safety,
        "From there it is well placed to attack on its next card.": next_attack,
        "This supports its friends, and keeps out of their way.": teamwork,
    }
    return hint_of(order, _greatest(reasons))


def explain_attack(scorer: HexScorer, order: Action, unit: Piece, target: Piece) -> Hint:
    if unit.figures.traits.artillery:
        reason = "This shot has the best expected gain, counting every unit under the ball's path."
    elif is_fixture(target):
        reason = "It has no better target."
    else:
        wounds, _ = attack_damage(scorer.context, unit, target)
        reason = f"Its best attack does {wounds:.1f} wounds on average, and no move gains more."
    return hint_of(order, reason)


def _greatest(gains: dict[str, float]) -> str:
    return max(gains, key=gains.__getitem__)
