"""Actions: what a player decides. An action is its own text, such as "move c7 c8"."""

from functools import lru_cache
from typing import Any, Self

from bm_widget.model.hexes import HEX_NAME
from bm_widget.model.words import fold


class Action(str):
    """A string that also knows its `verb`, the hex it acts from and the hex it acts on."""

    verb: str
    origin: str
    target: str

    def __new__(cls, verb: str, origin: str = "", target: str = "") -> Self:
        action = super().__new__(cls, " ".join(filter(None, (verb, origin, target))))
        action.verb, action.origin, action.target = verb, origin, target
        return action

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.verb, self.origin, self.target


class Hint(Action):
    """An action that comes with its `reason`."""

    reason: str = ""

    def __repr__(self) -> str:
        return f"{self}: {self.reason}"


# The same few thousand actions are offered over and over, so they are made once.
action = lru_cache(maxsize=1 << 16)(Action)

END_TURN = Action("end turn")
PASS = Action("pass")


def read_action(text: str) -> Action:
    """The action that `text` spells, legal or not."""
    words = fold(text).split()
    hexes: list[str] = []
    while words and len(hexes) < 2 and HEX_NAME.fullmatch(words[-1]):
        hexes.insert(0, words.pop())
    origin, target = ["", "", *hexes][-2:]
    return Action(" ".join(words), origin, target)
