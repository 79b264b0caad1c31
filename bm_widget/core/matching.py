"""Whether some things can each be given a place of their own."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations


def can_match(wanted: Iterable[str], places: Iterable[tuple[str, ...]]) -> bool:
    """Each place takes one thing, of any sort that it lists.

    By Hall's theorem there is a way unless some group of sorts outnumbers the places open to it.
    """
    needs, supply = Counter(wanted), Counter(places)
    return all(
        sum(needs[sort] for sort in group)
        <= sum(count for takes, count in supply.items() if not set(group).isdisjoint(takes))
        for size in range(1, len(needs) + 1)
        for group in combinations(needs, size)
    )
