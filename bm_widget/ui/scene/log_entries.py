"""Events as log entries. Each says how it changes the picture, so a board can animate it."""

from collections.abc import Mapping
from functools import cached_property

from bm_widget.core import events
from bm_widget.core.cards import Card
from bm_widget.core.hexes import distance
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.side_names import SideName
from bm_widget.core.terrain import TerrainKind, read_tile
from bm_widget.core.units import UnitKind
from bm_widget.core.words import sentence, title
from bm_widget.rules.context import RuleContext
from bm_widget.rules.initial_state import possible_kinds
from bm_widget.rules.units.behaviours import behaviour_of
from bm_widget.rules.units.standard import Standard
from bm_widget.ui.protocol.scenes import CardFace, Change, Draws, Entry, ScenePiece
from bm_widget.ui.scene.pieces import (
    face_down_piece,
    laid_hedge,
    laid_tile,
    marker,
    module_id,
    tile_piece,
    unit_id,
    unit_piece,
)

# How long a board shows an entry at normal speed, in milliseconds.
GLANCE, STEP, REVEAL, ROLL = 300, 380, 850, 1500

_EFFECT_TEXTS = {
    ("charge",): "Charge! They attack with one more die.",
    ("double move",): "Double move! They move twice as far.",
    ("charge", "double move"): "Charge with a double move: one more die!",
}


class Effects(Change, total=False):
    """The parts of an entry that depend on its event, and any defaults that they override."""

    text: str
    duration: int


class LogEntryWriter:
    """Takes events in order from the start of a turn. It keeps the card, draws and markers."""

    def __init__(self, context: RuleContext) -> None:
        self._ruleset = context.ruleset
        self._scenario = context.scenario
        self._state = context.state
        self._added_terrain = context.config.added_terrain
        self.card: CardFace | None = None
        self.draws: Draws | None = None
        self.markers: list[ScenePiece] = []

    def entry(self, index: int, event: events.Event) -> Entry:
        return {"id": index, "text": str(event), "duration": GLANCE, **self._effects(event)}

    def _was_ever_useful(self, text: str) -> bool:
        return any(map(self._ruleset.card(text).applies_to, self._kinds))

    @cached_property
    def _kinds(self) -> list[UnitKind]:
        return possible_kinds(self._scenario, self._ruleset)

    def _effects(self, event: events.Event) -> Effects:
        match event:
            case events.CardTurned():
                turned = self._ruleset.card(event.card)
                self.card, self.draws = card_face(self._ruleset, turned, event.turn), None
                return {"duration": REVEAL, "card": self.card, "remove": self._clear_markers()}
            case events.TurnBegun(turn, side):
                self.card, self.draws = _turn_face(turn, side, event.names[side]), None
                return {"duration": STEP, "card": self.card, "remove": self._clear_markers()}
            case events.CardRemoved(card) if not self._was_ever_useful(card):
                return {"duration": 0, "text": ""}  # Or they would fill a small battle's log.
            case events.Reported():
                return _report_effects(event, self._added_terrain)
            case events.Moved(unit, path):
                return {"duration": STEP * len(path), "walk": [unit_id(unit), unit.hex, *path]}
            case events.Attacked(attacker, defender):
                return {
                    "duration": ROLL,
                    "attack": (attacker.hex, defender.hex),
                    "dice": (list(event.attack_faces), list(event.defence_faces)),
                    "hitting": event.counted_faces,
                    "blocking": event.blocking_faces,
                    "rerolled": list(event.rerolled),
                    "result": sentence(event.result),
                }
            case events.Wounded(unit, wounds) | events.Healed(unit, wounds) if unit.hex:
                change = f"{'+' if isinstance(event, events.Healed) else '-'}{wounds}"
                return {"duration": STEP, "add": [unit_piece(unit)], "flash": (unit.hex, change)}
            case events.Destroyed(unit):
                effects: Effects = {
                    "duration": REVEAL,
                    "remove": [unit_id(unit)],
                    "loses": unit.side,
                }
                return {**effects, "flash": (unit.hex, "Destroyed")} if unit.hex else effects
            case events.RubbleAdded(hex, rubble):
                return {"add": [tile_piece(hex, "tower", rubble=rubble)]}
            case events.TowerFell(hex):
                return {
                    "duration": REVEAL,
                    "remove": [tile_piece(hex, "tower")["id"]],
                    "flash": (hex, "It falls"),
                }
            case events.OgreCardTurned(card, number, total):
                if number == 1:
                    self._start_draws("Ogre cards", "ogre back", total)
                text = f"{event} Passed." if event.passed else str(event)
                return {**self._turn_up(f"ogre {card}"), "text": text}
        return self._shot_effects(event) or self._setting_up_effects(event)

    def _setting_up_effects(self, event: events.Event) -> Effects:
        match event:
            case events.ArmyBought(side) | events.EdgeChosen(side):
                return {"duration": REVEAL, "side": side}
            case events.TerrainLaid(side, terrain, hex):
                return {
                    "side": side,
                    "add": [*laid_tile(hex, read_tile(terrain, self._added_terrain))],
                }
            case events.HedgeLaid(side, hexes):
                return {"side": side, "add": [laid_hedge(*hexes)]}
            case events.Deployed(unit):
                return {"side": unit.side, "add": [unit_piece(unit)]}
            case events.DeployedFaceDown(side, hex):
                # The state is the viewer's, so it has the unit face up only for its owner.
                known = self._state.occupants.get(hex) if self._state.step else None
                return {
                    "side": side,
                    "add": [unit_piece(known) if known else face_down_piece(side, hex)],
                }
            case events.Revealed(side, units):
                backs = [face_down_piece(side, unit.hex)["id"] for unit in units]
                return {
                    "duration": REVEAL,
                    "side": side,
                    "remove": backs,
                    "add": [*map(unit_piece, units)],
                }
        return {}

    def _shot_effects(self, event: events.Event) -> Effects:
        match event:
            case events.Fired(cannon, target):
                between = min(distance(cannon.hex, target.hex) - 1, len(self._ruleset.tiles))
                self._start_draws("Tiles", "tile back", between)
                taken = self._clear_markers()
                aim = self._mark(marker("aim", target.hex))
                return {
                    "duration": REVEAL,
                    "draws": self.draws,
                    "attack": (cannon.hex, target.hex),
                    "remove": taken,
                    **aim,
                }
            case events.TileTurned(tile):
                is_first = self.draws and not self.draws["turned"]
                misfires = is_first and tile == "explosion" and len(self._ruleset.tiles) > 1
                text = (
                    f"{event} It is the first, so the cannon misfires." if misfires else str(event)
                )
                return {**self._turn_up(f"tile {tile}"), "text": text}
            case events.TileLaid(tile, hex):
                return {"duration": STEP, **self._lay(tile, hex)}
            case events.TargetHit(hex):
                return {"duration": STEP, **self._lay("explosion", hex)}
            case events.Misfired(tile, hex):
                return {
                    **self._turn_up(f"tile {tile}"),
                    **self._lay(tile, hex),
                    "flash": (hex, "Misfire"),
                }
        return {}

    def _start_draws(self, heading: str, back: str, places: int) -> None:
        self.draws = {"title": heading, "turned": [], "back": back, "places": places}

    def _turn_up(self, sprite: str) -> Effects:
        if self.draws:
            self.draws = {**self.draws, "turned": [*self.draws["turned"], sprite]}
        return {"duration": REVEAL, "draws": self.draws}

    def _lay(self, tile: str, hex: str) -> Effects:
        return self._mark(marker(f"laid {tile}", hex, note=f"tile {tile}"))

    def _mark(self, piece: ScenePiece) -> Effects:
        self.markers.append(piece)
        return {"add": [piece]}

    def _clear_markers(self) -> list[str]:
        taken, self.markers = self.markers, []
        return [piece["id"] for piece in taken]


def _card_text(ruleset: Ruleset, card: Card) -> str:
    if card.effects:
        return _EFFECT_TEXTS[card.effects]
    if not card.pictured:
        return "All its infantry and cavalry act."
    texts = {behaviour_of(ruleset.kinds[name]).card_text for name in card.pictured}
    return texts.pop() if len(texts) == 1 else Standard.card_text


def card_face(ruleset: Ruleset, card: Card, turn: int = 0) -> CardFace:
    return {
        "turn": turn,
        "side": card.side,
        "title": ", ".join(map(title, card.pictured))
        or f"The whole {ruleset.sides[card.side].army}",
        "text": _card_text(ruleset, card),
        "sprites": [f"figure {name}" for name in card.pictured] or ["banner"],
    }


def _turn_face(turn: int, side: str, name: SideName) -> CardFace:
    title = f"{name.possessive} turn"
    return {"turn": turn, "side": side, "title": title, "text": "", "sprites": ["banner"]}


def _report_effects(report: events.Reported, extra_terrain: Mapping[str, TerrainKind]) -> Effects:
    entry: Effects = {"duration": REVEAL if report.flash else STEP}
    if report.flash and report.spot:
        entry["flash"] = (report.spot, report.flash)
    tile = read_tile(report.tile, extra_terrain) if report.spot and report.tile else None
    has_rubble = tile and tile.terrain_kind.falls_after  # Drawing it again would lose the rubble.
    if report.spot and not has_rubble:
        tiles = laid_tile(report.spot, tile) if tile else ()
        entry |= {
            "remove": [tile_piece(report.spot, "")["id"], f"badge {report.spot}"],
            "add": [*tiles],
        }
    if report.glide:
        marker_id, *path = report.glide
        entry |= {"duration": GLANCE * len(path), "walk": [module_id(marker_id), *path]}
    return entry
