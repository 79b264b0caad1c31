"""Playing one battle several times, and working out how much each choice helped."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

import bm_widget as bm
from bm_widget.bots.expert.features import FIXED, LEARNED, Features
from bm_widget.bots.expert.hex_scores import HexScorer
from bm_widget.bots.expert.policy import Expert, Scored
from bm_widget.bots.expert.weights import Weights
from bm_widget.core.units import Piece
from bm_widget.engine.engine import Engine
from bm_widget.engine.history import newest_first
from bm_widget.rules.context import RuleContext
from bm_widget.session.seats import Seat
from training.battles import random_battle
from training.positions import SIGNS, TurnStart, logits_per_point, worth_table
from training.regression import Array
from training.rollouts import Comparer

# The sides that the expert plays in each game of a battle. Greedy plays any other.
GAMES = ("imperial",), ("chaos",), ("imperial",), ("chaos",), ("imperial", "chaos")
MOST_TURNS = 250
# It trains with little of what tells it when to wait, so that it learns what waiting is worth.
PATIENT = FIXED | {
    "steps into line": 0.0,
    "steps in a lull": 0.01,
    "steps to open the battle": 0.0,
    "opens the battle": 0.0,
    "turns back": -0.2,
}
# For a unit in reach of the enemy, and for any other: the share of its decisions that are studied,
# and the turns that a rollout plays after the present one. With hands it plays half as many.
IN_CONTACT, OUT_OF_CONTACT = (0.3, 12), (0.15, 22)
MOST_ROLLOUTS = 120  # In one game, so that a long one does not hold up its round.
# What happens n turns after a position counts for its value by this to the power n.
DECAY = 0.97
# Keeps the weight of a battle that is all but decided from falling to nothing.
LEAST_SPREAD = 0.003


class Records(NamedTuple):
    """Rows for the two regressions."""

    choices: Array
    advantages: Array
    positions: Array
    values: Array
    wins: Array  # Of each game against greedy.


class Student(Expert):
    """Plays as the expert does, and has some of its decisions studied."""

    def __init__(self, weights: Weights, comparer: Comparer, random: Random) -> None:
        super().__init__(weights)
        self._comparer, self._random = comparer, random
        self.choices: list[Array] = []
        self.advantages: list[float] = []

    def choose(self, scorer: HexScorer, unit: Piece, choices: Sequence[Scored]) -> Scored:
        names = ("threat", "harm", "ogre attacks")
        in_contact = any(each.features.get(name) for each in choices for name in names)
        share, turns = IN_CONTACT if in_contact else OUT_OF_CONTACT
        if (
            len(choices) > 1
            and not unit.figures.traits.artillery
            and len(self.choices) < MOST_ROLLOUTS
            and self._random.random() < share
        ):
            turns //= 2 if scorer.context.hooks.take_turn else 1
            features, advantages = self._comparer.compare(scorer, unit, choices, turns)
            self.choices.extend(features)
            self.advantages.extend(advantages)
        return super().choose(scorer, unit, choices)


def play_battle(seed: str, value: Array, scores: Features, quick: bool) -> Records:
    """With `quick`, greedy plays the later turns of each rollout for both sides."""
    random, weights = Random(seed), Weights(worth_table(value), {**scores, **PATIENT})
    battle, records = random_battle(random), []
    for sides in GAMES:
        edge = sum(SIGNS[side] for side in sides)
        later = _seats(Expert(weights), () if quick else sides)
        student = Student(weights, Comparer(value, later, edge, random), random)
        imperial, chaos = _seats(student, sides).values()
        game = bm.Game(battle, imperial=imperial, chaos=chaos, seed=random.getrandbits(48))
        game.play(max_turns=MOST_TURNS)
        records.append(_review(game._engine, student, value, edge))
    return joined(records)


def _seats(expert: Expert, sides: tuple[str, ...]) -> dict[str, Seat]:
    return {side: expert if side in sides else "greedy" for side in SIGNS}


def joined(records: Sequence[Records]) -> Records:
    return Records(*map(np.concatenate, zip(*records, strict=True)))


def _review(engine: Engine, student: Student, value: Array, edge: int) -> Records:
    """Credit each position with the changes in value after it that were not luck."""
    turns = list(newest_first(engine.past))[::-1]
    starts = [
        TurnStart(RuleContext(engine.config, t.opening.copy()), student.weights) for t in turns
    ]
    positions = np.array([start.features(edge) for start in starts])
    logits = positions @ value
    chances = 1 / (1 + np.exp(-logits))
    spread = chances * (1 - chances)
    slopes = spread * logits_per_point(value) * np.array([start.scale for start in starts])
    luck = np.array([start.luck(turn.events) for start, turn in zip(starts, turns, strict=True)])

    outcome = engine.context.state.outcome
    result = (1 + SIGNS.get(outcome.winner or "", 0)) / 2 if outcome else chances[-1]
    surprises = np.diff(chances, append=result) - slopes * luck

    # A logistic regression's next step is a linear one on these rows.
    root = np.sqrt(spread + LEAST_SPREAD)
    return Records(
        np.array(student.choices).reshape(-1, len(LEARNED)),
        np.array(student.advantages),
        positions * root[:, None],
        logits * root + _decayed_sums(surprises, DECAY) / root,
        np.array([0.5 + edge * (result - 0.5)] if edge else []),
    )


def _decayed_sums(series: Array, decay: float) -> Array:
    """For each item: itself, plus each later one times `decay` to the power of how much later."""
    sums = series.copy()
    for index in reversed(range(len(sums) - 1)):
        sums[index] += decay * sums[index + 1]
    return sums
