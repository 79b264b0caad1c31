"""The forms for a scenario's details, its map and its armies."""

from collections import Counter
from dataclasses import replace

from bm_widget.authoring.draft import Draft
from bm_widget.authoring.forces import reserve_counts, with_army, with_reserves
from bm_widget.core import checks
from bm_widget.core.errors import RulesError
from bm_widget.core.faults import Faults
from bm_widget.core.hexes import hex_name
from bm_widget.core.maps import MAX_SIDE, SYMBOLS, Map, mat, rows_of
from bm_widget.core.scenario import Unit
from bm_widget.core.side_names import BOXED_NAMES
from bm_widget.core.units import MAX_STAT, SIDES
from bm_widget.core.words import title
from bm_widget.ui.editor.form import Form, Values, field
from bm_widget.ui.protocol.editor_scenes import FormField

_DEPLOYMENTS = {
    "": "As armies, zones or reserves need",
    "alternating": "Take turns",
    "hidden": "Take turns, face down",
    "entering": "Each unit enters on its card",
}
_STARTS = {
    "keep": "This map, with all that fits",
    "open": "Empty open ground",
    "standard": "The standard map, empty and at its own size",
}
_COLUMNS = {
    "army": "To deploy",
    "elites": "Elite, of those",
    "reserves": "In reserve",
    "elite reserves": "Elite reserves",
}


class DetailsForm(Form):
    note = (
        "If there is a deployment, a side with no units and no army brings its standard army, "
        "or buys one if it has points to spend."
    )

    def title(self) -> str:
        return "The scenario"

    def groups(self) -> dict[str, list[FormField]]:
        base, names = self.draft.base, self.ruleset.sides
        layers = {"": "Nobody", **names}
        return {
            "The battle": [
                field("name", "Name", "text", base.name),
                field("turn_limit", "Turn limit", "number", base.turn_limit, "None"),
                field("briefing", "Briefing", "lines", base.briefing),
            ],
            "The armies' names": [
                field(f"sides, {side}", boxed, "text", names[side], boxed)
                for side, boxed in BOXED_NAMES.items()
            ],
            "Setting up": [
                field("deployment", "Deployment", "choice", base.deployment, choices=_DEPLOYMENTS),
                field("max_points", "Points to spend", "number", base.max_points, "None"),
                field("lays_terrain", "Lays terrain", "choice", base.lays_terrain, choices=layers),
            ],
        }

    def applied(self, values: Values, faults: Faults) -> Draft:
        parts = {**values, **{key: values[key] or None for key in ("deployment", "lays_terrain")}}
        sides = {side: parts.pop(f"sides, {side}") or BOXED_NAMES[side] for side in SIDES}
        draft = self.draft
        try:
            draft = draft.with_rules(sides=sides)
        except RulesError as error:
            faults.extend(error.faults)
        return draft.with_parts(**parts)


class MapForm(Form):
    note = (
        f"A map has up to {MAX_SIDE} columns and {MAX_SIDE} rows. It grows and shrinks at the "
        "east and south edges. Undo brings back whatever this removes."
    )

    def title(self) -> str:
        return "The map"

    def groups(self) -> dict[str, list[FormField]]:
        rows = rows_of(self.draft.base.map)
        is_ragged = any(len(row) > len(rows[0]) for row in rows)
        return {
            "Size": [
                field("columns", "Columns", "number", len(rows[0])),
                field("rows", "Rows", "number", len(rows)),
                field("longer", "Even rows have one hex more", "flag", is_ragged),
            ],
            "Contents": [field("start", "Start from", "choice", "keep", choices=_STARTS)],
        }

    def applied(self, values: Values, faults: Faults) -> Draft:
        for key in ("columns", "rows"):
            with faults.at(key):
                checks.whole_number(values[key] or 0, "", 1, MAX_SIDE)
        if faults:
            return self.draft
        draft, start = self.draft, checks.one_of(values["start"], _STARTS, "start")
        if start == "standard":
            return draft.cleared().with_map(mat())
        old = {hex: draft.base.map[hex] for hex in draft.base.map if start == "keep"}
        lines = []
        for row in range(1, values["rows"] + 1):
            length = values["columns"] + (values["longer"] and row % 2 == 0)
            hexes = (hex_name(column, row) for column in range(length))
            lines.append("".join(SYMBOLS[old.get(hex, "open")] for hex in hexes))
        return (draft if start == "keep" else draft.cleared()).with_map(Map("\n".join(lines)))


class ArmyForm(Form):
    """A row for each kind, with the numbers of a side's units that start off the map."""

    note = (
        "These are in addition to the units on the map. An army is deployed in its zone, or along "
        "an edge if there are no zones. With reserves, both enter as their cards are drawn, unless "
        "a module brings the reserves on."
    )
    is_table = True

    def __init__(self, draft: Draft, subject: str) -> None:
        super().__init__(draft, checks.one_of(subject, SIDES, "side"))
        kinds = (kind.for_side(self.subject) for kind in self.ruleset.kinds.values())
        # By the name of each kind, its own side's first: a unit of it, as a scenario writes one.
        self.kinds = {
            kind.name: Unit(kind.name, side=kind.side if kind.borrowed else None)
            for kind in sorted(kinds, key=lambda kind: kind.borrowed)
        }
        self.reserves = reserve_counts(draft)

    def title(self) -> str:
        return f"{self.ruleset.sides[self.subject]}: army and reserves"

    def groups(self) -> dict[str, list[FormField]]:
        return {
            self._heading(kind): [
                field(f"{column}, {kind}", label, "number", count or None, "0")
                for (column, label), count in zip(_COLUMNS.items(), self._counts(kind), strict=True)
            ]
            for kind in self.kinds
        }

    def applied(self, values: Values, faults: Faults) -> Draft:
        counts = {column: Counter[str]() for column in _COLUMNS}
        for kind in self.kinds:
            for whole, part in [("army", "elites"), ("reserves", "elite reserves")]:
                most = MAX_STAT
                for column in (whole, part):
                    with faults.at(key := f"{column}, {kind}"):
                        most = checks.whole_number(values[key] or 0, f"the {kind}", 0, most)
                        counts[column][kind] = most
        if faults:
            return self.draft
        reserves = {}
        for kind, unit in self.kinds.items():
            reserves[unit] = counts["reserves"][kind] - counts["elite reserves"][kind]
            reserves[replace(unit, elite=True)] = counts["elite reserves"][kind]
        draft = with_army(self.draft, self.subject, +counts["army"], +counts["elites"])
        return with_reserves(draft, reserves)

    def _heading(self, kind: str) -> str:
        owner = self.ruleset.kinds[kind].side
        return title(kind) + ("" if owner == self.subject else f" ({self.ruleset.sides[owner]})")

    def _counts(self, kind: str) -> tuple[int, int, int, int]:
        unit = self.kinds[kind]
        army = [army for army in self.draft.base.armies if army.side == self.subject]
        elite_reserves = self.reserves[replace(unit, elite=True)]
        return (
            sum(each.units.get(unit.kind, 0) for each in army),
            sum(each.elites.get(unit.kind, 0) for each in army),
            self.reserves[unit] + elite_reserves,
            elite_reserves,
        )
