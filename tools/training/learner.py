"""What training has learned so far, and how a round of games changes it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bm_widget.bots.expert.features import LEARNED, Features
from training import positions
from training.games import Records
from training.regression import Array, Sums

# Before any game, the expert does the most harm that it can, and otherwise advances.
FIRST_SCORES = {
    "harm": 1.0,
    "steps": 0.2,
    "steps to a goal": 1.0,
    "ogre attacks": 1.0,
    "ogre hex": 1.0,
}
# How firmly a weight is held to its first guess: for a score, and for the value.
SCORE_STIFFNESS, VALUE_STIFFNESS = 100.0, 10.0
# Round n counts in proportion to n to this power, since the early rounds were played badly.
RECENCY = 0.75
_SIZES = len(LEARNED), positions.SIZE


@dataclass
class Learner:
    seed: int
    battles: int  # In each round.
    rounds: int
    choice_sums: Sums
    position_sums: Sums

    @staticmethod
    def new(seed: int, battles: int) -> "Learner":
        empty = (Sums.of(np.zeros((0, size)), np.zeros(0)) for size in _SIZES)
        return Learner(seed, battles, 0, *empty)

    def value(self) -> Array:
        return self.position_sums.solve(positions.first_guess(), VALUE_STIFFNESS).round(4)

    def scores(self) -> Features:
        guess = np.array([FIRST_SCORES.get(name, 0.0) for name in LEARNED])
        fitted = self.choice_sums.solve(guess, SCORE_STIFFNESS)
        return dict(zip(LEARNED, (fitted.round(3) + 0.0).tolist(), strict=True))

    def learn(self, records: Records) -> None:
        kept = (self.rounds / (self.rounds + 1)) ** RECENCY
        self.rounds += 1
        new = Sums.of(records.positions, records.values)
        self.position_sums = self.position_sums.plus(new, kept)
        new = Sums.of(records.choices, records.advantages)
        self.choice_sums = self.choice_sums.plus(new, kept)

    def save(self, path: Path) -> None:
        """An interruption leaves the earlier checkpoint whole."""
        unfinished = path.with_name(path.name + ".part")
        with unfinished.open("wb") as file:
            counts = self.seed, self.battles, self.rounds
            np.savez(file, counts, *self.choice_sums, *self.position_sums)
        unfinished.replace(path)

    @staticmethod
    def load(path: Path) -> "Learner":
        with np.load(path) as file:
            counts, *arrays = file.values()
        if tuple(map(len, arrays[::2])) != _SIZES:
            raise ValueError(f"{path} was made with other features.")
        seed, battles, rounds = counts.tolist()
        return Learner(seed, battles, rounds, Sums(*arrays[:2]), Sums(*arrays[2:]))
