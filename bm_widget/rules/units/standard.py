"""How infantry and cavalry act: one move, and then one attack with dice."""

from collections.abc import Iterable
from typing import Literal

from bm_widget.core.actions import Action, action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.hexes import distance
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece, UnitKind
from bm_widget.core.words import counted, listing, sentence
from bm_widget.rules import combat
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.movement import routes
from bm_widget.rules.position import attack_veto, target_at
from bm_widget.rules.unit_decision import ByTarget

Stage = Literal["ready", "moved", "finished", "attacked", "acted", "entered"]
"""How far a unit has got in this turn.

A unit that has "moved" may still attack. It is "finished" once another unit acts. One that has
"acted" took a module's action in place of its attack. One that has "entered" came onto the board.
"""


class Standard:
    """What a unit does when a card commands it. The cannon and the Ogre override parts of this."""

    attack_verb = "attack"
    """The verb of an action that names one of its targets."""
    order_verb = "attack"
    """The verb of the actions that `attack_orders` offers."""
    attack_words = "attack"
    """For a refusal: "The orcs can attack c7"."""
    attacks_are_called = "Attacks"
    """For a refusal: "Attacks come after all the moves"."""
    card_text = "Every unit shown may act."
    """Printed on a Battle card that shows only units with this behaviour."""

    def targets(self, context: RuleContext, unit: Piece) -> list[Piece]:
        """What the unit can attack from where it stands."""
        return combat.targets(context, unit)

    def attack_orders(self, context: RuleContext, unit: Piece) -> ByTarget:
        """The actions, other than moves, that a Battle card offers the unit."""
        orders = {}
        for target in self.targets(context, unit):
            orders[target.hex] = action(self.attack_verb, unit.hex, target.hex)
        return orders

    def carry_out(self, context: RuleContext, unit: Piece, order: Action) -> Procedure[bool | None]:
        """Play one of `attack_orders`. Gives True if the player ended the turn during it."""
        return combat.attack(context, unit, combat.aimed_at(context, unit, order))

    def attack_origins(self, context: RuleContext, unit: Piece, steps: int) -> Iterable[str]:
        """The hexes from which it could attack with dice, on a card that lets it move `steps`."""
        if unit.figures.moves_or_attacks:
            return [unit.hex]
        return [unit.hex, *routes(context, unit, steps)]

    def describe(self, kind: UnitKind, ruleset: Ruleset) -> str:
        moves = f"Moves {move_in_words(kind)}"
        if kind.missile:
            fights = f"{moves} or shoots up to {kind.range} hexes, never both."
        else:
            fights = f"{moves}, then attacks a neighbour."
        return f"{ruleset.sides[kind.side]} {kind.unit_class}, with {dice_in_words(kind)}. {fights}"

    def prompt(self, unit: Piece, has_target: bool) -> str:
        """What to tell the player when this is the only unit left to act."""
        if has_target:
            return f"Move the {unit}, or pick a target."
        return f"Move the {unit} to a marked hex, or end the turn."

    def stage_refusal(
        self, unit: Piece, stage: Stage, moving: bool, steps: int
    ) -> IllegalActionError | None:
        """Refuse a move, or else an attack, because of what the unit has done in this turn."""
        if stage == "ready":
            return None
        has, attacked = unit_has(unit), stage == "attacked"
        if stage == "acted":
            return IllegalActionError(
                "already_attacked",
                f"{has} taken an action in place of attacking, "
                "and that ends a unit's part in the turn.",
            )
        if unit.figures.moves_or_attacks and attacked == moving:
            return IllegalActionError("move_or_attack", self._not_both(unit, attacked))
        if attacked:
            return IllegalActionError(
                "already_attacked", f"{has} attacked, and that ends a unit's part in the turn."
            )
        if moving:
            advice = " Give a longer move as one order, to its last hex." if steps > 1 else ""
            return IllegalActionError(
                "already_moved", f"{has} moved. A unit moves once on a card.{advice}"
            )
        if stage == "finished":
            return IllegalActionError(
                "unit_finished", f"{has} finished. Each unit finishes before the next starts."
            )
        return None

    def attack_refusal(
        self, context: RuleContext, unit: Piece, order: Action
    ) -> IllegalActionError:
        """Refuse an attack that is not on offer, though the unit is free to make one."""
        if order.verb != self.attack_verb:
            return self._wrong_verb(f"Try '{self.attack_verb} {unit.hex} {order.target}'.")
        rule, reason = self._target_fault(context, unit, order.target)
        hexes = listing((target.hex for target in self.targets(context, unit)), "or")
        return IllegalActionError(rule, f"{reason} The {unit} can {self.attack_words} {hexes}.")

    def _target_fault(self, context: RuleContext, unit: Piece, hex: str) -> tuple[str, str]:
        target = target_at(context, unit.side, hex)
        if target is None:
            return "no_target", f"There is no unit on {hex}."
        if target.side == unit.side:
            return "friendly_target", "A unit cannot attack its own side."
        kind, gap = unit.figures, distance(unit.hex, hex)
        if gap <= self._range(kind) and (veto := attack_veto(context, unit, target)):
            return veto.rule, str(veto)
        limit = f"The range is {kind.range}" if kind.missile else "Melee reaches a neighbour only"
        return "out_of_range", f"{limit}, and {hex} is {gap} hexes away."

    def _range(self, kind: UnitKind) -> float:
        return kind.range

    def _wrong_verb(self, advice: str) -> IllegalActionError:
        return IllegalActionError("not_a_cannon", f"Only a cannon fires. {advice}")

    def _not_both(self, unit: Piece, attacked: bool) -> str:
        done = "attacked" if attacked else "moved"
        rule = unit.figures.agree("move or attack", "moves or attacks")
        return f"{unit_has(unit)} {done}. {sentence(unit.kind)} {rule}, not both."


STANDARD = Standard()


def move_in_words(kind: UnitKind) -> str:
    """Such as "a hex" or "up to 3 hexes (flying over units and terrain)"."""
    hexes = "a hex" if kind.move == 1 else f"up to {kind.move} hexes"
    return f"{hexes} (flying over units and terrain)" if kind.flying else hexes


def dice_in_words(kind: UnitKind) -> str:
    """Such as "3 dice" or "5 dice in attack and 3 in defence"."""
    dice = counted(kind.combat, "die", "dice")
    if kind.defence != kind.combat:
        dice += f" in attack and {kind.defence} in defence"
    if kind.rerolls:
        dice += f", and {counted(kind.rerolls, 'reroll')} of attack dice that miss"
    return dice


def unit_has(unit: Piece) -> str:
    """The start of a sentence, such as "The orcs on d7 have"."""
    return f"The {unit} {unit.figures.agree('have', 'has')}"
