"""The expert's learned weights. `tools/train_expert.py` makes the ones in data/expert.toml."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bm_widget.bots.expert.features import FIXED, Features
from bm_widget.core.package_data import read_packaged


class Weights(NamedTuple):
    worth: Mapping[str, Sequence[float]]  # Of each of a unit's features: for a life, and a kill.
    scores: Features  # Of every other feature.

    def score(self, features: Features) -> float:
        """Rounded, since Pythons add floats differently and a seed must repeat its game."""
        scores = self.scores
        return round(sum([scores[name] * amount for name, amount in features.items()]), 6)


@cache
def shipped_weights() -> Weights:
    data = read_packaged("expert")
    return Weights(data["worth"], data["scores"] | FIXED)
