"""What a scenario may set for the points (`Opening`), and the module's state in play (`Notes`)."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.kit import Between, Hex, Hexes, Side

ROUND = 6  # Turns.


class Opening(NamedTuple):
    points: tuple[Hex, ...] = ()
    owners: Mapping[Hex, Side] = MappingProxyType({})
    start_zones: Mapping[Side, Hexes] = MappingProxyType({})
    elapsed: Annotated[int, Between(0, ROUND - 1)] = 0  # Turns already played in the first round.
    advanced: bool = False  # Whether that round's advances have been made.


class Notes(NamedTuple):
    # A tuple, since a save does not promise to keep a dict's order.
    points: tuple[Hex, ...]
    owners: Mapping[Hex, Side]
