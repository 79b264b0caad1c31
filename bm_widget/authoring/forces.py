"""Changing the units of a draft that start off the map: its armies and its reserves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from bm_widget.authoring.draft import Draft
from bm_widget.authoring.edits import move_units_in_opening
from bm_widget.core.armies import parts_of
from bm_widget.core.ruleset import read_rules
from bm_widget.core.scenario import Unit
from bm_widget.core.typed import reserve_name
from bm_widget.core.words import find_name


def with_army(
    draft: Draft, side: str, units: Mapping[str, int], elites: Mapping[str, int]
) -> Draft:
    """With no `units`, the side has no army."""
    armies = {army.side: parts_of(army) for army in draft.base.armies}
    armies[side] = {**armies.get(side, {}), "side": side, "units": units, "elites": elites}
    return draft.with_parts(armies=[army for army in armies.values() if army["units"]])


def reserve_counts(draft: Draft) -> Counter[Unit]:
    """The number of reserves like each unit, whatever their wounds."""
    return Counter(_likeness(unit, draft) for unit in draft.base.reserves)


def with_reserves(draft: Draft, wanted: Mapping[Unit, int]) -> Draft:
    """Set some of the `reserve_counts`. The reserves that stay keep their order and wounds."""
    room = Counter({**reserve_counts(draft), **wanted})
    kept: list[Unit | None] = []
    for unit in draft.base.reserves:
        like = _likeness(unit, draft)
        room[like] -= 1
        kept.append(unit if room[like] >= 0 else None)
    return with_reserves_replaced(draft, [*kept, *room.elements()])


def with_reserves_replaced(draft: Draft, units: Sequence[Unit | None]) -> Draft:
    """None removes the reserve in that place. Modules know reserves by number, so those change."""
    numbers = count(1)
    names = {
        reserve_name(old): reserve_name(next(numbers)) if unit else None
        for old, unit in enumerate(units, 1)
    }
    opening = move_units_in_opening(draft.opening, draft.modules, names)
    return draft.with_parts(reserves=[*filter(None, units)])._replace(opening=opening)


def _likeness(unit: Unit, draft: Draft) -> Unit:
    kinds = read_rules(draft.base.rules).kinds
    name = find_name(unit.kind, kinds)
    is_own_side = name is not None and kinds[name].side == unit.side
    return replace(unit, wounds=0, side=None if is_own_side else unit.side)
