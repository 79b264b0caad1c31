"""Checking JSON or TOML values against type annotations: a module's options, opening and notes."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from functools import cache, partial
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from bm_widget.core import checks
from bm_widget.core.maps import Map, mat, read_hex
from bm_widget.core.units import SIDES
from bm_widget.core.words import squash
from bm_widget.core.zones import read_zone


class BadValueError(ValueError):
    """A bad value, with the keys that lead to it."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"at {place}: {cause}")
        self.place, self.cause = place, cause


@contextmanager
def at(key: str | int) -> Iterator[None]:
    """Add a key or an index to the place that an error in the block names."""
    step = f"[{key}]" if isinstance(key, int) else key
    try:
        yield
    except BadValueError as error:
        separator = "" if error.place.startswith("[") else "."
        raise BadValueError(step + separator + error.place, error.cause) from None
    except ValueError as error:
        raise BadValueError(step, str(error)) from None


class Between(NamedTuple):
    """Bounds a whole number: `Annotated[int, Between(1, 6)]`."""

    low: int
    high: int

    def __call__(self, value: object, map: Map) -> int:
        return checks.whole_number(value, "", self.low, self.high)


def reserve_name(number: int) -> str:
    """The name of the scenario's reserve with that number, counting from 1."""
    return f"reserve {number}"


def reserve_number(name: str) -> int | None:
    found = re.fullmatch(r"reserve([1-9][0-9]{0,5})", squash(name))
    return int(found[1]) if found else None


def _read_unit_name(value: object, map: Map) -> str:
    number = reserve_number(value) if isinstance(value, str) else None
    return reserve_name(number) if number else read_hex(value, map)


Hex = Annotated[str, read_hex]
Hexes = Annotated[tuple[str, ...], read_zone]
Side = Annotated[str, lambda value, map: checks.one_of(value, SIDES, "side")]
UnitName = Annotated[str, _read_unit_name]  # A unit's hex, or a name such as "reserve 2".

_CONSTANTS = {"True": True, "False": False, "None": None}
_SIMPLE: Mapping[object, Callable[[Any, str], Any]] = {
    int: partial(checks.whole_number, low=None),
    bool: checks.flag,
    str: checks.text,
}


def read_as(kind: Any, value: Any, map: Map, whole: bool = False) -> Any:
    """`value` as an immutable `kind`. With `whole`, even a field with a default must be given."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return parts[1](value, map)
    if origin in (Union, UnionType):
        (other,) = (part for part in parts if part is not NoneType)
        return None if value is None else read_as(other, value, map, whole)
    if origin is Literal:
        if isinstance(parts[0], str):
            return checks.one_of(value, parts, "choice")
        return checks.whole_number(value, "", min(parts), max(parts))
    if origin is tuple:
        items = []
        for index, item in enumerate(checks.one_or_more(value)):
            with at(index):
                items.append(read_as(parts[0], item, map, whole))
        return tuple(items)
    if origin is Mapping:
        entries = {}
        for key, item in checks.mapping(value, "").items():
            with at(str(key)):
                if (name := _read_key(parts[0], key, map)) in entries:
                    raise ValueError("It is given twice.")
                entries[name] = read_as(parts[1], item, map, whole)
        return MappingProxyType(entries)
    if kind in _SIMPLE:
        return _SIMPLE[kind](value, "")
    return _read_record(kind, value, map, whole)


def _read_key(kind: Any, key: Any, map: Map) -> Any:
    """A file writes every key as text, as `plain` does."""
    try:
        return read_as(kind, key, map)
    except ValueError:
        if not (isinstance(key, str) and (key in _CONSTANTS or key.removeprefix("-").isdecimal())):
            raise
        return read_as(kind, _CONSTANTS[key] if key in _CONSTANTS else int(key), map)


def _read_record(kind: Any, value: Any, map: Map, whole: bool) -> Any:
    if not hasattr(kind, "_fields"):
        raise TypeError(f"{kind!r} is not plain data. docs/hooks.md lists the types that are.")
    given, values = checks.named(value, kind._fields, "key"), {}
    for name in kind._fields:
        if name in given:
            with at(name):
                values[name] = read_as(hints_of(kind)[name], given[name], map, whole)
        elif whole or name not in kind._field_defaults:
            raise ValueError(f"The key {name!r} is missing.")
    return kind(**values)


def check_options(module: Any) -> None:
    """For a frozen dataclass's `__post_init__`: check each field against its annotation."""
    kind: Any = type(module)
    for field in fields(module):
        try:
            value = read_as(hints_of(kind)[field.name], getattr(module, field.name), mat())
        except ValueError as error:
            cause = getattr(error, "cause", error)
            raise ValueError(f"{kind.__name__}, {field.name}: {cause}") from None
        object.__setattr__(module, field.name, value)


@cache
def hints_of(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def holds_many(kind: Any) -> bool:
    """Whether the type is a tuple, perhaps inside `Annotated` or `| None`."""
    return get_origin(kind) is tuple or any(map(holds_many, get_args(kind)))


def plain(value: Any) -> Any:
    """The same data as dicts and lists, for JSON."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value


def frozen(value: Any, depth: int = 8) -> Any:
    """Plain data of any shape, made immutable."""
    if isinstance(value, (str, int, NoneType)):
        return value
    if not depth:
        raise ValueError("This is nested too deeply.")
    if isinstance(value, Mapping):
        return MappingProxyType({str(key): frozen(item, depth - 1) for key, item in value.items()})
    if hasattr(value, "__index__"):
        return value.__index__()
    return tuple(frozen(item, depth - 1) for item in checks.sequence(value, ""))
