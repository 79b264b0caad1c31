"""Settling a close choice by playing a few turns ahead, which takes in the modules' rules too."""

from bm_widget.bots.expert.values import ExpertEvaluator, roll_damage
from bm_widget.core.actions import Action
from bm_widget.core.events import Attacked, Destroyed, Event, Wounded
from bm_widget.core.units import is_fixture
from bm_widget.engine.view import View

# The turns that may be played ahead for one real turn, shared among its units.
BUDGET = 300
DEPTH = 4  # The turns in one rollout.
# An action's score from its features counts as much as this many rollouts.
SCORE_WEIGHT = 25
WIN = 30  # In points.


def best_by_rollouts(
    view: View, evaluator: ExpertEvaluator, rivals: dict[Action, float], units: int
) -> Action:
    """The best of the rivals, each given with the score of its features.

    All are played with the same seeds, which takes most of the luck out of the comparison.
    """
    samples = BUDGET // (len(rivals) * DEPTH * units)

    def total(action: Action) -> float:
        gain = SCORE_WEIGHT * rivals[action]
        for number in range(samples):
            sample = view.sample(view.turn * BUDGET + number)
            gain += _gain_in([*sample.act(action), *sample.play(DEPTH + 1)], evaluator)
            if winner := sample.outcome and sample.outcome.winner:
                gain += WIN if winner == evaluator.side else -WIN
        return gain

    return max(rivals, key=total)


def _gain_in(events: list[Event], evaluator: ExpertEvaluator) -> float:
    """An attack counts for its expected damage, and not for how its dice fell."""
    gain, counted = 0.0, set()
    for event in events:
        if isinstance(event, Attacked):
            gain += _expected_gain(event, evaluator)
            if event.hits:
                counted.add(event.defender.id)  # So its next wound is not counted again.
        elif isinstance(event, Wounded | Destroyed):
            unit = event.unit
            if unit.id in counted:
                counted.remove(unit.id)
            elif isinstance(event, Wounded):
                gain += evaluator.expected(unit, event.wounds, 0)
            else:
                gain += evaluator.harm(unit, unit.lives)
    return gain


def _expected_gain(event: Attacked, evaluator: ExpertEvaluator) -> float:
    unit, dice = event.defender, (len(event.attack_faces), len(event.defence_faces))
    if is_fixture(unit):
        return evaluator.harm(unit, event.hits)
    die = evaluator.context.ruleset.die
    return evaluator.expected(unit, *roll_damage(die, *dice, unit.lives, event.dice_rules))
