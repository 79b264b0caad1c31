"""Renaming or removing a draft's own kind of unit or terrain, wherever the draft names it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from bm_widget.authoring.draft import Draft
from bm_widget.authoring.edits import move_units_in_opening
from bm_widget.authoring.forces import with_army, with_reserves_replaced
from bm_widget.core.ruleset import Ruleset, read_rules, read_whole_ruleset, rules_of
from bm_widget.core.scenario import Unit
from bm_widget.core.units import MAX_STAT
from bm_widget.core.words import squash


def replace_unit_kind(draft: Draft, old: str, new: str | None) -> Draft:
    """The kind `old` leaves the rules. Its units and cards become `new`'s, or with None go too."""
    ruleset, base = read_rules(draft.base.rules), draft.base

    def renamed(kind: str) -> str | None:
        return new if squash(kind) == squash(old) else kind

    def successor(unit: Unit) -> Unit | None:
        return replace(unit, kind=kind) if (kind := renamed(unit.kind)) else None

    def recounted(counts: Mapping[str, int]) -> dict[str, int]:
        return {kind: number for name, number in counts.items() if (kind := renamed(name))}

    for army in base.armies:
        draft = with_army(draft, army.side, recounted(army.units), recounted(army.elites))
    draft = with_reserves_replaced(draft, [*map(successor, base.reserves)])
    units = {hex: kept for hex, unit in draft.units.items() if (kept := successor(unit))}
    moves = {old: new, Unit(old).kind: new} | dict.fromkeys(draft.units.keys() - units.keys())
    opening = move_units_in_opening(draft.opening, draft.modules, moves)

    kinds = {
        name: {**stats, "acts_with": renamed(stats["acts_with"]) or ""}
        for name, stats in ruleset.parts["units"].items()
        if name != old
    }
    deck = Counter(_renamed_cards(ruleset.deck, old, new, ruleset))
    copies = {card: min(number, MAX_STAT) for card, number in deck.items()}
    return draft._replace(units=units, opening=opening).with_parts(
        rules=rules_of(read_whole_ruleset({**ruleset.parts, "units": kinds, "deck": copies})),
        cards=_renamed_cards(base.cards, old, new, ruleset),
        played=_renamed_cards(base.played, old, new, ruleset),
    )


def _renamed_cards(texts: Iterable[str], old: str, new: str | None, ruleset: Ruleset) -> list[str]:
    """A card that showed only a removed kind goes. One that showed others too stays theirs."""
    spellings = {ruleset.card(text).identity: text for text in ruleset.parts["deck"]}
    cards = []
    for text in texts:
        try:
            card = ruleset.card(text)
        except ValueError:  # A scripted card that the rules lack is listed as a fault.
            card = None
        if not card or old not in card.pictured:
            cards.append(text)
        elif shown := [*filter(None, (new if name == old else name for name in card.pictured))]:
            card = ruleset.card(card.text.replace(" + ".join(card.pictured), " + ".join(shown), 1))
            cards.append(spellings.setdefault(card.identity, card.text))
    return cards


def replace_terrain_kind(draft: Draft, old: str, new: Mapping[str, Any]) -> Draft:
    """The kind `old` leaves the rules, and the entry in `new`, if it has one, takes its tiles."""
    parts = read_rules(draft.base.rules).parts
    others = {name: entry for name, entry in parts["terrain"].items() if name != old}
    kept = rules_of(Ruleset({**parts, "terrain": others}))
    changed = draft.with_parts(rules=kept, terrain_box={}).with_rules(terrain=new)
    name = next(iter(read_rules(changed.base.rules).terrain.keys() - others.keys()), None)
    box = {name if piece == old else piece: n for piece, n in draft.base.terrain_box.items()}
    changed = changed.with_parts(terrain_box={piece: n for piece, n in box.items() if piece})
    return changed.with_tiles([hex for hex, tile in draft.terrain.items() if tile == old], name)
