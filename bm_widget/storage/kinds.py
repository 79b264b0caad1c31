"""The kinds of file that we write, and recognising each from its content."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from bm_widget.core.hexes import HEX_NAME
from bm_widget.core.rule_changes import PARTS as RULES_PARTS
from bm_widget.core.scenario import SCENARIO_PARTS
from bm_widget.core.words import find_name
from bm_widget.storage import toml_text
from bm_widget.storage.encoding import decode


class Kind(StrEnum):
    GAME = "game"
    CAMPAIGN = "campaign"
    DRAFT = "draft"
    LAB = "lab"
    SCENARIO = "scenario"
    RULES = "rules"
    PUZZLE = "puzzle"
    TUTORIAL = "tutorial"
    REPLAY = "replay"
    PRINT = "print"
    PAGE = "page"
    LATEX = "latex"
    ROLLS = "rolls"

    @property
    def format_name(self) -> str:
        """The value of the `format` key in a JSON or TOML file of this kind."""
        return f"bm-widget {self}"

    @property
    def described(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Kind.GAME: "a single battle",
    Kind.CAMPAIGN: "the whole campaign",
    Kind.DRAFT: "an editor's draft",
    Kind.LAB: "a dice lab's tally",
    Kind.SCENARIO: "a scenario",
    Kind.RULES: "house rules",
    Kind.PUZZLE: "a puzzle",
    Kind.TUTORIAL: "a tutorial",
    Kind.REPLAY: "a battle's replay",
    Kind.PRINT: "a game to print",
    Kind.PAGE: "a page of working in HTML",
    Kind.LATEX: "a page of working in LaTeX",
    Kind.ROLLS: "a class's rolls",
}

# The keys that a puzzle's file has besides a scenario's.
PUZZLE_PARTS = ("title", "brief", "explanation", "goal", "turns", "so_far")

# How every release has begun these files, so that a user's own HTML or LaTeX is not taken for ours.
_BEGINNINGS = {
    Kind.REPLAY: r'<!doctype html>.*?<body class="bm-replay-page">',
    Kind.PRINT: r'<!doctype html>.*?<body class="bm-print-page">',
    Kind.PAGE: r'<!doctype html>\s*<html lang="en"><meta charset="utf-8"><title>[^<]*</title><body',
    Kind.LATEX: r"\\documentclass\[a4paper\]\{article\}\s*\\setlength\{\\parindent\}\{0pt\}\\setl",
    Kind.ROLLS: r'"pupil","outcome"',
}
_FORMAT_FIRST = re.compile(r'\{?\s*"?format"?\s*[:=]\s*"([^"]*)"')


def kind_of(content: bytes) -> Kind | None:
    """None if it is not ours. A damaged file still has a kind if its first line is whole."""
    try:
        text = decode(content, allow_misread=True).strip()
        if first := _FORMAT_FIRST.match(text):
            return _named(first[1])
        for kind, beginning in _BEGINNINGS.items():
            if re.match(beginning, text, re.DOTALL):
                return kind
        if text.startswith("{"):
            import json  # Imported here, so that a plain game starts without it.

            return _named(json.loads(text).get("format"))
        return _kind_of_toml(toml_text.parse(text, "The file"))
    except (ValueError, RecursionError):
        return None


def _named(format: object) -> Kind | None:
    kinds = {kind.format_name: kind for kind in Kind}
    return kinds.get(find_name(str(format), kinds) or "")


def _kind_of_toml(data: Mapping[str, Any]) -> Kind | None:
    """A file typed by hand may leave out its format, and is then recognised by its keys."""
    if key := find_name("format", data):
        return _named(data[key])
    keys = [key for key in data if not find_name(key, ["version"])]
    tables = (data.get(find_name(part, data) or "") for part in ("units", "terrain"))
    names_hexes = any(HEX_NAME.fullmatch(k.lower()) for t in tables if type(t) is dict for k in t)
    if keys and all(find_name(key, RULES_PARTS) for key in keys) and not names_hexes:
        return Kind.RULES
    if keys and all(find_name(key, SCENARIO_PARTS) for key in keys):
        return Kind.SCENARIO
    if names_hexes and any(find_name(key, PUZZLE_PARTS) for key in keys):
        return Kind.PUZZLE
    return None
