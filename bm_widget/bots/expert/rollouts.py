"""Playing a close choice out in samples, which know all that the modules do."""

from bm_widget.bots.expert.values import ExpertEvaluator, outlook_of
from bm_widget.core.actions import Action
from bm_widget.core.events import Attacked, Destroyed, Event, Wounded
from bm_widget.core.units import is_fixture
from bm_widget.engine.view import View

# The work: the turns played out in samples, shared among a turn's units.
BUDGET = 300
DEPTH = 4
# The samples at which what they show counts as much as the signs do.
SCEPTICISM = 25
WIN = 30


def played_out(
    view: View, evaluator: ExpertEvaluator, rivals: dict[Action, float], units: int
) -> Action:
    """The best of the rivals, each given with its worth by the signs.

    All meet the same cards, which takes most of the luck out of the gap between them.
    """
    samples = BUDGET // (len(rivals) * DEPTH * units)

    def total(action: Action) -> float:
        gain = SCEPTICISM * rivals[action]
        for number in range(samples):
            sample = view.sample(view.turn * BUDGET + number)
            gain += _gain_in([*sample.act(action), *sample.play(DEPTH + 1)], evaluator)
            if winner := sample.outcome and sample.outcome.winner:
                gain += WIN if winner == evaluator.side else -WIN
        return gain

    return max(rivals, key=total)


def _gain_in(events: list[Event], evaluator: ExpertEvaluator) -> float:
    """An attack counts for what it could expect, and not for how its dice fell."""
    gain, struck = 0.0, set()
    for event in events:
        if isinstance(event, Attacked):
            gain += _expected_of(event, evaluator)
            struck |= {event.defender.id} if event.hits else set()
        elif isinstance(event, Wounded | Destroyed):
            unit = event.unit
            if unit.id in struck:
                struck.remove(unit.id)
            elif isinstance(event, Wounded):
                gain += evaluator.expected(unit, event.wounds, 0)
            else:
                gain += evaluator.harm(unit, unit.lives)
    return gain


def _expected_of(event: Attacked, evaluator: ExpertEvaluator) -> float:
    unit, dice = event.defender, (len(event.attack_faces), len(event.defence_faces))
    if is_fixture(unit):
        return evaluator.harm(unit, event.hits)
    die = evaluator.context.ruleset.die
    return evaluator.expected(unit, *outlook_of(die, *dice, unit.lives, event.die))
