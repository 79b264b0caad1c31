"""Values as Python source, laid out as a formatter would."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from math import inf
from typing import Any, NamedTuple

from bm_widget.modules.registry import changed_options
from bm_widget.rules.hooks import Module

WIDTH = 92


class Call(NamedTuple):
    function: str
    arguments: tuple[Any, ...] = ()
    keywords: Mapping[str, Any] = {}


class Name(NamedTuple):
    text: str


def source(value: Any, depth: int = 0, lead: float = 0) -> str:
    """On one line if that fits after `lead` characters, and otherwise with a line for each item."""
    if isinstance(value, Module):
        value = _construction(value)
    if isinstance(value, Name):
        return value.text
    if isinstance(value, Call):
        opener, closer = f"{value.function}(", ")"
        items = [("", each) for each in value.arguments]
        items += [(f"{key}=", each) for key, each in value.keywords.items()]
    elif isinstance(value, Mapping):
        opener, closer, items = "{", "}", [(f"{source(k)}: ", v) for k, v in value.items()]
    elif isinstance(value, list | tuple):
        opener, closer, items = "[", "]", [("", each) for each in value]
    else:
        return _quoted(value) if isinstance(value, str) else repr(value)

    line = opener + ", ".join(key + source(item, lead=-inf) for key, item in items) + closer
    if "\n" not in line and 4 * depth + lead + len(line) <= WIDTH:
        return line
    indent = "    " * depth
    rows = (f"{indent}    {key}{source(item, depth + 1, len(key) + 1)},\n" for key, item in items)
    return f"{opener}\n{''.join(rows)}{indent}{closer}"


def _construction(module: Any) -> Call:
    name = type(module).__name__
    if (options := changed_options(module)) is not None:
        return Call(f"bm.{name}", (), options)
    given = fields(module) if is_dataclass(module) else ()
    return Call(
        name, (), {field.name: getattr(module, field.name) for field in given if field.init}
    )


def _quoted(text: str) -> str:
    written = repr(str(text))
    return written if '"' in text or written[0] == '"' else f'"{written[1:-1]}"'
