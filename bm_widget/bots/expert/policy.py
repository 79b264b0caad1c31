"""The expert's choice, and its reason."""

from typing import NamedTuple

from bm_widget.bots.expert.hex_scores import HexScorer, ScoredHex
from bm_widget.bots.expert.ogre_search import best_step
from bm_widget.bots.expert.reasons import explained
from bm_widget.bots.expert.rollouts import played_out
from bm_widget.bots.greedy.policy import advise as greedy_advice
from bm_widget.bots.greedy.policy import best_plan, hint_for
from bm_widget.core.actions import PASS, Action, Hint, hint_of
from bm_widget.engine.view import View, decision_of, quiet_turns
from bm_widget.rules.orders import Orders
from bm_widget.rules.position import context_of
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.unit_decision import UnitDecision
from bm_widget.rules.units.ogre import OgreCard

# After this many turns with no blow told, it goes in as greedy would. So it cannot stall.
PATIENCE = 16
# An order that is this many points behind the best is not worth playing out.
CLOSE = 0.4
# A move must gain this much, so that no unit shuffles between hexes that are as good as each other.
EFFORT = 0.005

UnitOrders = dict[str, Action]  # By the hex moved to or attacked.


class Candidate(NamedTuple):
    gain: float  # Over standing idle.
    action: Action
    scored_hex: ScoredHex
    standing: ScoredHex


def advise(view: View) -> Hint:
    decision = decision_of(view)
    if isinstance(decision, SetupDecision) or quiet_turns(view, PATIENCE) == PATIENCE:
        return greedy_advice(view)
    orders = _by_unit(decision.offered())
    scorer = HexScorer(context_of(view), decision.side, orders)
    # A win, a tile's place and whatever a module offers are chosen as greedy does, at these prices.
    plan = best_plan(scorer, decision)
    if plan.purpose in ("win", "activate", "advised", "place") or not orders:
        return hint_for(plan)
    assert isinstance(decision, UnitDecision), "Any other decision is advised or a tile's place."
    if isinstance(decision, OgreCard) and decision.card == "move":
        return _ogre_step(scorer, decision, orders[decision.ogre.hex])

    if isinstance(decision, Orders) and decision.phase == "all":
        # A unit that has moved must strike at once, or lose its attack.
        stages = {hex: decision.stages[scorer.state.occupants[hex].id] for hex in orders}
        orders = {hex: orders[hex] for hex in orders if stages[hex] == "moved"} or orders
    by_unit = [_candidates(scorer, hex, orders[hex]) for hex in orders]
    ranked = max(filter(None, by_unit), key=lambda candidates: candidates[0].gain, default=None)
    if ranked is None:
        return hint_of(decision.endings[0], "Every unit is best where it stands.")
    best, rivals = ranked[0], {each.action: each.gain for each in ranked[:2]}
    lead = best.gain - min(rivals.values())
    # Hexes that score the very same are mirror images, and only luck would part them.
    if 2 * EFFORT < lead < CLOSE and best.scored_hex.menace and isinstance(decision, Orders):
        action = played_out(view, scorer, rivals, len(decision.steps))
        best = next(each for each in ranked if each.action == action)
    return explained(scorer, best.action, best.scored_hex, best.standing)


def _by_unit(actions: list[Action]) -> dict[str, UnitOrders]:
    orders: dict[str, UnitOrders] = {}
    for action in actions:
        if action.verb in ("move", "attack", "fire"):
            orders.setdefault(action.origin, {})[action.target] = action
    return orders


def _candidates(scorer: HexScorer, hex: str, orders: UnitOrders) -> list[Candidate]:
    """The unit's orders that are better than none, the best first."""
    moves = [target for target, order in orders.items() if order.verb == "move"]
    standing, *scored_hexes = scorer.scored_hexes(scorer.state.occupants[hex], moves)
    blow = orders.get(standing.target.hex) if standing.target else None
    # While units are only moving, one that stands still keeps its blow for later.
    idle = standing.place if blow else standing.worth
    candidates = [
        Candidate(s.worth - idle - EFFORT, orders[s.hex], s, standing) for s in scored_hexes
    ]
    if blow:
        candidates.append(Candidate(standing.blow, blow, standing, standing))
    return sorted((each for each in candidates if each.gain > 0), key=lambda each: -each.gain)


def _ogre_step(scorer: HexScorer, card: OgreCard, orders: UnitOrders) -> Hint:
    scored_hex, standing = best_step(scorer, card.ogre)
    if scored_hex.hex not in orders:
        return hint_of(PASS, "With the cards that he has left, he is best where he stands.")
    return explained(scorer, orders[scored_hex.hex], scored_hex, standing)
