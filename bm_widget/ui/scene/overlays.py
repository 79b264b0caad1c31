"""The overlays, which show a chance on each hex of the map."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bm_widget.core.cards import Card
from bm_widget.core.chance import Pile
from bm_widget.core.hexes import distance
from bm_widget.core.units import CLASSES, Piece, enemy_of
from bm_widget.probability.cannon import arrival, flight
from bm_widget.probability.exact import percent
from bm_widget.rules.combat import enemies
from bm_widget.rules.context import GameConfig, RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.hooks import Module
from bm_widget.rules.position import Position, attack_veto
from bm_widget.rules.turns import makes_a_turn
from bm_widget.rules.units.behaviours import behaviour_of
from bm_widget.rules.units.cannon import Placement
from bm_widget.ui.protocol.scenes import Overlay

Chances = tuple[str, Mapping[str, Fraction]]


class MapOverlay(NamedTuple):
    name: str
    chances: Callable[[RuleContext, Decision], Chances]

    def draw(self, context: RuleContext, decision: Decision) -> Overlay:
        legend, chances = self.chances(context, decision)
        marks = [(hex, percent(chance), round(float(chance), 2)) for hex, chance in chances.items()]
        return {"legend": legend, "marks": marks}


def _cannon(context: RuleContext, decision: Decision) -> Chances:
    if isinstance(decision, Placement):
        legend = "The chance that this shot destroys its target, given the tiles turned so far."
        return legend, {decision.target.hex: decision.odds(context).hit}
    chances: dict[str, Fraction] = {}
    for cannon in context.state.units.values():
        if cannon.figures.traits.artillery:
            for enemy in behaviour_of(cannon.figures).targets(context, cannon):
                hit = arrival(flight(context.ruleset.tiles, distance(cannon.hex, enemy.hex) - 1))
                chances[enemy.hex] = max(hit, chances.get(enemy.hex, hit))
    if not chances:
        return "There is no cannon on the board with a target.", {}
    return "The chance that a cannon shot at this unit destroys it.", chances


def _next_cards(context: RuleContext) -> dict[Card, Fraction]:
    """The chance that each card starts the next turn. A card that commands nobody is skipped."""
    state, ruleset = context.state, context.ruleset

    def usable(pile: Pile) -> list[str]:
        return [text for text in pile if makes_a_turn(context, ruleset.card(text))]

    pile = usable(state.deck) or usable(state.played)
    return {
        ruleset.card(text): Fraction(copies, len(pile)) for text, copies in Counter(pile).items()
    }


def _next_to_act(context: RuleContext, decision: Decision) -> Chances:
    cards = _next_cards(context)
    chances = {
        unit.hex: sum((p for card, p in cards.items() if card.applies_to(unit)), Fraction())
        for unit in context.state.units.values()
    }
    return (
        "The chance that the next turn's card commands this unit, from the cards unseen.",
        chances,
    )


def _threats(context: RuleContext, decision: Decision) -> Chances:
    enemy, grid = enemy_of(decision.side), context.state.grid
    foes = enemies(context.state, decision.side)
    reach: dict[tuple[int, int], set[str]] = {}
    chances: dict[str, Fraction] = {}
    for card, chance in _next_cards(context).items():
        threatened: set[str] = set()
        for unit in (unit for unit in foes if card.applies_to(unit)):
            key = unit.id, card.moves
            if key not in reach:
                reach[key] = _reach(context, unit, card.moves * unit.figures.move)
            threatened |= reach[key]
        for hex in threatened:
            chances[hex] = chances.get(hex, 0) + chance
    taken = {unit.hex for unit in foes}
    enterable = (
        hex
        for hex in grid.map
        if hex in chances and hex not in taken and any(grid.admits(c, hex) for c in CLASSES)
    )
    name = context.ruleset.sides[enemy]
    legend = f"The chance that the next turn's card puts this hex within reach of {name} dice."
    return legend, {hex: chances[hex] for hex in enterable}


def _reach(context: RuleContext, unit: Piece, steps: int) -> set[str]:
    """The hexes that a unit could attack with dice; for an Ogre, if his cards fall right."""
    map, kind = context.state.grid.map, unit.figures
    threatened: set[str] = set()
    for origin in behaviour_of(kind).attack_origins(context, unit, steps):
        hexes = {origin}
        for _ in range(kind.range):
            hexes |= {beside for hex in hexes for beside in map.neighbours(hex)}
        # A module may forbid the attack, so ask as if an enemy stood on each hex.
        victim = unit._replace(id=-1, side=enemy_of(unit.side))
        threatened |= {
            hex
            for hex in hexes
            if not attack_veto(context, unit.moved_to(origin), victim.moved_to(hex))
        }
    return threatened


def overlays_of(config: GameConfig) -> dict[str, MapOverlay]:
    overlays = {"cannon": MapOverlay("Cannon", _cannon)}
    if not config.hooks.take_turn:
        overlays["next"] = MapOverlay("Who is next", _next_to_act)
        overlays["threats"] = MapOverlay("Threats", _threats)
    for module in config.hooks.map_overlay:
        overlays[module.name] = MapOverlay(
            module.overlay_name or module.name, partial(_module_chances, module)
        )
    return overlays


def _module_chances(module: Module, context: RuleContext, decision: Decision) -> Chances:
    return module.map_overlay(Position(context)) or ("", {})
