"""Setting up, as the board offers it: a shop, a tray of pieces to place, and the four edges.

There can be thousands of actions here. So each way of placing a piece gives the start of its action
and an area, and a click adds the hex.
"""

from collections import Counter
from typing import Any

from bm_widget.core.actions import PASS, Action
from bm_widget.core.hexes import DIRECTIONS, direction_to
from bm_widget.core.terrain import Tile
from bm_widget.core.terrain_box import box
from bm_widget.core.units import UnitKind, enemy_of, ranked_kind
from bm_widget.core.words import counted, title
from bm_widget.core.zones import edge_zone
from bm_widget.rules.setup.buying import Purchase, points_of, purchase_of
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.setup.deployment import Deployment
from bm_widget.rules.setup.space import for_sale
from bm_widget.rules.setup.terrain import TerrainChoice
from bm_widget.ui.scene.pieces import unit_sprites

Json = dict[str, Any]

# The card that stands for each step: its title, its line of help and its "do it for me".
_CARDS = {
    "armies": ("Buy an army", "Press + and − to choose your units.", "Buy for me"),
    "terrain": ("Lay the terrain", "Click a laid piece to take it back.", "Lay for me"),
    "edge": ("Pick an edge", "Click an edge of the map.", "Pick for me"),
    "deployment": ("Deploy", "Each unit goes in its side's zone.", "Deploy for me"),
}


def step_card(step: str, side: str) -> Json:
    heading, text, _ = _CARDS.get(step, ("Before the battle", "", ""))
    return {"turn": 0, "side": side, "title": heading, "text": text, "figures": ["banner"]}


def step_offers(step: SetupDecision) -> Json:
    helper = {"helper": _CARDS.get(step.context.state.step, _CARDS["deployment"])[2]}
    if isinstance(step, Purchase):
        return {**helper, "shop": _shop(step), "buttons": _done(step)}
    if isinstance(step, TerrainChoice):
        return {**helper, "stock": _terrain_stock(step), "buttons": _done(step)}
    if isinstance(step, Deployment):
        return {**helper, "stock": _unit_stock(step), "buttons": _done(step)}
    return {**helper, **_edges(step)}


def _done(step: SetupDecision) -> list[Json]:
    ends = (
        action for action in step.actions[-1:] if action == PASS or action.verb.startswith("end")
    )
    return [
        {"action": str(action), "label": "Pass" if action == PASS else "Done", "final": True}
        for action in ends
    ]


def _shop(step: Purchase) -> Json:
    owned, rival = Counter(step.taken()), enemy_of(step.side)
    rivals_points = points_of(step.context, rival)
    return {
        "title": f"The {step.side.title()} army",
        "spent": step.spent,
        "maximum": step.maximum,
        "summary": counted(owned.total(), "unit")
        + f" · {rival.title()} has {counted(rivals_points, 'point')}" * bool(rivals_points),
        "wares": [
            {
                "label": title(kind.name),
                "about": _ruleset(kind),
                "sprites": [f"token {kind.name}"],
                "price": kind.points,
                "count": owned[purchase_of(kind)],
                "action": str(purchase_of(kind)),
                "affordable": purchase_of(kind) in step.actions,
            }
            for kind in for_sale(step.context, step.side)
        ],
    }


def _ruleset(kind: UnitKind) -> str:
    reach = f", range {kind.range}" * kind.missile
    dice, lives = counted(kind.combat, "die", "dice"), counted(kind.lives, "life", "lives")
    return f"{kind.unit_class.title()}, {dice}, {lives}{reach}"


class _Stock:
    def __init__(self) -> None:
        self._items: list[Json] = []
        self._areas: dict[tuple[str, ...], int] = {}

    def way(self, action: str, sprites: list[str], hexes: list[str]) -> Json:
        area = self._areas.setdefault(tuple(hexes), len(self._areas))
        return {"action": action, "sprites": sprites, "area": area}

    def add(self, label: str, note: str, count: int, ways: list[Json], aimed: bool = False) -> None:
        """An `aimed` piece has a way for each side of a hex, and the pointer chooses among them."""
        item = {"label": label, "note": note, "count": count, "ways": ways, "aimed": aimed}
        self._items.append(item)

    def to_json(self) -> Json:
        return {"items": self._items, "areas": [list(area) for area in self._areas]}


def _targets(step: SetupDecision) -> dict[str, list[str]]:
    """The hexes on offer for each piece; for a hedge, by the side that it would take."""
    targets: dict[str, list[str]] = {}
    for action in step.actions:
        if not action.origin:
            targets.setdefault(action.piece, []).append(action.target)
            continue
        for hex, other in ((action.origin, action.target), (action.target, action.origin)):
            targets.setdefault(f"{action.piece} {direction_to(hex, other)}", []).append(hex)
    return targets


def _unit_stock(step: Deployment) -> Json:
    stock, targets = _Stock(), _targets(step)
    counts = Counter(map(ranked_kind, step.units))
    for name, unit in step.by_name().items():
        way = stock.way(f"deploy {name}", unit_sprites(unit), targets.get(name, []))
        stock.add(title(name), f"unit {unit.kind}", counts[name], [way])
    return stock.to_json()


def _terrain_stock(step: TerrainChoice) -> Json:
    stock, targets = _Stock(), _targets(step)

    def way(piece: str, sprites: list[str]) -> Json:
        return stock.way(f"lay {piece}", sprites, targets.get(piece, []))

    def sprites(tile: Tile) -> list[str]:
        return [f"terrain {tile.kind}", *(f"ditch {side}" for side in tile.sides)]

    for turnings in box().pieces():
        first = turnings[0]
        label = title(first.kind) + f" of {len(first.sides)} sides" * bool(first.sides)
        ways = [way(str(tile), sprites(tile)) for tile in turnings]
        stock.add(label, first.kind, step.tiles_left(first), ways)
    hedges = [way(f"hedge {side}", [f"hedge {side}"]) for side in DIRECTIONS]
    stock.add("Hedge", "hedge", step.hedges_left(), hedges, aimed=True)
    return stock.to_json() | {"laid": [place for laid in step.laid for place in _places(laid)]}


def _places(laid: Action) -> list[Json]:
    """Where a click takes the piece back. A hedge is on a side of each of two hexes."""
    if not laid.origin:
        return [{"action": str(laid), "hex": laid.target}]
    return [
        {"action": str(laid), "hex": hex, "side": side}
        for hex, other in ((laid.origin, laid.target), (laid.target, laid.origin))
        for side, way in enumerate(DIRECTIONS)
        if way == direction_to(hex, other)
    ]


def _edges(step: SetupDecision) -> Json:
    zones = {action: edge_zone(step.context.scenario.map, action.piece) for action in step.actions}
    claims = Counter(hex for zone in zones.values() for hex in zone)
    return {
        "buttons": [{"action": str(a), "label": a.piece.title(), "final": True} for a in zones],
        "offers": [
            {"action": str(action), "from": "", "to": hex}
            for action, zone in zones.items()
            for hex in zone
            if claims[hex] == 1  # A corner would be ambiguous.
        ],
    }
