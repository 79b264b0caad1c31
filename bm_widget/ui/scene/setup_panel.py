"""Setting up, as the board offers it: a shop, a tray of pieces to place, and the four edges.

There can be thousands of actions here. So the tray lists each placement of a piece once, with the
start of its action and the area where it may go. A click adds the hex.
"""

from collections import Counter

from bm_widget.core.actions import PASS, Action
from bm_widget.core.hexes import DIRECTIONS, direction_to
from bm_widget.core.units import UnitKind, enemy_of, ranked_kind
from bm_widget.core.words import counted, title
from bm_widget.core.zones import edge_zone
from bm_widget.rules.setup.buying import Purchase, points_of, purchase_of
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.setup.deployment import Deployment
from bm_widget.rules.setup.space import for_sale
from bm_widget.rules.setup.terrain import TerrainChoice
from bm_widget.ui.protocol.scenes import (
    ActionButton,
    CardFace,
    Choices,
    LaidPiece,
    Placement,
    SetupTray,
    Shop,
    TrayItem,
)
from bm_widget.ui.scene.offers import NO_CHOICES
from bm_widget.ui.scene.pieces import tile_sprites, unit_sprites

# The card that stands for each step: its title, its text, and the "do it for me" button.
_CARDS = {
    "armies": ("Buy an army", "Press + and − to choose your units.", "Buy for me"),
    "terrain": ("Lay the terrain", "Click a laid piece to take it back.", "Lay for me"),
    "edge": ("Pick an edge", "Click an edge of the map.", "Pick for me"),
    "deployment": ("Deploy", "Each unit goes in its side's zone.", "Deploy for me"),
}


def step_card(step: str, side: str) -> CardFace:
    heading, text, _ = _CARDS.get(step, ("Before the battle", "", ""))
    return {"turn": 0, "side": side, "title": heading, "text": text, "sprites": ["banner"]}


def step_offers(step: SetupDecision) -> Choices:
    label = _CARDS.get(step.context.state.step, _CARDS["deployment"])[2]
    choices: Choices = {**NO_CHOICES, "autoSetupLabel": label, "buttons": _done(step)}
    if isinstance(step, Purchase):
        choices["shop"] = _shop(step)
    elif isinstance(step, TerrainChoice):
        choices["setupTray"] = _terrain_tray(step)
    elif isinstance(step, Deployment):
        choices["setupTray"] = _unit_tray(step)
    else:
        _offer_edges(choices, step)
    return choices


def _done(step: SetupDecision) -> list[ActionButton]:
    last = step.actions[-1]
    if last != PASS and not last.verb.startswith("end"):
        return []
    return [{"action": str(last), "label": "Pass" if last == PASS else "Done", "final": True}]


def _shop(step: Purchase) -> Shop:
    owned, rival = Counter(step.taken()), enemy_of(step.side)
    summary = counted(owned.total(), "unit")
    if rivals_points := points_of(step.context, rival):
        summary += (
            f" · {step.context.ruleset.sides[rival].does('have')} {counted(rivals_points, 'point')}"
        )
    return {
        "title": f"The {step.side_name.army}",
        "spent": step.spent,
        "maximum": step.maximum,
        "summary": summary,
        "units": [
            {
                "label": title(kind.name),
                "about": _describe(kind),
                "sprites": [f"token {kind.name}"],
                "price": kind.points,
                "count": owned[purchase_of(kind)],
                "action": str(purchase_of(kind)),
                "affordable": purchase_of(kind) in step.actions,
            }
            for kind in for_sale(step.context, step.side)
        ],
    }


def _describe(kind: UnitKind) -> str:
    dice, lives = counted(kind.combat, "die", "dice"), counted(kind.lives, "life", "lives")
    unusual = {
        f"range {kind.range}": kind.missile,
        f"defence {kind.defence}": kind.defence != kind.combat,
        f"move {kind.move}": kind.move > 1,
        "flying": kind.flying,
        counted(kind.rerolls, "reroll"): kind.rerolls,
    }
    return ", ".join([kind.unit_class.title(), dice, lives, *filter(unusual.get, unusual)])


class _TrayBuilder:
    """Placements that may go on the same hexes share one area."""

    def __init__(self, step: SetupDecision) -> None:
        self._targets = _targets(step)
        self._areas: dict[tuple[str, ...], int] = {}
        self._items: list[TrayItem] = []

    def placement(self, verb: str, piece: str, sprites: list[str]) -> Placement:
        area = self._areas.setdefault(tuple(self._targets.get(piece, ())), len(self._areas))
        return {"action": f"{verb} {piece}", "sprites": sprites, "area": area}

    def add(
        self, label: str, note: str, count: int, placements: list[Placement], aimed: bool = False
    ) -> None:
        self._items.append(
            {"label": label, "note": note, "count": count, "placements": placements, "aimed": aimed}
        )

    def build(self) -> SetupTray:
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


def _unit_tray(step: Deployment) -> SetupTray:
    tray, counts = _TrayBuilder(step), Counter(map(ranked_kind, step.units))
    for name, unit in step.by_name().items():
        placement = tray.placement("deploy", name, unit_sprites(unit))
        tray.add(title(name), f"unit {unit.figures.label}", counts[name], [placement])
    return tray.build()


def _terrain_tray(step: TerrainChoice) -> SetupTray:
    tray = _TrayBuilder(step)
    for rotations in step.box.pieces():
        first = rotations[0]
        label = title(first.kind) + (f" of {len(first.sides)} sides" if first.sides else "")
        placements = [tray.placement("lay", str(tile), tile_sprites(tile)) for tile in rotations]
        tray.add(label, first.kind, step.tiles_left(first), placements)
    hedges = [tray.placement("lay", f"hedge {side}", [f"hedge {side}"]) for side in DIRECTIONS]
    if step.box.hedges:
        tray.add("Hedge", "hedge", step.hedges_left(), hedges, aimed=True)
    return {**tray.build(), "laid": [place for laid in step.laid for place in _places(laid)]}


def _places(laid: Action) -> list[LaidPiece]:
    """Where a click takes the piece back. A hedge is on a side of each of two hexes."""
    if not laid.origin:
        return [{"action": str(laid), "hex": laid.target}]
    return [
        {"action": str(laid), "hex": hex, "side": side}
        for hex, other in ((laid.origin, laid.target), (laid.target, laid.origin))
        for side, way in enumerate(DIRECTIONS)
        if way == direction_to(hex, other)
    ]


def _offer_edges(choices: Choices, step: SetupDecision) -> None:
    zones = {action: edge_zone(step.context.scenario.map, action.piece) for action in step.actions}
    claims = Counter(hex for zone in zones.values() for hex in zone)
    choices["buttons"] = [
        {"action": str(a), "label": a.piece.title(), "final": True} for a in zones
    ]
    choices["offers"] = [
        {"action": str(action), "from": "", "to": hex}
        for action, zone in zones.items()
        for hex in zone
        if claims[hex] == 1  # A corner would be ambiguous.
    ]
