"""What the browser is sent of a draft: its palette, and its pieces, totals and faults."""

import re
from collections.abc import Collection, Mapping

from bm_widget.authoring.draft import Draft
from bm_widget.core.hexes import HEX_NAME
from bm_widget.core.ruleset import Ruleset, read_rules
from bm_widget.core.scenario import Unit
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted, sentence
from bm_widget.modules import registry
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.session.seats import SEAT_NAMES
from bm_widget.ui.editor.tools import Tool, palette_of
from bm_widget.ui.protocol.editor_scenes import DraftFault, DraftScene, DraftUnit, Palette
from bm_widget.ui.protocol.scenes import Sheet
from bm_widget.ui.scene.draft import draft_pieces, draft_sheet, known_kind
from bm_widget.ui.scene.shapes import group, shape, sprite

MAX_FAULTS_LISTED = 50
_SAMPLE = "M-25,0H25"
_TOOL_SPRITES = {
    "ground open": group(),
    "ground road": group(*(shape("path", style, d=_SAMPLE) for style in ("road-verge", "road"))),
    "ground river": group(*(shape("path", style, d=_SAMPLE) for style in ("river", "river-deep"))),
    **{
        f"tool zone {side}": group(
            sprite(f"zone {side}"), group(sprite(f"face down {side}"), transform="scale(0.7)")
        )
        for side in SIDES
    },
}


def palette_key(draft: Draft) -> object:
    """Drafts with equal keys have the same palette."""
    ruleset = read_rules(draft.base.rules)
    kinds = {unit.kind for unit in draft.units.values()}
    unknown = {kind for kind in kinds if not known_kind(Unit(kind), ruleset)}
    return draft.base.map, draft.base.rules, draft.modules, unknown


def palette_scene(
    draft: Draft, tools: dict[str, Tool], modules: Collection[Module], factories: Factories
) -> Palette:
    ruleset = read_rules(draft.base.rules)
    sheet = draft_sheet(draft, ruleset.fielding_all(), modules, factories)
    sheet["sprites"] |= _TOOL_SPRITES
    return {"sheet": sheet, "groups": palette_of(tools, ruleset), "players": [*SEAT_NAMES]}


def draft_scene(
    draft: Draft,
    sheet: Sheet,
    faults: list[str],
    modules: Mapping[str, Module],
    *,
    revision: int,
    can_undo: bool,
    can_redo: bool,
) -> DraftScene:
    ruleset, on = read_rules(draft.base.rules), [module.name for module in draft.modules]
    listed = [_fault_scene(fault, ruleset) for fault in faults[:MAX_FAULTS_LISTED]]
    if more := faults[MAX_FAULTS_LISTED:]:
        listed.append({"hexes": [], "text": f"And {len(more):,} more."})
    return {
        "revision": revision,
        "name": draft.base.name or "A battle",
        "pieces": draft_pieces(draft, ruleset, sheet),
        "zones": {side: [*zone] for side, zone in draft.base.zones.items()},
        "units": {hex: _unit_scene(unit, ruleset) for hex, unit in draft.units.items()},
        "totals": {side: _total(draft, side, ruleset) for side in SIDES},
        "faults": listed,
        "modules": [
            {"key": key, "name": registry.TITLES.get(key, sentence(key)), "on": key in on}
            for key in modules
        ],
        "canUndo": can_undo,
        "canRedo": can_redo,
    }


def _unit_scene(unit: Unit, ruleset: Ruleset) -> DraftUnit:
    kind = known_kind(unit, ruleset)
    return {"wounds": unit.wounds, "maxWounds": kind.lives - 1 if kind else 99, "elite": unit.elite}


def _total(draft: Draft, side: str, ruleset: Ruleset) -> str:
    """Of the side's units on the map, in reserve and in its army."""
    units = [*draft.units.values(), *draft.base.reserves]
    for army in draft.base.armies:
        for name, count in army.units.items():
            units += [Unit(name, side=army.side)] * count
    kinds = (known_kind(unit, ruleset) for unit in units)
    points = [kind.points for kind in kinds if kind and kind.side == side]
    if not points and draft.base.deployment:
        budget = draft.base.max_points
        return f"{counted(budget, 'point')} to spend" if budget else "standard army"
    return f"{counted(len(points), 'unit')}, {counted(sum(points), 'point')}"


def _fault_scene(fault: str, ruleset: Ruleset) -> DraftFault:
    """Its place is shown as its hexes if it has any, or else as the part of the scenario."""
    place, _, text = fault.partition(": ")
    hexes = [found[0] for found in re.finditer(rf"\b{HEX_NAME.pattern}\b", place)]
    if not hexes:
        hexes = [found[0][1:-1] for found in re.finditer(rf"'{HEX_NAME.pattern}'", text)]
    labels = {**ruleset.sides, "max_points": "points to spend"}
    part = ", ".join(labels.get(word, word.replace("_", " ")) for word in place.split(", "))
    return {"hexes": hexes, "text": f"{' and '.join(hexes) or sentence(part)}: {text}"}
