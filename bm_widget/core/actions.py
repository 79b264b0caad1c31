"""Actions: what a player decides. An action is its own text, such as "move c7 c8"."""

from functools import lru_cache
from typing import Any, Self

from bm_widget.core.hexes import HEX_NAME
from bm_widget.core.words import fold


class Action(str):
    """A string that also knows its `verb`, the hexes it acts from and on, and what it names."""

    __slots__ = ("origin", "piece", "target", "verb")

    verb: str
    origin: str
    target: str
    piece: str

    def __new__(cls, verb: str, origin: str = "", target: str = "", piece: str = "") -> Self:
        action = super().__new__(cls, " ".join(filter(None, (verb, piece, origin, target))))
        action.verb, action.origin, action.target, action.piece = verb, origin, target, piece
        return action

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.verb, self.origin, self.target, self.piece
        return type(self), parts, getattr(self, "__dict__", None)


class Hint(Action):
    """An action that comes with its `reason`."""

    reason: str = ""

    def __repr__(self) -> str:
        return f"{self}: {self.reason}"


def hint_of(action: Action, reason: str) -> Hint:
    hint = Hint(action.verb, action.origin, action.target, action.piece)
    hint.reason = reason
    return hint


# The same few thousand actions are offered over and over, so the rules make them through a cache.
action = lru_cache(maxsize=1 << 16)(Action)

END_TURN = Action("end turn")
END_MOVES = Action("end moves")
PASS = Action("pass")


def read_action(text: str) -> Action:
    """The action that `text` spells, legal or not."""
    words = fold(text).split()
    hexes: list[str] = []
    while words and len(hexes) < 2 and HEX_NAME.fullmatch(words[-1]):
        hexes.insert(0, words.pop())
    origin, target = ["", "", *hexes][-2:]
    length = 2 if words[:1] == ["end"] else 1
    return Action(" ".join(words[:length]), origin, target, " ".join(words[length:]))
