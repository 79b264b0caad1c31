"""Battle cards and their text: "goblins + orcs", "lord knights: charge", "chaos army"."""

from collections.abc import Mapping
from typing import NamedTuple

from bm_widget.core import checks
from bm_widget.core.units import SIDES, UnitKind
from bm_widget.core.words import find_name

EFFECTS = ("charge", "double move")
_ARMIES = {f"{side} army": side for side in SIDES}


class Card(NamedTuple):
    text: str
    side: str
    pictured: tuple[str, ...]  # Empty on a whole-army card.
    commands: frozenset[str]
    effect: str | None
    move_distance: int

    @property
    def identity(self) -> tuple[str, frozenset[str], str | None]:
        """Equal for "orcs + goblins" and "goblins + orcs"."""
        return self.side, frozenset(self.pictured), self.effect


def read_card(value: object, kinds: Mapping[str, UnitKind]) -> Card:
    names, colon, rest = checks.text(value, "a card").partition(":")
    effect = checks.one_of(rest.strip(), EFFECTS, "card effect") if colon else None
    suffix = f": {effect}" if effect else ""
    steps = 2 if effect == "double move" else 1

    if army := find_name(names, _ARMIES):
        side = _ARMIES[army]
        troops = (kind for kind in kinds.values() if kind.traits.obeys_army_card)
        commands = frozenset(kind.name for kind in troops if kind.side == side)
        return Card(army + suffix, side, (), commands, effect, steps)

    choices = [*kinds] if "+" in names else [*kinds, *_ARMIES]
    spelt = (checks.one_of(name.strip(), choices, "kind of unit") for name in names.split("+"))
    pictured = tuple(dict.fromkeys(spelt))
    side = kinds[pictured[0]].side
    if any(kinds[name].side != side for name in pictured):
        raise ValueError(f"The card {value!r} shows units of both sides. A card belongs to one.")
    followers = (kind for kind in kinds.values() if kind.acts_with in pictured)
    commands = frozenset((*pictured, *(kind.name for kind in followers)))
    return Card(" + ".join(pictured) + suffix, side, pictured, commands, effect, steps)
