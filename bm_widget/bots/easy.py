"""The easy bot: it plays as greedy does, with the two commonest mistakes of a beginner.

It goes for the toughest target, and does not always see that a unit could move and then attack.
"""

from bm_widget.bots.evaluation.attacks import OptionEvaluator
from bm_widget.bots.greedy.policy import best_proposal, greedy
from bm_widget.core.actions import Action
from bm_widget.core.units import Piece
from bm_widget.engine.view import View, decision_of
from bm_widget.rules.position import context_of
from bm_widget.rules.unit_decision import UnitDecision

# Whether it overlooks a chance to move and attack: two times in five.
OVERLOOKS = (True, True, False, False, False)


class RashEvaluator(OptionEvaluator):
    """Any attack is better than none, and the one that gains least seems the best."""

    def attack(self, attacker: Piece, defender: Piece) -> float:
        gain = super().attack(attacker, defender)
        return 1 / (1 + gain) if gain > 0 else gain


def easy(view: View, actions: list[Action]) -> Action:
    decision = decision_of(view)
    if len(actions) == 1 or not isinstance(decision, UnitDecision):
        return greedy(view, actions)
    best = best_proposal(RashEvaluator(context_of(view), decision.side), decision)
    if best.purpose == "engage" and view.choice(OVERLOOKS):
        return next((each for each in actions if each.verb == "attack"), decision.endings[0])
    return best.action
