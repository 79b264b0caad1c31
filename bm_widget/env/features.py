"""What a side knows about a battle, as named numbers.

Each function gives every name that it ever could, if only with a 0, so that the first position of
a battle fixes the layout. None is given anything but `seen_by` that side, so none holds a secret.
"""

from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from bm_widget.core.chance import OGRE_CARDS, TILES
from bm_widget.core.events import Attacked
from bm_widget.core.hexes import DIRECTIONS, neighbour
from bm_widget.core.terrain import TERRAIN
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.typed import Hex, Hexes, Side, hints_of
from bm_widget.core.units import CLASSES, SIDES, Piece, enemy_of
from bm_widget.rules.context import GameConfig, RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.orders import Orders
from bm_widget.rules.position import Position, fixtures
from bm_widget.rules.secrets import HIDDEN
from bm_widget.rules.setup.buying import points_of
from bm_widget.rules.setup.steps import STEPS
from bm_widget.rules.units.cannon import Placement
from bm_widget.rules.units.ogre import OgreCard

# A hex, a unit or its id; or None, with which a feature only gives its name.
Place = str | Piece | int | None
WHOLE_GAME = ""  # The place of a feature that belongs to no hex.
Features = Iterator[tuple[str, Place, float]]

_STATS = ("combat", "defence", "range", "move", "flying", "rerolls", "points")
_EFFECTS = ("attack", "defence", "enemy_attack", "stops", "blocks_sight")


def terrain_features(config: GameConfig, grid: TerrainGrid) -> Features:
    for hex in grid.map:
        name, kind = grid.terrain(hex), grid.terrain_kind(hex)
        yield from ((f"terrain {k}", hex, k == name) for k in (*TERRAIN, *config.added_terrain))
        yield from ((f"terrain's {effect}", hex, getattr(kind, effect)) for effect in _EFFECTS)
        yield from ((f"admits {each}", hex, each in kind.admits) for each in CLASSES)
        for way in DIRECTIONS:
            beyond = neighbour(hex, way) or ""
            yield f"hedge {way}", hex, grid.hedged(hex, beyond)
            yield f"fortified {way}", hex, grid.fortification(hex, beyond) is not None


def position_features(seen: RuleContext, side: str) -> Features:
    yield from _unit_features(seen, side)
    yield from _game_features(seen, side)
    yield from _module_features(seen)


def _unit_features(seen: RuleContext, side: str) -> Features:
    kinds = (f"kind {kind}" for kind in (*seen.ruleset.kinds, HIDDEN))
    names = ("own unit", "enemy unit", *kinds, "lives", "elite", *_STATS, "fixture's lives")
    yield from ((name, None, 0) for name in (*names, "last attacker", "last defender"))
    for unit in seen.state.living():
        yield "own unit" if unit.side == side else "enemy unit", unit, 1
        yield f"kind {unit.kind}", unit, 1
        yield "lives", unit, unit.lives
        yield "elite", unit, unit.elite
        yield from ((stat, unit, getattr(unit.figures, stat)) for stat in _STATS)
    targets = {target.hex: target.lives for each in SIDES for target in fixtures(seen, each)}
    yield from (("fixture's lives", hex, lives) for hex, lives in targets.items())
    for attack in [event for event in seen.events if isinstance(event, Attacked)][-1:]:
        yield "last attacker", attack.attacker.hex, 1
        yield "last defender", attack.defender.hex, 1


def _game_features(seen: RuleContext, side: str) -> Features:
    state, scenario = seen.state, seen.scenario
    for whose, each in ("own", side), ("enemy", enemy_of(side)):
        for name, hexes in ("objective", scenario.objectives), ("zone", state.zones):
            yield f"{whose} {name}", None, 0
            yield from ((f"{whose} {name}", hex, 1) for hex in hexes.get(each, ()))
    budget = scenario.max_points or 0
    to_spend = budget - points_of(seen, side) if budget and state.step == "armies" else 0
    yield "plays imperial", WHOLE_GAME, side == "imperial"
    yield "turn / 100", WHOLE_GAME, state.turn / 100
    yield "turn limit / 100", WHOLE_GAME, (scenario.turn_limit or 0) / 100
    yield "points to spend / 100", WHOLE_GAME, to_spend / 100
    yield from ((f"setting up {step}", WHOLE_GAME, step == state.step) for step in STEPS)
    card = state.card
    for effect in "charge", "double move":
        yield effect, WHOLE_GAME, card is not None and effect in card.effects
    for text in dict.fromkeys(seen.ruleset.deck):
        yield f"card {text}", WHOLE_GAME, card is not None and card.text == text
        yield f"in the deck {text}", WHOLE_GAME, state.deck.count(text)


def _module_features(seen: RuleContext) -> Features:
    for module in seen.hooks.modules:
        if module.notes_type:
            notes = seen.state.notes.get(module.name)
            yield from _note_features(module.name, module.notes_type, notes, WHOLE_GAME)
        yield f"{module.name} marker", None, 0
        yield from ((f"{module.name} marker", m.hex, 1) for m in module.map_markers(Position(seen)))


def _note_features(name: str, kind: Any, value: Any, place: Place) -> Features:
    """A module's notes, read by their type. An int in a tuple, or as a key, is a unit's id."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind == Hex:
        yield name, value or None, 1
    elif kind == Side or origin is Literal:
        for choice in SIDES if kind == Side else parts:
            yield f"{name} {choice}", place, value == choice
    elif kind == Hexes or (origin is tuple and parts[0] in (Hex, int)):
        yield from ((name, each, 1) for each in (None, *(value or ())))
    elif origin in (Annotated, Union, UnionType):
        inner = next(part for part in parts if part is not NoneType)
        yield from _note_features(name, inner, value, place)
    elif origin is Mapping and parts[0] == Side:
        for side in SIDES:
            yield from _note_features(f"{name} {side}", parts[1], (value or {}).get(side), place)
    elif origin is Mapping and parts[0] in (Hex, int):
        for key, item in {None: None, **(value or {})}.items():
            yield from _note_features(name, parts[1], item, key)
    elif kind in (int, bool):
        yield name, place, value or 0
    for field in getattr(kind, "_fields", ()):
        item = getattr(value, field, None)
        yield from _note_features(f"{name} {field}", hints_of(kind)[field], item, place)


def decision_features(decision: Decision | None) -> Features:
    """How far the turn has got. A side is told this only about its own decisions."""
    yield "to act", WHOLE_GAME, decision is not None
    orders = decision if isinstance(decision, Orders) else None
    for stage in "ready", "moved":
        ids = [id for id, its in orders.stages.items() if its == stage] if orders else []
        yield from ((stage, id, 1) for id in (None, *ids))
    for phase in "moves", "attacks":
        yield f"only {phase}", WHOLE_GAME, orders is not None and orders.phase == phase

    ogre = decision if isinstance(decision, OgreCard) else None
    yield "acting ogre", ogre.ogre if ogre else None, 1
    for card in OGRE_CARDS:
        yield f"ogre card {card}", WHOLE_GAME, ogre is not None and ogre.card == card
        yield f"ogre cards left {card}", WHOLE_GAME, ogre.pile.count(card) if ogre else 0

    shot = decision if isinstance(decision, Placement) else None
    yield "cannonball", shot.ball if shot else None, 1
    yield "cannon's target", shot.target.hex if shot else None, 1
    for tile in TILES:
        yield f"tile {tile}", WHOLE_GAME, shot is not None and shot.tile == tile
        yield f"tiles left {tile}", WHOLE_GAME, shot.pile.count(tile) if shot else 0
