"""Choosing the edge to deploy on."""

from collections.abc import Iterator
from dataclasses import dataclass

from bm_widget.core.actions import Action, action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import EdgeChosen
from bm_widget.core.units import enemy_of
from bm_widget.core.words import counted, listing
from bm_widget.core.zones import EDGES
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.setup.space import (
    Zones,
    edge_picker,
    fits,
    free_hexes,
    sides_without_room,
    to_deploy,
    zones_from,
)


def choose_edge(context: RuleContext) -> Procedure[None]:
    if context.scenario.deployment and context.state.off_board and not context.state.zones:
        choice = yield EdgeChoice(edge_picker(context), context)
        context.state.zones = zones_from(context, choice.piece)
        context.tell(EdgeChosen(edge_picker(context), choice.piece, names=context.ruleset.sides))


@dataclass(eq=False, repr=False)
class EdgeChoice(SetupDecision):
    def offer(self) -> Iterator[Action]:
        for edge in EDGES:
            if fits(self.context, zones_from(self.context, edge)):
                yield action("edge", "", "", edge)

    def prompt(self) -> str:
        other = self.context.ruleset.sides[enemy_of(self.side)]
        question = f"Pick the edge to deploy on. {other.does('take')} the opposite one."
        if closed := self.closed_edges():
            return f"{question} The armies do not fit if you pick {listing(closed, 'or')}."
        return question

    def closed_edges(self) -> list[str]:
        return [edge for edge in EDGES if action("edge", "", "", edge) not in self.actions]

    def refusal(self, action: Action) -> IllegalActionError:
        if action.verb != "edge" or action.piece not in EDGES or action.target:
            return super().refusal(action)
        others = listing((offered.piece for offered in self.actions), "or")
        reason = self._why_no_room(zones_from(self.context, action.piece))
        return IllegalActionError(
            "no_room",
            f"From the {action.piece}, the armies would not both fit: {reason}. Pick {others}.",
        )

    def _why_no_room(self, zones: Zones) -> str:
        for side in sides_without_room(self.context, zones):
            units = counted(len(to_deploy(self.context, side)), "unit")
            free = len(free_hexes(self.context, side, zones[side]))
            name = self.context.ruleset.sides[side]
            return (
                f"{name.does('have')} {units}, each needing a hex that it may enter, "
                f"and would have {counted(free, 'free hex', 'free hexes')}"
            )
        return "their zones would overlap"
