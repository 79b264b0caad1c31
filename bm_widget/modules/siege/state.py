"""What a scenario may set for a siege (`Opening`), and the module's state in play (`Notes`)."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.kit import Between, Hex, Hexes, Side, UnitName

MAX_GATE_HP = 100
Damage = Mapping[Hex, Annotated[int, Between(0, MAX_GATE_HP)]]


class Opening(NamedTuple):
    courtyard: Hexes = ()
    defender: Side = "imperial"
    damage: Damage = MappingProxyType({})
    siege_towers: tuple[UnitName, ...] | None = None


class Notes(NamedTuple):
    damage: Damage
    siege_towers: tuple[int, ...]  # The ids of the units that were given one.
