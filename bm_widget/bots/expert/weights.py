"""The expert's learned weights. `tools/train_expert.py` makes the ones in data/expert.toml."""

from collections.abc import Mapping, Sequence
from functools import cache

from bm_widget.bots.expert.features import FIXED, Features
from bm_widget.core.memo import Memo
from bm_widget.core.package_data import read_packaged

Table = Mapping[str, Sequence[float]]


class Weights:
    def __init__(self, worth: Table, scores: Table, fixed: Features = FIXED) -> None:
        """`worth` has each unit feature's weights for a life and for a kill. `scores` has each
        other feature's weight for each of the `TRAITS`."""
        self.worth, self._scores, self._fixed = worth, scores, fixed
        self.for_traits = Memo[tuple[bool, ...], Features](self._for_traits)

    def _for_traits(self, traits: tuple[bool, ...]) -> Features:
        return {**self._fixed} | {
            name: sum(weight for weight, applies in zip(row, traits, strict=True) if applies)
            for name, row in self._scores.items()
        }


@cache
def shipped_weights() -> Weights:
    data = read_packaged("expert")
    return Weights(data["worth"], data["scores"])


def score(features: Features, weights: Features) -> float:
    """Rounded, since versions of Python add floats differently and a seed must repeat its game."""
    return round(sum([weights[name] * amount for name, amount in features.items()]), 6)
