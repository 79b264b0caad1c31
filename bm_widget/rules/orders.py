"""The units that a card commands: each gets one move, then one attack."""

from collections.abc import Mapping
from typing import Literal

from bm_widget.core.actions import END_MOVES, END_TURN, Action, action, read_action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.units import Piece
from bm_widget.core.words import counted, listing, sentence
from bm_widget.rules import refusals
from bm_widget.rules.combat import aimed_at, attack, attacks
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.module_actions import do_extra
from bm_widget.rules.movement import end_of, move, moves
from bm_widget.rules.reactions import settle
from bm_widget.rules.unit_decision import NOT_YET, NOTHING, Scope, UnitDecision
from bm_widget.rules.units.cannon import fire, shots
from bm_widget.rules.units.ogre import play_ogre_cards

# "moved" may still attack. "left" moved, and then another unit acted.
# "acted" took a module's action in place of its attack.
Stage = Literal["ready", "moved", "left", "attacked", "acted", "entered"]
_ABLE = {"ready", "moved"}
# With "moves" and then "attacks", every unit moves before any attacks.
Phase = Literal["all", "moves", "attacks"]
_ENDINGS = {"all": (END_TURN,), "moves": (END_MOVES, END_TURN), "attacks": (END_TURN,)}


def command_units(
    context: RuleContext,
    side: str,
    steps: Mapping[int, int],
    entered: list[Piece],
    phase: Phase = "all",
) -> Procedure[None]:
    """`steps` holds the units on the board that are to act, by id, and how far each may move."""
    state = context.state
    stages: dict[int, Stage] = dict.fromkeys(steps, "ready")
    for newcomer in entered:
        stages[newcomer.id] = "entered"
    if phase == "all" and len(steps) == 1:
        unit = state.units.get(next(iter(steps)))
        if unit and unit.figures.unit_class == "ogre":
            stages[unit.id] = "attacked"
            if not (yield from play_ogre_cards(context, unit)):
                return

    mover = None
    while (order := (yield Orders(side, context, steps, stages, phase))) != END_TURN:
        if order == END_MOVES:
            phase = "attacks"
            continue
        unit, verb = state.occupants[order.origin or order.target], order.verb
        if mover is not None and phase == "all":
            stages[mover] = "left"
        stages[unit.id], mover = "attacked", None
        if verb == "move":
            stages[unit.id], mover = "moved", unit.id
            yield from move(context, unit, order.target, steps[unit.id])
        elif verb == "attack":
            yield from attack(context, unit, aimed_at(context, unit, order))
        elif verb == "fire":
            yield from fire(context, unit, aimed_at(context, unit, order))
        elif verb != "activate":
            stages[unit.id] = "acted"
            yield from do_extra(context, unit, order)
        elif not (yield from play_ogre_cards(context, unit)):
            return
        yield from settle(context)


class Orders(UnitDecision):
    """Which of the turn's units acts next, and how."""

    def __init__(
        self,
        side: str,
        context: RuleContext,
        steps: Mapping[int, int],
        stages: Mapping[int, Stage],
        phase: Phase,
    ) -> None:
        self.side = side
        self.context = context
        self.steps = steps
        self.stages = stages
        self.phase = phase
        self.endings = _ENDINGS[phase]
        self._scopes = None  # Far quicker to read here than on the class.

    def survey(self) -> list[Scope]:
        context, phase = self.context, self.phase
        state = context.state
        units, foes, around = state.units, state.foes[self.side], state.grid.around
        is_plain = not context.hooks.changes_targets
        scopes: list[Scope] = []
        for id, stage in self.stages.items():
            if stage not in _ABLE or id not in units:
                continue
            unit, steps = units[id], NOTHING
            ruleset = unit.figures
            unit_class = ruleset.unit_class
            if stage == "moved":
                if ruleset.moves_or_attacks:
                    continue
            elif phase != "attacks" and unit_class != "ogre":
                steps = moves(context, unit, self.steps[id])
            if phase == "moves":
                blows = NOT_YET
            elif unit_class == "ogre":
                blows = {unit.hex: action("activate", "", unit.hex)}
            elif unit_class == "cannon":
                blows = shots(context, unit)
            elif is_plain and foes.isdisjoint(around[ruleset.range][unit.hex]):
                blows = NOTHING
            else:
                blows = attacks(context, unit)
            if steps or blows:
                scopes.append((unit, steps, blows))
        return scopes

    def armed(self) -> list[Piece]:
        if self.phase == "moves":
            return []
        return [
            unit
            for id, stage in self.stages.items()
            if stage in _ABLE
            and (unit := self.context.state.units.get(id))
            and unit.figures.unit_class != "ogre"
            and (stage == "ready" or not unit.figures.moves_or_attacks)
        ]

    def understand(self, action: Action) -> Action:
        """A move may name its way, as in "move a1 c1 via b1", and may be stopped short on it."""
        order, _, via = action.partition(" via ")
        wish = read_action(order)
        unit = self.context.state.occupants.get(wish.origin)
        if wish.verb != "move" or wish.piece or not unit or unit.id not in self.steps:
            return action
        end = end_of(self.context, unit, self.steps[unit.id], wish.target, via)
        return Action("move", unit.hex, end) if end else action

    def _able(self) -> list[Piece]:
        hexes = dict.fromkeys(order.origin or order.target for order in self.actions)
        return [self.context.state.occupants[hex] for hex in hexes if hex]

    def prompt(self) -> str:
        able = self._able()
        if self.phase == "moves":
            first = (
                f"{counted(len(able), 'unit')} may move." if able else "No unit is left to move."
            )
            return f"{first} End the moves to go on to the attacks."
        if not able:
            return "Nothing is left to do. End the turn."
        if extras := self.options():
            labels = listing((option.label for option in extras.values()), "or")
            others = " Or pick a unit, to move or attack." * (len(self.actions) > len(extras) + 1)
            return f"{labels}, in place of that unit's attack.{others}"
        if self.phase == "attacks":
            return f"{counted(len(able), 'unit')} may attack. Pick one, and then its target."
        for unit in able:
            if self.stages[unit.id] == "moved":
                otherwise = "go on to another unit" if len(able) > 1 else "end the turn"
                return f"The {unit} may attack: pick a target, or {otherwise}."
        if len(able) > 1:
            return f"{len(able)} units are ready. Pick one, then a hex to move to or a target."
        unit = able[0]
        if unit.figures.unit_class == "ogre":
            return f"Pick the {unit} to start turning his cards."
        if unit.figures.unit_class == "cannon":
            return f"Move the {unit}, or pick any enemy to fire at."
        if any(order.verb == "attack" for order in self.actions):
            return f"Move the {unit}, or pick a target."
        return f"Move the {unit} to a marked hex, or end the turn."

    def refusal(self, action: Action) -> IllegalActionError:
        if not refusals.is_order(action):
            return super().refusal(action)
        if refusal := refusals.for_actor(self.context.state, self.side, action):
            return refusal
        unit = self.context.state.occupants[action.origin]
        if refusal := self._out_of_order(unit, moving=action.verb == "move"):
            return refusal
        return refusals.for_target(self.context, unit, action, self.steps[unit.id])

    def why_unarmed(self, unit: Piece) -> IllegalActionError:
        return self._out_of_order(unit, moving=False) or self.why_inactive(unit)

    def why_inactive(self, unit: Piece) -> IllegalActionError:
        if refusal := self._out_of_order(unit, moving=self.phase == "moves"):
            return refusal
        if self.phase != "all":
            lack = "no free hex to move to" if self.phase == "moves" else "no enemy in reach"
            return IllegalActionError(
                "no_target", f"The {unit} {unit.figures.agree('have', 'has')} {lack}."
            )
        have = unit.figures.agree("have", "has")
        lack = f"{have} moved" if self.stages[unit.id] == "moved" else "cannot move"
        return IllegalActionError("no_target", f"The {unit} {lack}, and {have} no enemy in reach.")

    def _out_of_order(self, unit: Piece, moving: bool) -> IllegalActionError | None:
        """Refuse a unit that may not move, or attack, at this point of the turn."""
        ruleset, stage = unit.figures, self.stages.get(unit.id)
        has = f"The {unit} {ruleset.agree('have', 'has')}"
        if stage is None:
            able = listing(other.hex for other in self._able())
            instead = f"Still to act: {able}." if self._able() else "End the turn for a new card."
            cards = (
                "This card does not command" if self.phase == "all" else "No card was played for"
            )
            return IllegalActionError("not_commanded", f"{cards} the {unit}. {instead}")
        if stage == "entered":
            return IllegalActionError(
                "just_entered", f"{has} just entered, and that is a unit's whole part in the turn."
            )
        if self.phase == "moves" and (not moving or ruleset.unit_class == "ogre"):
            return IllegalActionError(
                "moves_first",
                f"{'His cards' if ruleset.unit_class == 'ogre' else 'Attacks'} come after all "
                "the moves, so end moves first.",
            )
        if self.phase == "attacks" and moving:
            return IllegalActionError("moves_over", "The moves are over. Attack, or end the turn.")
        if ruleset.unit_class == "ogre":
            if stage == "ready":
                return IllegalActionError(
                    "ogre_card",
                    f"An Ogre acts by his own cards. Start them with 'activate {unit.hex}'.",
                )
            return IllegalActionError("unit_finished", f"{has} no Ogre card left this turn.")
        if stage == "ready":
            return None
        if stage == "acted":
            return IllegalActionError(
                "already_attacked",
                f"{has} taken an action in place of attacking, "
                "and that ends a unit's part in the turn.",
            )
        attacked = stage == "attacked"
        if ruleset.moves_or_attacks and attacked == moving:
            if ruleset.unit_class == "cannon":
                done, rule = "fired", "A cannon moves or fires"
            else:
                done, rule = (
                    "attacked",
                    f"{sentence(unit.kind)} {ruleset.agree('move or attack', 'moves or attacks')}",
                )
            return IllegalActionError(
                "move_or_attack", f"{has} {done if attacked else 'moved'}. {rule}, not both."
            )
        if attacked:
            return IllegalActionError(
                "already_attacked", f"{has} attacked, and that ends a unit's part in the turn."
            )
        if moving:
            whole = " Give a longer move as one order, to its last hex." * (self.steps[unit.id] > 1)
            return IllegalActionError(
                "already_moved", f"{has} moved. A unit moves once on a card.{whole}"
            )
        if stage == "left":
            return IllegalActionError(
                "unit_finished", f"{has} finished. Each unit finishes before the next starts."
            )
        return None
