"""Comparing the choices at one decision, by playing a few turns on from each.

All are played with the same cards to come, and the dice's luck is subtracted. What is left is
mostly the difference that the choice made.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp
from random import Random
from typing import Any

import numpy as np

from bm_widget.bots.expert.features import LEARNED
from bm_widget.bots.expert.hex_scores import Attack, HexScorer, ScoredHex
from bm_widget.bots.expert.policy import Expert, Scored
from bm_widget.bots.expert.weights import Weights
from bm_widget.core.actions import Action
from bm_widget.core.chance import Chance
from bm_widget.core.units import Piece
from bm_widget.engine.engine import Engine, Given
from bm_widget.engine.history import Snapshot
from bm_widget.engine.rng import draw
from bm_widget.engine.view import engine_of
from bm_widget.rules.context import RuleContext
from bm_widget.session.match import Match
from bm_widget.session.seats import Seat
from training.positions import SIGNS, TurnStart, logits_per_point
from training.regression import Array

MOST_CHOICES = 4
# In points. A choice that scores this much less than another is compared 1/e times as often.
TEMPERATURE = 0.4
# In logits: the value of a battle that is won, and that beyond which no choice is worth a study.
WON, DECIDED = 4.0, 3.0
# In points. A rare disaster counts as no more than this, or its noise would drown all else.
MOST_ADVANTAGE = 8


class PairedEngine(Engine):
    """A unit's nth roll, and the nth card, fall the same way whatever else has happened."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._actor: Piece | None = None
        self._draws = Counter[tuple[str, int | None]]()

    def apply(self, action: Action) -> None:
        self._actor = self.context.state.occupants.get(action.origin)
        super().apply(action)

    def _outcome_of(self, chance: Chance, given: Given | None) -> Any:
        is_roll = chance.source in ("skulls", "shields")
        series = chance.source, self._actor.id if is_roll and self._actor else None
        self._draws[series] += 1
        return draw(chance, f"{self.seed} {series} {self._draws[series]}")


class Committed(Expert):
    """The expert, with one unit's choice made for it."""

    def __init__(self, weights: Weights, unit: Piece, choice: ScoredHex | Attack) -> None:
        super().__init__(weights)
        self._unit, self._choice, self._is_spent = unit, choice, False

    def choose(self, scorer: HexScorer, unit: Piece, choices: Sequence[Scored]) -> Scored:
        if unit == self._unit and not self._is_spent:
            for choice in choices:
                if _key(choice) == _key(self._choice):
                    self._is_spent = unit.figures.traits.own_cards  # He chooses anew on each card.
                    return choice
        return super().choose(scorer, unit, choices)


def _key(choice: ScoredHex | Attack) -> object:
    return choice.hex if isinstance(choice, ScoredHex) else choice.target


class Comparer:
    def __init__(self, value: Array, seats: Mapping[str, Seat], edge: int, random: Random) -> None:
        """`seats` play the later turns. `edge` is as for `TurnStart.features`."""
        self._value, self._seats, self._edge, self._random = value, seats, edge, random

    def compare(
        self, scorer: HexScorer, unit: Piece, choices: Sequence[Scored], turns: int
    ) -> tuple[Array, Array]:
        """Some choices' features, and what each gained in points, both less their average.

        There are none if the battle is all but decided.
        """
        snapshot = engine_of(scorer.viewed).snapshot()._replace(seed=self._random.getrandbits(48))
        start = self._turn_start(snapshot, scorer.weights)
        if abs(self._logit(start)) > DECIDED:
            return np.zeros(0), np.zeros(0)
        tried = self._some_of(choices)
        features = np.array([[each.features.get(name, 0.0) for name in LEARNED] for each in tried])
        gains = SIGNS[unit.side] * np.array(
            [
                self._play_on(snapshot, start, Committed(scorer.weights, unit, each), turns)
                for each in tried
            ]
        )
        advantages = (gains - gains.mean()).clip(-MOST_ADVANTAGE, MOST_ADVANTAGE)
        return features - features.mean(axis=0), advantages

    def _some_of(self, choices: Sequence[Scored]) -> list[Scored]:
        """The best, and others at random."""
        ranked = sorted(choices, key=lambda choice: -choice.score)
        tried, others = ranked[:1], ranked[1:]
        while others and len(tried) < MOST_CHOICES:
            odds = [exp((each.score - others[0].score) / TEMPERATURE) for each in others]
            tried.append(others.pop(self._random.choices(range(len(others)), odds)[0]))
        return tried

    def _play_on(self, snapshot: Snapshot, start: TurnStart, first: Committed, turns: int) -> float:
        """The value of the position reached, in points to Imperial, without the dice's luck."""
        engine = PairedEngine(snapshot)
        side = engine.require_decision().side
        events = Match(engine, {**self._seats, side: first}).play(1)
        if engine.decision:
            events += Match(engine, self._seats).play(turns)
        end = self._turn_start(engine.snapshot(), first.weights)
        end.scale = start.scale  # So that a wound counts the same here as in the luck.
        logit = self._logit(end)
        if (outcome := engine.context.state.outcome) and outcome.winner and end.has_both_armies:
            sign = SIGNS[outcome.winner]
            logit = sign * max(WON, sign * logit)
        return logit / (logits_per_point(self._value) * start.scale) - start.dice_luck(events)

    def _turn_start(self, snapshot: Snapshot, weights: Weights) -> TurnStart:
        return TurnStart(RuleContext(snapshot.config, snapshot.opening.copy()), weights)

    def _logit(self, position: TurnStart) -> float:
        return float(position.features(self._edge) @ self._value)
