"""Battle cards and their text: "goblins + orcs", "lord knights: charge", "chaos army".

A card that shows kinds of the other side says whose it is: "goblins + orcs for imperial".
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bm_widget.core import checks
from bm_widget.core.units import SIDES, Piece, UnitKind
from bm_widget.core.words import find_name

EFFECTS = ("charge", "double move")
_ARMIES = {f"{side} army": side for side in SIDES}
_FOR_SIDE = r"(?i)[\s_-]for[\s_-]+(imperial|chaos)\s*$"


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

    def applies_to(self, unit: Piece | UnitKind) -> bool:
        """Whether it commands that unit or kind. A card commands only its own side's."""
        name = unit.name if isinstance(unit, UnitKind) else unit.kind
        return unit.side == self.side and name in self.commands

    def text_for(self, side: str) -> str:
        """The text of that side's copy of this card."""
        _, colon, effects = self.text.partition(":")
        return f"{' + '.join(self.pictured)} for {side}{colon}{effects}"


def read_card(
    value: object, kinds: Mapping[str, UnitKind], borrowed: Iterable[UnitKind] = ()
) -> Card:
    """A whole-army card also commands the `borrowed` kinds that its side fields."""
    names, colon, rest = checks.text(value, "a card").partition(":")
    effect = checks.one_of(rest.strip(), EFFECTS, "card effect") if colon else None
    suffix = f": {effect}" if effect else ""
    steps = 2 if effect == "double move" else 1

    if army := find_name(names, _ARMIES):
        side = _ARMIES[army]
        troops = (kind for kind in (*kinds.values(), *borrowed) if kind.traits.obeys_army_card)
        commands = frozenset(kind.name for kind in troops if kind.side == side)
        return Card(army + suffix, side, (), commands, effect, steps)

    named = None if find_name(names.rpartition("+")[2], kinds) else re.search(_FOR_SIDE, names)
    names = names[: named.start()] if named else names
    choices = [*kinds] if "+" in names or named else [*kinds, *_ARMIES]
    spelt = (checks.one_of(name.strip(), choices, "kind of unit") for name in names.split("+"))
    pictured = tuple(dict.fromkeys(spelt))
    side = named[1].lower() if named else kinds[pictured[0]].side
    if any(kinds[name].side != side for name in pictured):
        if not named:
            raise ValueError(
                f"The card {value!r} shows units of both sides. A card belongs to one: "
                f"write 'for {side}' after its kinds."
            )
        suffix = f" for {side}{suffix}"
    followers = (kind for kind in kinds.values() if kind.acts_with in pictured)
    commands = frozenset((*pictured, *(kind.name for kind in followers)))
    return Card(" + ".join(pictured) + suffix, side, pictured, commands, effect, steps)
