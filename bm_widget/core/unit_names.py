"""How a module's opening state names a unit: by its hex, or as "reserve 2"."""

import re
from typing import Annotated

from bm_widget.core.maps import Map, read_hex
from bm_widget.core.words import squash


def reserve_name(number: int) -> str:
    """The name of the scenario's reserve with that number, counting from 1."""
    return f"reserve {number}"


def reserve_number(name: str) -> int | None:
    found = re.fullmatch(r"reserve([1-9][0-9]{0,5})", squash(name))
    return int(found[1]) if found else None


def _read_unit_name(value: object, map: Map) -> str:
    number = reserve_number(value) if isinstance(value, str) else None
    return reserve_name(number) if number else read_hex(value, map)


UnitName = Annotated[str, _read_unit_name]
