"""What a scenario may say for card hands."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.kit import Between, Side


class Opening(NamedTuple):
    first: Side | None = None
    imperial: tuple[str, ...] | None = None
    chaos: tuple[str, ...] | None = None
    discards: Mapping[Side, tuple[str, ...]] = MappingProxyType({})
    aside: Mapping[Side, tuple[str, ...]] = MappingProxyType({})
    turns: Mapping[Side, Annotated[int, Between(0, 10**6)]] = MappingProxyType({})
