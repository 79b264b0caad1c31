"""Reading TOML that was typed by hand, and writing TOML that is easy to read."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from bm_widget.core.errors import FileFormatError
from bm_widget.storage.encoding import decode

MAX_BYTES = 1_000_000
MAX_DEPTH = 16

_TOKENS = re.compile(
    r"""(?P<kept>"{3}(?:[^\\]|\\.)*?"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\#[^\n]*)
    |(?P<unclosed>["'].*)
    |(?P<flag>\b(?:true|false)\b(?![\w-]|[ \t]*[=.]))
    |(?P<space>[^\S\n\t ]|[\u200b\ufeff])
    |(?P<mark>[\[\]{}.=,\n])""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def parse(content: str | bytes, source: str) -> dict[str, Any]:
    if not isinstance(content, str | bytes):
        raise TypeError(f"Expected TOML text, but got {content!r}. For a file, use load().")
    if len(content) > MAX_BYTES:
        raise FileFormatError(f"{source} is over the limit of {MAX_BYTES // 10**6} MB.")
    try:
        text = content if isinstance(content, str) else decode(content)
    except UnicodeError as error:
        raise FileFormatError(f"{source} {error}") from None
    text = re.sub("\r\n?", "\n", text).removesuffix("\x1a")
    try:
        data = tomllib.loads(_normalised(text))
    except ValueError as error:
        raise FileFormatError(f"{source} is not TOML: {error}.{_advice(text, error)}") from None
    if not data:
        raise FileFormatError(f"{source} is empty.")
    return data


def _normalised(text: str) -> str:
    """Outside strings, make odd spaces plain and "True" lower case. Refuse deep nesting."""
    depth = dots = 0

    def normalise(token: re.Match[str]) -> str:
        nonlocal depth, dots
        if mark := token["mark"]:
            depth += (mark in "[{") - (mark in "]}")
            dots = dots + 1 if mark == "." else 0
            if max(depth, dots) > MAX_DEPTH:
                line = text.count("\n", 0, token.start()) + 1
                raise ValueError(f"It nests more than {MAX_DEPTH} deep (at line {line})")
        return " " if token["space"] else token[0].lower() if token["flag"] else token[0]

    return _TOKENS.sub(normalise, text)


def _advice(text: str, error: ValueError) -> str:
    if text.lstrip().startswith("{"):
        return " It looks like JSON. A saved game opens with bm.load(path)."
    found = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1].strip() if found else ""
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        advice = " Use straight quotes."
    elif re.fullmatch(r"[^=]+=\s*[^\W\d][\w ]*|\w+ \w[\w ]*=.*", line):
        advice = " Text, and a name with a space in it, need quotes."
    else:
        advice = ""
    return f" The line is: {line[:80]!r}.{advice}" if line else ""


def write(data: Mapping[str, Any], sections: Mapping[str, int]) -> str:
    """A line for each entry. `sections` says how many levels of a key become [headings]."""
    import tomlkit  # Only writing needs it.

    def inline(value: Any) -> Any:
        if isinstance(value, Mapping):
            table = tomlkit.inline_table()
            table.update({key: inline(item) for key, item in value.items()})
            return table
        if isinstance(value, list | tuple):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array.multiline(len(array.as_string()) > 90 and not isinstance(value[0], str))
        if value is None:
            raise ValueError("TOML has no way to write None. Leave it out.")
        return value

    def section(value: Any, levels: int) -> Any:
        if levels and isinstance(value, list):
            return [section(item, levels) for item in value]
        if levels and isinstance(value, Mapping):
            return {key: section(item, levels - 1) for key, item in value.items()}
        if isinstance(value, str) and "\n" in value and "\r" not in value:
            return tomlkit.parse(f'a = """\n{_escaped(value)}"""')["a"]
        return inline(value)

    return tomlkit.dumps({key: section(value, sections.get(key, 0)) for key, value in data.items()})


def _escaped(text: str) -> str:
    return re.sub(r'["\\\x00-\x09\x0b-\x1f\x7f]', lambda m: f"\\u{ord(m[0]):04x}", text).replace(
        "\\u0022", '\\"'
    )
