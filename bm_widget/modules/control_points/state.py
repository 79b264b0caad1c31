"""What a scenario may say for control points."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.kit import Between, Hex, Hexes, Side

ROUND = 6  # Turns.


class Opening(NamedTuple):
    points: tuple[Hex, ...] = ()
    owners: Mapping[Hex, Side] = MappingProxyType({})
    start_zones: Mapping[Side, Hexes] = MappingProxyType({})
    elapsed: Annotated[int, Between(0, ROUND - 1)] = 0  # Turns of the first round.
    advanced: bool = False  # Whether that round's advances have been made.
