"""The names that people see for the two sides. Code and files always use the keys in `SIDES`."""

import re
from collections.abc import Mapping

from bm_widget.core import checks
from bm_widget.core.units import SIDES

MAX_NAME = 24
_PLURAL = re.compile(r"([^iosu']s|men|folk|people|undead|skaven)$")
_IRREGULAR = {"be": ("are", "is"), "have": ("have", "has")}


class SideName(str):
    """A side's name, with the words that must agree with it."""

    __slots__ = ()

    @property
    def plural(self) -> bool:
        """By its last word, or that before "of": "Wood Elves" and "Knights of the Lake" are."""
        return bool(_PLURAL.search(self.lower().partition(" of ")[0]))

    def agree(self, plural: str, singular: str) -> str:
        return plural if self.plural else singular

    def does(self, verb: str) -> str:
        """The name with a verb: "Chaos wins" or "Wood Elves win"."""
        return f"{self} {self.agree(*_IRREGULAR.get(verb, (verb, verb + 's')))}"

    @property
    def its(self) -> str:
        return self.agree("their", "its")

    @property
    def possessive(self) -> str:
        return f"{self}'" if self.plural and self.endswith("s") else f"{self}'s"

    @property
    def army(self) -> str:
        """To follow "the": "Chaos army", or "Empire army" for The Empire."""
        return re.sub(r"(?i)^the ", "", f"{self} army")


class SideNames(dict[str, SideName]):
    """The name of each side, by its key."""

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__({side: SideName(names[side]) for side in SIDES})

    def card(self, text: str) -> str:
        """A card's text as people see it, in which "imperial army" may be "Wood Elves army"."""
        shown, colon, effects = text.partition(":")
        for side, name in self.items():
            if name != BOXED_NAMES[side]:
                if shown == f"{side} army":
                    return name.army + colon + effects
                if shown.endswith(f" for {side}"):
                    return shown.removesuffix(side) + name + colon + effects
        return text


BOXED_NAMES = SideNames({side: side.title() for side in SIDES})


def read_side_name(value: object) -> str:
    name = " ".join(checks.text(value, "the name").split())
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"A side's name has 1 to {MAX_NAME} characters, not {len(name):,}.")
    visible = re.sub(
        "[\u200c\u200d]", "", name
    ).strip()  # Emoji and some scripts need these joiners.
    if not (visible and visible.isprintable()):
        raise ValueError(f"The name {name!r} holds a character that cannot be shown.")
    return name
