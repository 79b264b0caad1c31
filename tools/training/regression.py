"""Least squares over all the rounds so far, in which the later rounds count most."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]


class Sums(NamedTuple):
    """All that a linear regression needs of its rows `X` and targets `y`."""

    gram: Array  # X.T @ X
    moments: Array  # X.T @ y

    @staticmethod
    def of(rows: Array, targets: Array) -> "Sums":
        return Sums(rows.T @ rows, rows.T @ targets)

    def plus(self, other: "Sums", own_weight: float = 1.0) -> "Sums":
        return Sums(own_weight * self.gram + other.gram, own_weight * self.moments + other.moments)

    def solve(self, guess: Array, stiffness: float) -> Array:
        """The weights that fit best. `stiffness` says how firmly each is held to the `guess`."""
        held = stiffness * np.eye(len(guess))
        return np.linalg.solve(self.gram + held, self.moments + stiffness * guess)
