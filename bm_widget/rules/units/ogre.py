"""The Ogre Champion, who acts by turning cards of his own."""

from collections.abc import Iterable
from dataclasses import dataclass

from bm_widget.core.actions import END_TURN, PASS, Action, action
from bm_widget.core.chance import Pile, draw_from, without
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import OgreCardTurned
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece, UnitKind
from bm_widget.rules import refusals
from bm_widget.rules.combat import aimed_at, attack
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Loop, Procedure
from bm_widget.rules.module_actions import do_extra
from bm_widget.rules.movement import move, moves, routes, stops
from bm_widget.rules.reactions import settle
from bm_widget.rules.unit_decision import (
    ATTACKS_COME_LATER,
    NO_ACTIONS,
    ByTarget,
    UnitActions,
    UnitDecision,
)
from bm_widget.rules.units.standard import (
    STANDARD,
    Stage,
    Standard,
    dice_in_words,
    move_in_words,
    unit_has,
)


class Ogre(Standard):
    """A Battle card lets him turn his own cards, each of which gives him one move or one attack."""

    order_verb = "activate"
    attacks_are_called = "His cards"
    card_text = "He turns his own cards."

    def attack_orders(self, context: RuleContext, unit: Piece) -> ByTarget:
        return {unit.hex: action("activate", "", unit.hex)}

    def carry_out(self, context: RuleContext, unit: Piece, order: Action) -> Procedure[bool]:
        return _play_cards(context, unit)

    def attack_origins(self, context: RuleContext, unit: Piece, steps: int) -> Iterable[str]:
        """If his cards come in the best order."""
        cards = context.ruleset.ogre_cards
        if "attack" not in cards or len(cards) <= unit.wounds:
            return ()
        found, frontier = {unit.hex}, {unit.hex}
        for _ in range(min(cards.count("move"), len(cards) - unit.wounds - 1)):
            ends = (routes(context, unit.moved_to(hex), unit.figures.move) for hex in frontier)
            reached = set().union(*ends) - found
            found |= reached
            frontier = {hex for hex in reached if not stops(context, unit, hex)}
        return found

    def describe(self, kind: UnitKind, ruleset: Ruleset) -> str:
        return (
            f"{ruleset.sides[kind.side]} champion, with {dice_in_words(kind)}. "
            f"He turns {len(ruleset.ogre_cards)} cards of his own, "
            f"one fewer for each wound, and each lets him move {move_in_words(kind)} or attack."
        )

    def prompt(self, unit: Piece, has_target: bool) -> str:
        return f"Pick the {unit} to start turning his cards."

    def stage_refusal(
        self, unit: Piece, stage: Stage, moving: bool, steps: int
    ) -> IllegalActionError:
        if stage == "ready":
            return IllegalActionError(
                "ogre_card",
                f"An Ogre acts by his own cards. Start them with 'activate {unit.hex}'.",
            )
        return IllegalActionError("unit_finished", f"{unit_has(unit)} no Ogre card left this turn.")


@dataclass(eq=False, repr=False)
class OgreCard(UnitDecision):
    """What to do with the Ogre card just turned. On an Attack card he attacks as any unit does."""

    side: str
    context: RuleContext
    ogre: Piece
    card: str
    pile: Pile  # The cards not yet turned.
    stopped: bool  # He has entered a hex that ends a move, so he moves no more in this turn.
    loop: Loop | None
    loop_variables = "ogre", "card", "pile", "stopped"
    endings = PASS, END_TURN

    def find_by_unit(self) -> list[UnitActions]:
        context, ogre = self.context, self.ogre
        may_move = self.card == "move" and not self.stopped
        steps = moves(context, ogre, ogre.figures.move) if may_move else NO_ACTIONS
        attacks = (
            STANDARD.attack_orders(context, ogre) if self.card == "attack" else ATTACKS_COME_LATER
        )
        return [(ogre, steps, attacks)] if steps or attacks else []

    def attackers(self) -> list[Piece]:
        return [self.ogre] if self.card == "attack" else []

    def ready(self) -> list[str]:
        return [self.ogre.hex]

    def prompt(self) -> str:
        usable = self.actions[0] != PASS
        if self.card == "attack":
            if usable:
                return "An Attack card: pick a target, or pass."
            return "An Attack card, but no enemy is next to him. Pass."
        if self.stopped:
            return "A Move card, but he has been stopped for this turn. Pass."
        if usable:
            return "A Move card: step to a marked hex, or pass."
        return "A Move card, but no hex is free. Pass."

    def refusal(self, action: Action) -> IllegalActionError:
        if not refusals.is_order(action):
            return super().refusal(action)
        if refusal := refusals.for_actor(self.context, self.side, action):
            return refusal
        if action.origin != self.ogre.hex:
            return self.why_inactive(self.context.state.occupants[action.origin])
        if action.verb != self.card:
            return IllegalActionError(
                "ogre_card", f"This Ogre card says {self.card}, not {action.verb}. Use it, or pass."
            )
        if self.card == "attack":
            return STANDARD.attack_refusal(self.context, self.ogre, action)
        if self.stopped:
            return self.why_inactive(self.ogre)
        return refusals.for_move(self.context, self.ogre, action.target, self.ogre.figures.move)

    def why_inactive(self, unit: Piece) -> IllegalActionError:
        if unit.id == self.ogre.id:
            return IllegalActionError("ogre_card", self.prompt())
        return IllegalActionError(
            "not_commanded", f"Only the {self.ogre} may act while the Ogre cards are being turned."
        )


def _play_cards(context: RuleContext, ogre: Piece) -> Procedure[bool]:
    """Turn the Ogre's cards. Gives True if the player ended the turn part of the way through."""
    state, cards = context.state, context.ruleset.ogre_cards
    total = len(cards) - ogre.wounds
    pile, stopped, loop = cards, False, Loop()
    while len(cards) - len(pile) < total and ogre.id in state.units:
        card = yield draw_from("ogre", pile)
        pile = without(pile, card)
        context.tell(OgreCardTurned(card, len(cards) - len(pile), total))
        turned = OgreCard(ogre.side, context, state.units[ogre.id], card, pile, stopped, loop)
        choice = yield turned
        ogre, card, pile, stopped = turned.ogre, turned.card, turned.pile, turned.stopped
        if choice == END_TURN:
            return True
        if choice.verb == "move":
            yield from move(context, ogre, choice.target, ogre.figures.move)
        elif choice.verb == "attack":
            yield from attack(context, ogre, aimed_at(context, ogre, choice))
        elif choice == PASS:
            context.events[-1] = OgreCardTurned(card, len(cards) - len(pile), total, passed=True)
        else:
            yield from do_extra(context, ogre, choice)
        yield from settle(context)
        now = state.units.get(ogre.id, ogre)
        stopped = stopped or (now.hex != ogre.hex and stops(context, now, now.hex))
    return False
