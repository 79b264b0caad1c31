"""The expert's choice of action."""

from collections.abc import Sequence
from typing import TypeVar

from bm_widget.bots.evaluation.movement import sensible
from bm_widget.bots.expert.endings import improved
from bm_widget.bots.expert.hex_scores import Attack, HexScorer, ScoredHex
from bm_widget.bots.expert.ogre_search import score_steps
from bm_widget.bots.expert.reasons import explain_attack, explain_move
from bm_widget.bots.expert.recent_turns import has_stalled
from bm_widget.bots.expert.values import to_nearest
from bm_widget.bots.expert.weights import Weights
from bm_widget.bots.greedy.policy import advise as greedy_advice
from bm_widget.bots.greedy.policy import best_proposal, start_or_win
from bm_widget.core.actions import PASS, Action, Hint, hint_of
from bm_widget.core.units import Piece
from bm_widget.engine.view import View, decision_of, engine_of
from bm_widget.rules.orders import Orders
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.unit_decision import ByTarget, UnitActions, UnitDecision
from bm_widget.rules.units.ogre import OgreCard

Scored = TypeVar("Scored", ScoredHex, Attack)


class Expert:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def __call__(self, view: View, actions: list[Action]) -> Action:
        return actions[0] if len(actions) == 1 else self.advise(view)

    def advise(self, view: View) -> Hint:
        """Its action, with its reason."""
        decision = decision_of(view)
        if isinstance(decision, SetupDecision) or has_stalled(view):
            return greedy_advice(view)
        by_unit = decision.by_unit() if isinstance(decision, UnitDecision) else []
        scorer = HexScorer(view, self.weights, {unit.hex for unit, _, _ in by_unit})
        # A cannon tile, a module's option and a win are chosen as greedy does, with these values.
        if not (by_unit and isinstance(decision, UnitDecision)):
            return best_proposal(scorer, decision).hint()
        if decision.options() and (option := best_proposal(scorer, decision)).purpose == "option":
            return option.hint()
        if obvious := start_or_win(scorer, by_unit):
            return obvious.hint()
        by_unit = sensible(scorer, by_unit)
        if isinstance(decision, OgreCard) and decision.card == "move":
            return self._ogre_step(scorer, *by_unit[0][:2])
        orders = (self._order(scorer, *each) for each in _in_order(view, decision, by_unit))
        rest = hint_of(decision.endings[0], "Every unit is best where it stands.")
        return improved(view, scorer, by_unit, next(filter(None, orders), rest))

    def choose(self, scorer: HexScorer, unit: Piece, choices: Sequence[Scored]) -> Scored:
        """Training overrides this, to study the choices."""
        return max(choices, key=lambda choice: choice.score)

    def _order(
        self, scorer: HexScorer, unit: Piece, moves: ByTarget, attacks: ByTarget
    ) -> Hint | None:
        if moves:
            scored = scorer.score_hexes(unit, moves)
            if (there := self.choose(scorer, unit, scored)) is not scored[0]:
                return explain_move(scorer, moves[there.hex], there, scored[0])
        if attacks and (useful := scorer.attacks(unit)):
            target = self.choose(scorer, unit, useful).target
            assert target, "Only `NO_ATTACK` has none."
            return explain_attack(scorer, attacks[target.hex], unit, target)
        return None

    def _ogre_step(self, scorer: HexScorer, ogre: Piece, moves: ByTarget) -> Hint:
        choices, scored = score_steps(scorer, ogre, moves)
        if (hex := self.choose(scorer, ogre, choices).hex) == ogre.hex:
            return hint_of(PASS, "With the cards that he has left, he is best where he stands.")
        return explain_move(scorer, moves[hex], scored[hex], scored[ogre.hex])


def _in_order(view: View, decision: UnitDecision, by_unit: list[UnitActions]) -> list[UnitActions]:
    """The order in which to consider the units. The first with something to do does it.

    They go from the front of the army to the back, as it stood when the turn began. Those that
    have been passed over in this turn come last, since most will choose to stay again.
    """
    if len(by_unit) == 1 or not isinstance(decision, Orders):
        return by_unit
    units = engine_of(view).snapshot().opening.units
    enemy_hexes = [unit.hex for unit in units.values() if unit.side != decision.side]
    places = {
        id: (max(0, to_nearest(unit.hex, enemy_hexes) - unit.figures.range), id)
        for id in decision.stages
        if (unit := units.get(id))
    }
    waiting = {unit.id for unit, moves, _ in by_unit if moves or decision.phase == "attacks"}
    acted = (id for id in places if id not in waiting and decision.stages[id] != "ready")
    reached = max(map(places.__getitem__, acted), default=(0, 0))

    def priority(unit_actions: UnitActions) -> tuple[bool, bool, tuple[int, int]]:
        id = unit_actions[0].id
        place = places.get(id, reached)
        return (
            id != decision.mover,
            place < reached,
            place,
        )  # A mover must attack at once, or never.

    return sorted(by_unit, key=priority)
