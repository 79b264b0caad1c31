"""Using the solver where this turn may win the battle."""

from bm_widget.bots.evaluation.values import Evaluator
from bm_widget.core.actions import Hint, hint_of
from bm_widget.core.errors import SolveError
from bm_widget.core.hexes import distance
from bm_widget.engine.view import View, engine_of
from bm_widget.rules.unit_decision import UnitActions
from bm_widget.search.solve import solve

# The solver's limit, which keeps a decision under about 15 ms.
MOST_STEPS = 1000
MOST_UNITS = 3  # A fight with more of them is seldom solved within that limit.
# Until the last turn, a smaller chance of winning at once is not worth giving up a good position.
WORTH_TRYING = 0.3


def improved(view: View, evaluator: Evaluator, by_unit: list[UnitActions], usual: Hint) -> Hint:
    """The action most likely to win in this turn, if that is more likely than after `usual`."""
    is_last_turn = evaluator.state.turn == evaluator.context.scenario.turn_limit
    if not (is_last_turn or _may_win(evaluator, by_unit)):
        return usual
    try:
        best = solve(engine_of(view), "win", limit=MOST_STEPS)
    except SolveError:
        return usual
    if best.value == best.values[usual] or not (is_last_turn or best.value >= WORTH_TRYING):
        return usual
    chance = f"{float(best.value):.0%}"
    return hint_of(best.action, f"This gives the best chance of winning in this turn: {chance}.")


def _may_win(evaluator: Evaluator, by_unit: list[UnitActions]) -> bool:
    """Whether several units are near the little that is left of the enemy, or near an objective.

    For one unit alone, the solver would have nothing to add.
    """
    if len(by_unit) < 2:
        return False

    def units_near(hex: str) -> int:
        return sum(
            hex in attacks or any(distance(end, hex) <= 1 for end in moves)
            for _, moves, attacks in by_unit
        )

    enemies = evaluator.state.foes[evaluator.side]
    lives = sum(evaluator.state.occupants[hex].lives for hex in enemies)
    if lives <= len(by_unit) + 1 and all(map(units_near, enemies)):  # An attack does about 1 wound.
        return len(by_unit) <= MOST_UNITS and sum(map(units_near, enemies)) > 1
    return any(units_near(hex) > 1 for hex in evaluator.key_hexes.to_take)
