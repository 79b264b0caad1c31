"""The Mighty Cannon, whose ball travels by turning one tile for each hex on the way."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from bm_widget.core.actions import Action, action
from bm_widget.core.chance import Pile, tile_from, without
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import FellShort, Fired, Misfired, TargetHit, TileLaid, TileTurned
from bm_widget.core.hexes import distance
from bm_widget.core.maps import Map, steps_nearer
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece, UnitKind
from bm_widget.core.words import counted, listing
from bm_widget.probability.cannon import CannonOdds
from bm_widget.rules.combat import aimed_at, allowed, destroy, enemies, wound
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision, Loop, Procedure
from bm_widget.rules.position import with_prospects
from bm_widget.rules.reactions import react
from bm_widget.rules.units.cannon_paths import Ball, shot_odds
from bm_widget.rules.units.standard import Standard, move_in_words, unit_has

TILE_EFFECTS = {
    "flying": "It harms no one.",
    "bouncing": "A unit under it, friend or foe, takes a wound.",
    "explosion": "A unit under it, friend or foe, is destroyed, and the shot ends.",
}


@dataclass(eq=False, repr=False)
class Placement(Decision):
    """Where to lay the tile just turned. `pile` holds the tiles not yet turned."""

    side: str
    map: Map
    cannon: Piece
    ball: str
    target: Piece
    tile: str
    pile: Pile
    loop: Loop | None
    loop_variables = "ball", "tile", "pile"

    def offer(self) -> Iterable[Action]:
        return (
            action("place", "", hex) for hex in steps_nearer(self.map, self.ball, self.target.hex)
        )

    def odds(self, context: RuleContext, path: object = None) -> CannonOdds:
        """The shot's odds now that this tile has been seen."""
        ball = Ball(self.ball, self.pile, self.tile)
        odds = shot_odds(context, self.cannon, self.target, path, ball)
        return with_prospects(context, self.cannon, self.target, odds)

    @property
    def misfires(self) -> bool:
        """Whether the first tile is an explosion, with a tile left to turn for the cannon."""
        return self.tile == "explosion" and self.ball == self.cannon.hex and bool(self.pile)

    def prompt(self) -> str:
        if self.misfires:
            return (
                f"Misfire! {self._instruction()} It destroys any unit there. "
                "Then a tile is turned for the cannon's own hex."
            )
        return f"{self._instruction()} {TILE_EFFECTS[self.tile]}"

    def refusal(self, action: Action) -> IllegalActionError:
        if action.verb != "place":
            return self.why_inactive(self.target)
        return IllegalActionError(
            "tile_path",
            f"A tile goes next to {self.ball}, one step nearer the target. {self._instruction()}",
        )

    def why_inactive(self, unit: Piece) -> IllegalActionError:
        return IllegalActionError(
            "shot_in_progress", f"The ball is in the air. {self._instruction()}"
        )

    def _instruction(self) -> str:
        return f"Lay the {self.tile} tile on {listing((a.target for a in self.actions), 'or')}."


class Cannon(Standard):
    """It moves or fires. A shot may be at any enemy, and uses tiles in place of dice."""

    attack_verb = order_verb = "fire"
    attack_words = "fire at"
    card_text = "Move, or fire."

    def targets(self, context: RuleContext, unit: Piece) -> list[Piece]:
        return allowed(context, unit, enemies(context.state, unit.side), inf)

    def carry_out(self, context: RuleContext, unit: Piece, order: Action) -> Procedure[None]:
        return fire(context, unit, aimed_at(context, unit, order))

    def attack_origins(self, context: RuleContext, unit: Piece, steps: int) -> Iterable[str]:
        return ()

    def describe(self, kind: UnitKind, ruleset: Ruleset) -> str:
        return (
            f"{ruleset.sides[kind.side]} artillery. "
            f"It moves {move_in_words(kind)}, "
            "or fires at any enemy: a tile is turned for each hex between, "
            "and the target is destroyed unless one explodes first. "
            f"It defends with {counted(kind.defence, 'die', 'dice')}."
        )

    def prompt(self, unit: Piece, has_target: bool) -> str:
        return f"Move the {unit}, or pick any enemy to fire at."

    def _range(self, kind: UnitKind) -> float:
        return inf

    def _wrong_verb(self, advice: str) -> IllegalActionError:
        return IllegalActionError("cannon_fires", f"A cannon never attacks with dice. {advice}")

    def _not_both(self, unit: Piece, attacked: bool) -> str:
        done = "fired" if attacked else "moved"
        return f"{unit_has(unit)} {done}. A cannon moves or fires, not both."


def fire(context: RuleContext, cannon: Piece, target: Piece) -> Procedure[None]:
    context.tell(Fired(cannon, target))
    pile, ball, map, loop = context.ruleset.tiles, cannon.hex, context.state.grid.map, Loop()
    while distance(ball, target.hex) > 1:
        if not pile:
            context.tell(FellShort(ball))
            return
        tile = yield tile_from(pile)
        pile = without(pile, tile)
        context.tell(TileTurned(tile))
        placement = Placement(cannon.side, map, cannon, ball, target, tile, pile, loop)
        ball = (yield placement).target
        tile, pile = placement.tile, placement.pile
        context.tell(TileLaid(tile, ball))
        yield from _land(context, cannon, tile, ball)
        if tile == "explosion":
            if placement.misfires:
                yield from _misfire(context, cannon, pile)
            return
    context.tell(TargetHit(target.hex))
    yield from _land(context, cannon, "explosion", target.hex)


def _misfire(context: RuleContext, cannon: Piece, pile: Pile) -> Procedure[None]:
    tile = yield tile_from(pile)
    context.tell(Misfired(tile, cannon.hex))
    yield from _land(context, cannon, tile, cannon.hex)


def _land(context: RuleContext, cannon: Piece, tile: str, hex: str) -> Procedure[None]:
    """Apply a tile to the hex that it is laid on."""
    if unit := context.state.occupants.get(hex):
        if tile == "bouncing":
            wound(context, unit, 1, cannon)
        elif tile == "explosion":
            destroy(context, unit, cannon)
    yield from react(context, "on_cannon_tile", tile, hex)
