"""The features of a move that depend on where the unit is heading."""

from collections.abc import Collection
from functools import cached_property

from bm_widget.bots.evaluation.paths import next_hex, path_to
from bm_widget.bots.evaluation.values import DUTIES, Destination
from bm_widget.bots.expert.features import Features
from bm_widget.bots.expert.recent_turns import RecentTurns
from bm_widget.bots.expert.values import ExpertEvaluator, to_nearest
from bm_widget.core.units import Piece, enemy_of
from bm_widget.rules.context import RuleContext
from bm_widget.rules.units.behaviours import behaviour_of
from bm_widget.rules.victory import outcome_at_limit

LAST_TURNS = 10  # With no more than these left, a side that would lose is in the greatest hurry.
IN_REACH = 2  # From this many hexes away, most units can move and attack in one turn.
# A unit that is this many hexes further from the enemy than its army's average is fully "behind".
MOST_BEHIND = 3


class Advance:
    def __init__(
        self,
        evaluator: ExpertEvaluator,
        unit: Piece,
        to: Destination,
        hexes: Collection[str],
        recent: RecentTurns,
    ) -> None:
        """The unit may move to the `hexes`."""
        self._recent = recent
        self._evaluator, self._state, self._unit, self._to = evaluator, evaluator.state, unit, to
        self._path = path_to(evaluator, unit, to)
        self.onward = next_hex(evaluator, unit, to, self._path, hexes)
        """The one that greedy would move to."""
        self._distances = self._state.grid.distances_to(unit.figures.mobility, to.hex, to.reach)

    def steps(self, hex: str) -> int:
        """Those that a move there gains towards the destination."""
        if hex in self._path:
            return self._path.index(hex) + 1
        # A module or a double move may take the unit where its own steps could not.
        before, after = self._distances[self._unit.hex], self._distances[hex]
        gained = 0 if before is None or after is None else int(before - after)
        return max(1, gained) if hex == self.onward or self._opens_a_shot(hex) else gained

    def features(self, hex: str, steps: int) -> Features:
        features = {name: steps * amount for name, amount in self._one_step.items()}
        features["cost of a move"] = 1
        features["on the path"] = hex == self.onward or hex in self._path
        return features

    def _opens_a_shot(self, hex: str) -> bool:
        """Where terrain blocks sight, any hex with a target is as good a goal as the nearest."""
        if not (self._state.grid.opaque and self._to.purpose == "attack from" and self._to.steps):
            return False
        there = self._unit.moved_to(hex)
        return bool(behaviour_of(there.figures).targets(self._evaluator.context, there))

    @cached_property
    def _one_step(self) -> Features:
        evaluator, unit, purpose = self._evaluator, self._unit, self._to.purpose
        if purpose in (*DUTIES, "make room"):
            return {"steps to a duty": 1}
        if purpose == "visit":
            return {"steps to a goal": 1}
        enemy_hexes = self._state.foes[unit.side]
        gap = to_nearest(unit.hex, enemy_hexes)
        front = [to_nearest(hex, enemy_hexes) for hex in self._state.foes[enemy_of(unit.side)]]
        behind = max(-1, min(1, (gap - sum(front) / len(front)) / MOST_BEHIND))
        health = unit.lives / unit.figures.lives
        opens = IN_REACH < gap == min(front) and self._recent.should_open
        return {
            "steps": 1,
            "steps from behind": behind,
            "steps into line": behind - 1 / 2,
            "steps with cards to come": evaluator.powers[unit.id] - evaluator.overall_power(unit),
            "steps to join a fight": min(front) <= IN_REACH < gap,
            "steps to an objective": purpose == "take",
            "steps in a lull": self._recent.lull or 0,
            "steps to open the battle": opens * evaluator.powers[unit.id] * health,
            "steps against the clock": _time_pressure(evaluator.context, unit.side),
            "steps to a clear shot": unit.figures.moves_or_attacks and purpose == "attack from",
        }


def _time_pressure(context: RuleContext, side: str) -> float:
    """0 unless the side would lose at the turn limit. Then it grows to 1 as that comes near."""
    limit = context.scenario.turn_limit
    if limit is None or outcome_at_limit(context).winner != enemy_of(side):
        return 0.0
    return LAST_TURNS / max(LAST_TURNS, limit - context.state.turn)
