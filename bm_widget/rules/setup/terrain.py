"""Laying the box's terrain."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from bm_widget.core.actions import Action, action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import HedgeLaid, TerrainLaid
from bm_widget.core.hexes import DIRECTIONS, neighbour
from bm_widget.core.maps import read_hex
from bm_widget.core.terrain import (
    Hedge,
    Tile,
    check_tile,
    cuts_road,
    read_hedge,
    read_tile,
    split_sides,
)
from bm_widget.core.terrain_box import Box, box_with
from bm_widget.core.words import counted, listing, sentence, with_article
from bm_widget.rules.context import GameConfig, RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.setup.passage import hedge_divides, tile_divides
from bm_widget.rules.setup.space import zones_with_room

END_TERRAIN = Action("end terrain")


def box_of(config: GameConfig) -> Box:
    return box_with(config.scenario.terrain_box, config.added_terrain)


def lay_terrain(context: RuleContext) -> Procedure[None]:
    state, side = context.state, context.scenario.lays_terrain
    if not side:
        return
    box = box_of(context.config)
    laid: tuple[Action, ...] = ()
    while (choice := (yield TerrainChoice(side, context, box, laid))) != END_TERRAIN:
        laid += (choice,)
        if choice.piece == "hedge":
            state.grid = state.grid.with_hedge((choice.origin, choice.target))
            context.tell(
                HedgeLaid(side, (choice.origin, choice.target), names=context.ruleset.sides)
            )
        else:
            state.grid = state.grid.with_tile(choice.target, read_tile(choice.piece, box.added))
            context.tell(
                TerrainLaid(side, choice.piece, choice.target, names=context.ruleset.sides)
            )


@dataclass(eq=False, repr=False)
class TerrainChoice(SetupDecision):
    """Which piece to lay next, and where."""

    box: Box
    laid: tuple[Action, ...]

    def taken(self) -> tuple[Action, ...]:
        return self.laid

    def tiles_left(self, tile: Tile) -> int:
        # A piece is laid on a hex of its own, and stays there while the terrain is laid.
        tiles = self.context.state.grid.tiles
        return self.box.left(tile, [tiles[a.target] for a in self.laid if a.piece != "hedge"])

    def hedges_left(self) -> int:
        return self.box.hedges - sum(earlier.piece == "hedge" for earlier in self.laid)

    def offer(self) -> Iterator[Action]:
        grid = self.context.state.grid
        for rotations in self.box.pieces():
            if self.tiles_left(rotations[0]):
                hexes = self._hexes_for(rotations[0])
                for tile in rotations:
                    piece = str(tile)
                    fitting = (hex for hex in hexes if not self._divides(tile, hex))
                    yield from (action("lay", "", hex, piece) for hex in fitting)
        if self.hedges_left():
            for hex in grid.map:
                # These three sides reach every pair of neighbours once, in reading order.
                for other in (neighbour(hex, way) or "" for way in ("e", "sw", "se")):
                    free = other in grid.map and (hex, other) not in grid.hedges
                    free = free and not cuts_road(hex, other, grid.map)
                    if free and not self._hedge_divides((hex, other)):
                        yield action("lay", hex, other, "hedge")
        yield END_TERRAIN

    @cached_property
    def _may_divide(self) -> bool:
        """Whether there is more terrain than the boxed game's, whose rules have no such limit."""
        tiles = self.context.state.grid.tiles.values()
        has_added = any(tile.kind in self.context.ruleset.terrain for tile in tiles)
        return has_added or bool(self.box.counted or self.context.scenario.terrain_box)

    def _divides(self, tile: Tile, hex: str) -> bool:
        return self._may_divide and tile_divides(self.context.state.grid, tile, hex)

    def _hedge_divides(self, hedge: Hedge) -> bool:
        return self._may_divide and hedge_divides(self.context.state.grid, hedge)

    def _hexes_for(self, tile: Tile) -> list[str]:
        """Where a tile of that terrain may go, leaving the armies room to deploy."""
        context, map, kind = self.context, self.context.scenario.map, tile.terrain_kind
        needed = {hex for zone in (zones_with_room(context) or {}).values() for hex in zone}
        return [
            hex
            for hex in map
            if map[hex] in kind.laid_on
            and not self._blocker(hex)
            and (hex not in needed or zones_with_room(context, {hex: kind}) is not None)
        ]

    def _blocker(self, hex: str) -> str:
        """What keeps a tile off the hex, if anything does."""
        state = self.context.state
        if hex in state.grid.tiles:
            return with_article(state.grid.terrain(hex))
        if hex in state.occupants:
            return f"the {state.occupants[hex].kind}"
        if any(hex in hexes for hexes in self.context.scenario.objectives.values()):
            return "an objective"
        return ""

    def prompt(self) -> str:
        return "Lay any of the box's terrain, from none to all. The other side then picks the edge."

    def understand(self, action: Action) -> Action:
        """Accept a hedge's hexes or a ditch's sides in any order, and a hedge as "hedge se c7"."""
        if action.verb == "lay":
            with suppress(ValueError):
                if split_sides(action.piece)[0] == "hedge":
                    return Action("lay", *self._hedge(action), "hedge")
                return Action(
                    "lay",
                    action.origin,
                    action.target,
                    str(read_tile(action.piece, self.box.added)),
                )
        return action

    def _hedge(self, action: Action) -> tuple[str, str]:
        map, way = self.context.scenario.map, action.piece.removeprefix("hedge").strip()
        if way in DIRECTIONS and not action.origin:
            beyond = neighbour(read_hex(action.target, map), way)
            if beyond not in map:
                raise ValueError("A hedge parts two hexes, so it cannot go on the edge of the map.")
            return read_hedge([action.target, beyond], map)
        return read_hedge([] if way else filter(None, (action.origin, action.target)), map)

    def refusal(self, action: Action) -> IllegalActionError:
        if action.verb != "lay" or not action.target:
            return super().refusal(action)
        try:
            if split_sides(action.piece)[0] == "hedge":
                return self._hedge_refusal(self._hedge(action))
            return self._tile_refusal(action)
        except ValueError as error:
            return IllegalActionError("terrain_placement", str(error))

    def _hedge_refusal(self, hedge: tuple[str, str]) -> IllegalActionError:
        if hedge in self.context.state.grid.hedges:
            return IllegalActionError("occupied", f"A hedge already parts {listing(hedge)}.")
        if self.hedges_left():
            return _dividing("A hedge there")
        held = counted(self.box.hedges, "hedge")
        return IllegalActionError("not_in_box", f"No hedge is left. The box held {held}.")

    def _tile_refusal(self, action: Action) -> IllegalActionError:
        map = self.context.scenario.map
        tile, hex = read_tile(action.piece, self.box.added), read_hex(action.target, map)
        if action.origin:
            raise ValueError(f"A tile goes on one hex, as in 'lay {tile} {hex}'.")
        pieces = [piece for rotations in self.box.pieces() for piece in rotations]
        if all(piece.kind != tile.kind for piece in pieces):
            return IllegalActionError("not_in_box", f"This battle's box has no {tile.kind}.")
        if tile not in pieces:
            sizes = listing(str(size) for size in dict.fromkeys(self.box.ditches))
            return IllegalActionError(
                "not_in_box", f"The box's ditches have {sizes} fortified sides, which adjoin."
            )
        if not self.tiles_left(tile):
            name = f"ditch of {len(tile.sides)} sides" if tile.sides else tile.kind
            two_faced = any(tile.kind in faces and len(faces) > 1 for faces in self.box.tiles)
            why = " A tile has two faces, and shows only one of them." if two_faced else ""
            return IllegalActionError("not_in_box", f"The box has no other {name}.{why}")
        check_tile(tile, hex, map)
        if blocker := self._blocker(hex):
            return IllegalActionError(
                "occupied", f"A tile needs a free hex, and {hex} has {blocker}."
            )
        piece = f"{with_article(tile.kind)} on {hex}"
        if self._divides(tile, hex):
            return _dividing(sentence(piece))
        return IllegalActionError(
            "no_room", f"With {piece}, the armies would have no room to deploy."
        )


def _dividing(piece: str) -> IllegalActionError:
    return IllegalActionError(
        "cuts_off", f"{piece} would cut one part of the field off from the rest, for some units."
    )
