"""What a scenario may say for the Ruin Guards."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.kit import Between, Hex, Side, UnitName

DAY = 2  # Turns.
WEEK = 7  # Days.
SUPPLY = 5

Artefacts = Annotated[int, Between(0, SUPPLY)]
Curses = Mapping[Side, Annotated[int, Between(0, 10_000)]]


class Opening(NamedTuple):
    ruins: Hex | None = None
    stormgates: tuple[Hex, ...] = ()
    guards: Hex | None = None
    week: Annotated[int, Between(1, 1000)] | None = None
    artefacts: Mapping[UnitName, Artefacts] = MappingProxyType({})
    curses: Curses = MappingProxyType({})
    elapsed: Annotated[int, Between(0, DAY * WEEK - 1)] = 0  # Turns of that week.
    met: tuple[Side, ...] = ()  # Those that have had the day's encounter.
    raided: tuple[Side, ...] = ()  # Those that have made the week's raid.
