"""Bipartite matching: whether each unit can have a hex, or each terrain a tile that shows it."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations


def can_match(wanted: Iterable[str], places: Iterable[tuple[str, ...]]) -> bool:
    """Whether each name in `wanted` can be given its own place, out of those that list that name.

    By Hall's theorem it can, unless some group of names is wanted more often than there are places
    that list one of them.
    """
    needs, supply = Counter(wanted), Counter(places)
    return all(
        sum(needs[name] for name in group)
        <= sum(count for takes, count in supply.items() if not set(group).isdisjoint(takes))
        for size in range(1, len(needs) + 1)
        for group in combinations(needs, size)
    )
