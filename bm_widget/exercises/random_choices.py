"""Random choices that a seed repeats on every machine and version of Python."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from bm_widget.core import checks

Item = TypeVar("Item")


class RandomChoices:
    """Four methods of `random.Random`, of which Python promises to keep only `random` the same."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def randint(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        checks.whole_number(high, "high", checks.whole_number(low, "low", None))
        return low + int(self.random() * (high - low + 1))

    def choice(self, items: Iterable[Item]) -> Item:
        return self.sample(items, 1)[0]

    def sample(self, items: Iterable[Item], k: int) -> list[Item]:
        """`k` of the items, in a random order."""
        if isinstance(items, set | frozenset):
            raise TypeError("A set's order differs from run to run. Choose from sorted() of it.")
        left = list(items)
        if k > len(left):
            raise ValueError(f"Cannot choose {k} of {len(left)} items.")
        return [left.pop(self.randint(0, len(left) - 1)) for _ in range(k)]
