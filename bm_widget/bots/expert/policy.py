"""The expert's choice of action."""

from typing import NamedTuple

from bm_widget.bots.evaluation.movement import sensible
from bm_widget.bots.expert.hex_scores import HexScorer, ScoredHex
from bm_widget.bots.expert.ogre_search import best_step
from bm_widget.bots.expert.reasons import explain
from bm_widget.bots.expert.rollouts import best_by_rollouts
from bm_widget.bots.greedy.policy import advise as greedy_advice
from bm_widget.bots.greedy.policy import best_proposal
from bm_widget.core.actions import PASS, Action, Hint, hint_of
from bm_widget.engine.view import View, decision_of, quiet_turns
from bm_widget.rules.orders import Orders
from bm_widget.rules.position import context_of
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.unit_decision import ByTarget, UnitActions, UnitDecision
from bm_widget.rules.units.ogre import OgreCard

# After this many turns in which no unit was harmed, it plays as greedy does, so it cannot stall.
MOST_QUIET_TURNS = 16
# The two best orders are compared by rollouts only if their scores are closer than this.
CLOSE = 0.4
# A move must gain this much, so that no unit shuffles between hexes that are equally good.
MOVE_COST = 0.005


class Candidate(NamedTuple):
    gain: float  # Over doing nothing with the unit.
    action: Action
    there: ScoredHex  # Where the action leaves the unit.
    here: ScoredHex


def advise(view: View) -> Hint:
    """The expert's action, with its reason."""
    decision = decision_of(view)
    has_stalled = quiet_turns(view, MOST_QUIET_TURNS) == MOST_QUIET_TURNS
    if isinstance(decision, SetupDecision) or has_stalled:
        return greedy_advice(view)
    by_unit = decision.by_unit() if isinstance(decision, UnitDecision) else []
    scorer = HexScorer(context_of(view), decision.side, (unit.hex for unit, _, _ in by_unit))
    # A win, a cannon tile and a module's option are chosen as greedy does, with these values.
    proposal = best_proposal(scorer, decision)
    if not by_unit or proposal.purpose in ("win", "activate", "option", "occupy"):
        return proposal.hint()
    assert isinstance(decision, UnitDecision), "No other decision lists actions by unit."
    by_unit = sensible(scorer, by_unit)
    if isinstance(decision, OgreCard) and decision.card == "move":
        [(_, moves, _)] = by_unit
        return _ogre_step(scorer, decision, moves)

    if isinstance(decision, Orders) and decision.phase == "all":
        # A unit that has moved must attack at once, or lose its attack.
        moved = [each for each in by_unit if decision.stages[each[0].id] == "moved"]
        by_unit = moved or by_unit
    candidates_by_unit = [_candidates(scorer, unit_actions) for unit_actions in by_unit]
    ranked = max(
        filter(None, candidates_by_unit), key=lambda candidates: candidates[0].gain, default=None
    )
    if ranked is None:
        return hint_of(decision.endings[0], "Every unit is best where it stands.")
    best, rivals = ranked[0], {each.action: each.gain for each in ranked[:2]}
    lead = best.gain - min(rivals.values())
    # Nearly equal scores mean symmetrical hexes, where rollouts would measure only noise.
    if 2 * MOVE_COST < lead < CLOSE and best.there.worst_threat and isinstance(decision, Orders):
        action = best_by_rollouts(view, scorer, rivals, len(decision.steps))
        best = next(each for each in ranked if each.action == action)
    return explain(scorer, best.action, best.there, best.here)


def _candidates(scorer: HexScorer, unit_actions: UnitActions) -> list[Candidate]:
    """The unit's orders that are better than doing nothing, the best first."""
    unit, moves, attacks = unit_actions
    here, *others = scorer.score_hexes(unit, moves)
    attack = attacks.get(here.target.hex) if here.target else None
    # When attacks come after all the moves, a unit that stands still can attack later.
    idle = here.position_score if attack else here.score
    candidates = [
        Candidate(there.score - idle - MOVE_COST, moves[there.hex], there, here) for there in others
    ]
    if attack:
        candidates.append(Candidate(here.attack_score, attack, here, here))
    return sorted((each for each in candidates if each.gain > 0), key=lambda each: -each.gain)


def _ogre_step(scorer: HexScorer, card: OgreCard, moves: ByTarget) -> Hint:
    there, here = best_step(scorer, card.ogre, moves)
    if there.hex not in moves:
        return hint_of(PASS, "With the cards that he has left, he is best where he stands.")
    return explain(scorer, moves[there.hex], there, here)
