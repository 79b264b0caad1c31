"""The forms that make, change or remove a kind of unit or of terrain."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar

from bm_widget.authoring.draft import Draft
from bm_widget.authoring.kind_edits import replace_terrain_kind, replace_unit_kind
from bm_widget.core import checks
from bm_widget.core.colours import NAMED
from bm_widget.core.errors import RulesError
from bm_widget.core.faults import Faults
from bm_widget.core.ruleset import read_rules, standard_ruleset
from bm_widget.core.terrain import PRINTED
from bm_widget.core.terrain_rules import DEFAULT_TERRAIN
from bm_widget.core.units import CLASSES, DEFAULT_STATS, MAX_STAT, SIDES
from bm_widget.core.words import find_name, sentence, title
from bm_widget.modules import registry
from bm_widget.ui.assets import icon_paths
from bm_widget.ui.editor.form import Form, Values, field
from bm_widget.ui.editor.tools import tools_for
from bm_widget.ui.protocol.editor_scenes import Control, FormField
from bm_widget.ui.scene.terrain_art import TERRAIN_ICONS

FIRST_CARDS = 3
# By the end of a card's text.
_CARDS = {
    "": "Plain",
    ": charge": "Charge",
    ": double move": "Double move",
    ": charge + double move": "Charge with double move",
}


class KindForm(Form):
    """Its subject is the kind's name, or empty for a new kind."""

    part: ClassVar[str]  # Of the rules.
    noun: ClassVar[str]
    defaults: ClassVar[Mapping[str, Any]]

    def __init__(self, draft: Draft, subject: str) -> None:
        super().__init__(draft, subject)
        self.entries = self.ruleset.parts[self.part]
        if subject:
            self.subject = checks.one_of(subject, self.entries, f"kind of {self.noun}")
        self.entry = self.entries.get(self.subject, self.defaults)
        # House rules are changes to the standard rules, so those kinds keep their names.
        self.is_standard = self.subject in standard_ruleset().parts[self.part]

    def title(self) -> str:
        return title(self.subject) or f"A new kind of {self.noun}"

    def subject_in(self, draft: Draft) -> str:
        names = read_rules(draft.base.rules).parts[self.part]
        return next((name for name in names if name not in self.entries), self.subject)

    def _field(
        self, key: str, label: str, control: Control = "number", blank: str = ""
    ) -> FormField:
        return field(key, label, control, self.entry[key], blank)

    def _choice(self, key: str, label: str, choices: Mapping[str, str]) -> FormField:
        """A value that was set in code, such as an emoji for an icon, stays on offer."""
        value = self.entry[key]
        offered = choices if value in choices else {value: value, **choices}
        return field(key, label, "choice", value, choices=offered)

    def _name_field(self) -> list[FormField]:
        return [] if self.is_standard else [field("name", "Name", "text", self.subject)]

    def _name(self, values: Values, taken: Collection[str], faults: Faults) -> str:
        """After a fault it is a stand-in, so that the other fields can still be checked."""
        name: str = values.get("name", self.subject)
        existing = find_name(name, taken)
        if name and existing in (None, self.subject):
            return existing or name
        faults.append(f"name: {f'The name {existing!r} is taken.' if name else 'It needs one.'}")
        return self.subject or f"new {self.noun}"


class UnitForm(KindForm):
    part, noun = "units", "unit"
    defaults = {**DEFAULT_STATS, "side": SIDES[0], "combat": 3}  # noqa: RUF012
    note = (
        "A unit acts when a card that shows it is drawn. Either army can field any kind. "
        "A range above 1 makes it a missile unit."
    )

    def __init__(self, draft: Draft, subject: str, side: str = SIDES[0]) -> None:
        super().__init__(draft, subject)
        if not subject:
            self.entry = {**self.entry, "side": side}

    def groups(self) -> dict[str, list[FormField]]:
        leaders = {name: title(name) for name in self.entries if name != self.subject}
        return {
            "What it is": [
                *self._name_field(),
                self._choice("side", "Army", self.ruleset.sides),
                self._choice("class", "Class", _labelled(CLASSES)),
                self._choice("icon", "Icon", {"": "Its initials"} | _labelled(icon_paths())),
                self._field("singular", "Its name is singular", "flag"),
            ],
            "In battle": [
                self._field("combat", "Combat dice"),
                self._field("defence", "Defence dice", blank="As combat"),
                self._field("lives", "Lives"),
                self._field("range", "Range"),
                self._field("move", "Move"),
                self._field("rerolls", "Rerolls"),
                self._field("flying", "Flying", "flag"),
            ],
            "Cards of its own in the Battle deck": [
                *(
                    field(f"cards{effect}", label, "number", self._copies(effect), "0")
                    for effect, label in _CARDS.items()
                ),
                self._choice("acts_with", "Also acts on the cards of", {"": "None"} | leaders),
            ],
            "In an army": [
                self._field("points", "Points"),
                self._field("in_box", "In the standard army"),
            ],
        }

    def applied(self, values: Values, faults: Faults) -> Draft:
        name, copies = self._name(values, self.entries, faults), {}
        for effect in _CARDS:
            with faults.at(key := f"cards{effect}"):
                copies[effect] = checks.whole_number(values[key] or 0, "", 0, MAX_STAT)
        try:
            draft = self.draft.with_rules(units={name: {key: values[key] for key in self.defaults}})
        except RulesError as error:
            raise RulesError(self._at_field(fault, name) for fault in error.faults) from None
        name = self.subject_in(draft)
        if self.subject and name != self.subject:
            draft = replace_unit_kind(draft, self.subject, name)
        draft = draft.with_rules(deck={name + effect: n for effect, n in copies.items()})
        could_act = not self.subject or _has_card(self.draft, self.subject)
        if could_act and len(copies) == len(_CARDS) and not _has_card(draft, name):
            faults.append("cards: It needs a card, or another kind's cards, so that it can act.")
        return draft

    def removal(self) -> str:
        return (
            "Remove it, with its units and cards" if self.subject and not self.is_standard else ""
        )

    def removed(self) -> Draft:
        return replace_unit_kind(self.draft, self.subject, None)

    def _copies(self, effect: str) -> int | None:
        if not self.subject:
            return None if effect else FIRST_CARDS
        return self.ruleset.parts["deck"].get(self.ruleset.card(self.subject + effect).text)

    def _at_field(self, fault: str, name: str) -> str:
        """The rules place every fault at the kind, and name the stat in its text."""
        text = fault.removeprefix(f"units, {name[:60]}: ")
        if stat := re.match(
            rf"(Expected .*?) for the ({'|'.join(self.defaults)}) of .*(, but )", text
        ):
            return f"{stat[2]}: {stat[1]}{text[stat.start(3) :]}"
        if "cannot act with" in text:
            return f"acts_with: {text}"
        return f"name: {text}" if text.startswith(repr(name)) else text


class TerrainForm(KindForm):
    part, noun, defaults = "terrain", "terrain", DEFAULT_TERRAIN
    note = "Write a minus sign for fewer dice, as in -1. If no class may enter, it is impassable."
    _LISTS: ClassVar = {"admits": CLASSES, "laid_on": PRINTED}

    def __init__(self, draft: Draft, subject: str) -> None:
        super().__init__(draft, subject)
        if self.entry["icon"] == self.subject[:2].title():  # It was made, so it follows the name.
            self.entry = {**self.entry, "icon": ""}

    def groups(self) -> dict[str, list[FormField]]:
        colours = {"": "Chosen for you"} | {code: sentence(name) for name, code in NAMED.items()}
        icons = {"": "Its first letters"} | _labelled([*TERRAIN_ICONS, *icon_paths()])
        return {
            "What it is": [
                *self._name_field(),
                self._choice("colour", "Colour", colours),
                self._choice("icon", "Icon", icons),
                self._field("letter", "Letter in a typed map", "text", "Chosen for you"),
                self._field("about", "Description", "text", "Its effects are always listed"),
            ],
            "Who may enter": self._flags("admits"),
            "Extra dice, and other effects": [
                self._field("attack", "Attacking from it"),
                self._field("defence", "Defending in it"),
                self._field("enemy_attack", "Attacking into it"),
                self._field("stops", "Entering ends a move", "flag"),
                self._field("blocks_sight", "Blocks missiles", "flag"),
            ],
            "Where it can be laid": [
                *self._flags("laid_on"),
                self._field("in_box", "Tiles for players to lay"),
            ],
        }

    def applied(self, values: Values, faults: Faults) -> Draft:
        modules = [*registry.read_modules(registry.NAMES), *self.draft.modules]
        name = self._name(values, tools_for(self.ruleset, modules), faults)
        entry = {key: values[key] for key in self.defaults if key not in self._LISTS}
        for key, names in self._LISTS.items():
            entry[key] = [each for each in names if values[f"{key}, {each}"]]
        try:
            if self.subject and name != self.subject:
                return replace_terrain_kind(self.draft, self.subject, {name: entry})
            return self.draft.with_rules(terrain={name: entry})
        except RulesError as error:
            raise RulesError(self._at_field(fault, name) for fault in error.faults) from None

    def removal(self) -> str:
        return "Remove it, with its tiles" if self.subject and not self.is_standard else ""

    def removed(self) -> Draft:
        return replace_terrain_kind(self.draft, self.subject, {})

    def _flags(self, key: str) -> list[FormField]:
        return [
            field(f"{key}, {name}", sentence(name), "flag", name in self.entry[key])
            for name in self._LISTS[key]
        ]

    def _at_field(self, fault: str, name: str) -> str:
        """The rules place a fault at "terrain, thicket, attack", or for a name at the kind."""
        place = re.match(
            rf"terrain, (?:.*?, ({'|'.join(self.defaults)})|{re.escape(name[:60])}): ", fault
        )
        if not place:
            return fault
        key = f"{place[1]}, {self._LISTS[place[1]][0]}" if place[1] in self._LISTS else place[1]
        return f"{key or 'name'}: {fault[place.end() :]}"


def _labelled(names: Iterable[str]) -> dict[str, str]:
    return {name: sentence(name.replace("-", " ")) for name in names}


def _has_card(draft: Draft, kind: str) -> bool:
    ruleset = read_rules(draft.base.rules)
    return any(card.pictured and kind in card.commands for card in map(ruleset.card, ruleset.deck))
