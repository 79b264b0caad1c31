"""The value of a position, which is Imperial's chance of winning, and the luck in a turn.

The value is a logistic function of the features here. Its weights for the units are what the
expert takes each unit to be worth.
"""

from collections.abc import Iterable, Sequence
from math import sqrt

import numpy as np

from bm_widget.bots.evaluation.cannon import hit_chance
from bm_widget.bots.expert.features import UNIT
from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import ExpertEvaluator, roll_damage
from bm_widget.bots.expert.weights import Weights
from bm_widget.core.events import Attacked, CardTurned, Event, Fired, TargetHit
from bm_widget.core.hexes import distance
from bm_widget.rules.context import RuleContext
from training.regression import Array

SIGNS = {"imperial": 1, "chaos": -1}
OTHER_FEATURES = ("next card", "expert", "expert for long", "objective", "control points")
SIZE = 2 * len(UNIT) + len(OTHER_FEATURES)
# The worth of three lives with three dice, which sets the size of a point.
USUAL_WORTH = 5
SHOT_GAIN = 2.0  # Roughly, in points.
# A card is only partly luck, since the attacks that it allows might have been made later anyway.
CARD_LUCK = 0.7


def first_guess() -> Array:
    """All units are worth the same."""
    value = np.zeros(SIZE)
    value[:2] = 0.7, 1.4
    return value


def logits_per_point(value: Array) -> float:
    return float(3 * value[0] + value[1]) / USUAL_WORTH


def worth_table(value: Array) -> dict[str, list[float]]:
    rows = value[: 2 * len(UNIT)].reshape(-1, 2) / logits_per_point(value)
    return dict(zip(UNIT, rows.round(3).tolist(), strict=True))


class TurnStart:
    """A position between turns. Every gain here is to Imperial, in points."""

    def __init__(self, context: RuleContext, weights: Weights) -> None:
        self._context, self._state = context, context.state
        self._evaluator = ExpertEvaluator(context, "imperial", weights)
        threats = Threats(self._evaluator)
        self._gains = {
            id: SIGNS[unit.side]
            * (SHOT_GAIN if unit.figures.traits.artillery else threats.best(unit.hex))
            for id, unit in self._state.units.items()
        }
        self._card_gains = self._gains_of(self._state.deck) or self._gains_of(self._state.played)
        self._next_card = sum(self._card_gains) / max(1, len(self._card_gains))
        self.has_both_armies = len({unit.side for unit in self._state.living()}) == 2
        # A point matters more the fewer lives there are left.
        self.scale = 1 / sqrt(max(1, sum(unit.lives for unit in self._state.living())))

    def _gains_of(self, pile: Iterable[str]) -> list[float]:
        cards = map(self._context.ruleset.card, () if self._context.hooks.take_turn else pile)
        return [
            sum(map(self._gains.__getitem__, ids)) for ids in map(self._state.ids_of, cards) if ids
        ]

    def features(self, edge: int) -> list[float]:
        """`edge` is 1 if Imperial alone is the expert, -1 if Chaos alone is, and else 0."""
        lives, units = dict.fromkeys(UNIT, 0.0), dict.fromkeys(UNIT, 0.0)
        for unit in self._state.living():
            sign, its_lives = SIGNS[unit.side] * self.scale, unit.lives
            for name, amount in self._evaluator.unit_features(unit).items():
                if amount:
                    lives[name] += sign * amount * its_lives
                    units[name] += sign * amount
        key_hexes, points = self._evaluator.key_hexes, self._state.notes.get("control_points")
        return [
            *(each for name in UNIT for each in (lives[name], units[name])),
            self._next_card * self.scale,
            edge,
            edge / self.scale / 8,
            len(key_hexes.to_take) - len(key_hexes.to_hold),
            sum(map(SIGNS.__getitem__, points.owners.values())) if points else 0,
        ]

    def luck(self, events: Sequence[Event]) -> float:
        """What this turn's card, dice and tiles gave, less what they give on average."""
        cards = [event.card for event in events if type(event) is CardTurned]
        card_luck = sum(self._gains_of(cards)) - len(cards) * self._next_card
        return CARD_LUCK * card_luck + self.dice_luck(events)

    def dice_luck(self, events: Iterable[Event]) -> float:
        """The same for the dice and tiles alone, of this turn or of those soon after."""
        evaluator, ruleset, luck, target = self._evaluator, self._context.ruleset, 0.0, 0.0
        for event in events:
            if type(event) is Attacked:
                unit, dice = event.defender, (len(event.attack_faces), len(event.defence_faces))
                usual = roll_damage(ruleset.die, *dice, unit.lives, event.dice_rules)
                luck += evaluator.harm(unit, event.hits) - evaluator.expected(unit, *usual)
            elif type(event) is Fired:
                target = evaluator.harm(event.defender, event.defender.lives)
                gap = distance(event.attacker.hex, event.defender.hex)
                luck -= target * hit_chance(ruleset.tiles, gap)
            elif type(event) is TargetHit:
                luck += target
        return luck
