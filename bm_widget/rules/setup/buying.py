"""Buying an army with points."""

from collections.abc import Iterator
from dataclasses import dataclass

from bm_widget.core.actions import Action, action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import ArmyBought
from bm_widget.core.units import Piece, UnitKind
from bm_widget.core.words import counted
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.setup.space import buyers, fixed_units, for_sale, zones_with_room

END_BUYING = Action("end buying")


def buy_armies(context: RuleContext) -> Procedure[None]:
    state = context.state
    for side in buyers(context):
        while (choice := (yield Purchase(side, context))) != END_BUYING:
            kind = context.ruleset.kind(choice.piece)
            id = max((unit.id + 1 for unit in state.living()), default=0)
            state.off_board += (Piece(max(id, fixed_units(context)), kind, side, "", 0, False),)
        army, points = tuple(state.waiting(side)), points_of(context, side)
        context.tell(ArmyBought(side, army, points, names=context.ruleset.sides))


def points_of(context: RuleContext, side: str) -> int:
    return sum(unit.figures.points for unit in context.state.living() if unit.side == side)


def purchase_of(kind: UnitKind) -> Action:
    return action("buy", "", "", kind.name)


@dataclass(eq=False, repr=False)
class Purchase(SetupDecision):
    """Which unit to add to the army next."""

    @property
    def maximum(self) -> int:
        return self.context.scenario.max_points or 0

    @property
    def spent(self) -> int:
        return points_of(self.context, self.side)

    def offer(self) -> Iterator[Action]:
        left = self.maximum - self.spent
        for kind in for_sale(self.context, self.side):
            if kind.points <= left and zones_with_room(self.context, more=(kind,)) is not None:
                yield purchase_of(kind)
        if self.spent:
            yield END_BUYING

    def taken(self) -> tuple[Action, ...]:
        return tuple(purchase_of(unit.figures) for unit in self.context.state.waiting(self.side))

    def prompt(self) -> str:
        return f"Buy an army of up to {self.maximum} points: {self.maximum - self.spent} are left."

    def refusal(self, action: Action) -> IllegalActionError:
        if action == END_BUYING:
            return IllegalActionError("empty_army", "An army needs at least one unit.")
        if action.verb != "buy":
            return super().refusal(action)
        try:
            kind = self.context.ruleset.kind(action.removeprefix("buy").strip())
        except ValueError as error:
            return IllegalActionError("unknown_kind", str(error))
        if kind.side != self.side:
            sides, fight = self.context.ruleset.sides, kind.agree("fight", "fights")
            return IllegalActionError(
                "wrong_side",
                f"The {kind.name} {fight} for {sides[kind.side]}, and a side buys only its own "
                "kinds. To field the other side's, give the scenario a bm.Army.",
            )
        if kind not in for_sale(self.context, self.side):
            return IllegalActionError("not_for_sale", f"This game's point list has no {kind.name}.")
        if (total := self.spent + kind.points) > self.maximum:
            return IllegalActionError(
                "over_points",
                f"With the {kind.name} the army would cost {self.spent} + {kind.points} = {total} "
                f"points, and the maximum is {self.maximum}.",
            )
        army = counted(len(self.taken()), "unit")
        return IllegalActionError(
            "no_room", f"The army has {army}, and its zone has no room for the {kind.name} too."
        )
