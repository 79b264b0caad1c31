"""What training has learned so far, and how a round of games changes it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bm_widget.bots.expert.features import LEARNED, TRAITS
from bm_widget.bots.expert.weights import Table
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
# How firmly a weight is held to its first guess: for all units, for one trait, and for the value.
SHARED_STIFFNESS, TRAIT_STIFFNESS, VALUE_STIFFNESS = 100.0, 5000.0, 10.0
# Round n counts in proportion to n to this power, since the early rounds were played badly.
RECENCY = 0.75
_SIZE = len(TRAITS) * len(LEARNED)


@dataclass
class Learner:
    seed: int
    battles: int  # In each round.
    rounds: int
    choice_sums: Sums
    position_sums: Sums

    @staticmethod
    def new(seed: int, battles: int) -> "Learner":
        empty = (Sums.of(np.zeros((0, size)), np.zeros(0)) for size in (_SIZE, positions.SIZE))
        return Learner(seed, battles, 0, *empty)

    def value(self) -> Array:
        return self.position_sums.solve(positions.first_guess(), VALUE_STIFFNESS).round(4)

    def scores(self) -> Table:
        guess = np.zeros((len(TRAITS), len(LEARNED)))
        guess[0] = [FIRST_SCORES.get(name, 0.0) for name in LEARNED]
        stiffness = np.full(guess.shape, TRAIT_STIFFNESS)
        stiffness[0] = SHARED_STIFFNESS
        fitted = self.choice_sums.solve(guess.ravel(), stiffness.ravel()).reshape(guess.shape)
        return dict(zip(LEARNED, (fitted.T.round(3) + 0.0).tolist(), strict=True))

    def learn(self, records: Records) -> None:
        kept = (self.rounds / (self.rounds + 1)) ** RECENCY
        self.rounds += 1
        new = Sums.of(records.positions, records.values)
        self.position_sums = self.position_sums.plus(new, kept)
        if len(records.choices):
            self.choice_sums = self.choice_sums.plus(_choice_sums(records), kept)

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
        if (len(arrays[0]), len(arrays[2])) != (_SIZE, positions.SIZE):
            raise ValueError(f"{path} was made with other features. Delete it to start again.")
        seed, battles, rounds = counts.tolist()
        return Learner(seed, battles, rounds, Sums(*arrays[:2]), Sums(*arrays[2:]))


def _choice_sums(records: Records) -> Sums:
    """A row has the choice's features once for each trait. Like rows are summed first."""
    kinds, kind_of = np.unique(records.traits, axis=0, return_inverse=True)
    chosen = [kind_of.ravel() == index for index in range(len(kinds))]
    sums = [Sums.of(records.choices[rows], records.advantages[rows]) for rows in chosen]
    grams, moments = map(np.array, zip(*sums, strict=True))
    pairs = kinds[:, :, None] * kinds[:, None, :]
    gram = np.tensordot(pairs, grams, (0, 0)).transpose(0, 2, 1, 3)
    return Sums(gram.reshape(_SIZE, _SIZE), (kinds.T @ moments).ravel())
