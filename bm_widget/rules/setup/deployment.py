"""Placing units in their zone: before the battle, or as their cards turn up."""

from collections.abc import Iterator
from dataclasses import dataclass

from bm_widget.core.actions import PASS, Action, action
from bm_widget.core.cards import Card
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.events import Deployed, DeployedFaceDown, Revealed
from bm_widget.core.maps import read_hex
from bm_widget.core.matching import can_match
from bm_widget.core.units import SIDES, Piece, ranked_kind
from bm_widget.core.words import find_name, listing
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.reactions import arrive
from bm_widget.rules.refusals import obstructed
from bm_widget.rules.setup.decision import SetupDecision
from bm_widget.rules.setup.space import free_hexes, to_deploy


def deploy_armies(context: RuleContext) -> Procedure[None]:
    """The sides take turns to place one unit, Chaos first."""
    if context.scenario.deployment == "entering":
        return
    hidden, names = context.scenario.deployment == "hidden", context.ruleset.sides
    placed: list[Piece] = []
    sides = ["chaos", "imperial"]
    while sides:
        side = sides.pop(0)
        decision = Deployment(side, context, to_deploy(context, side))
        if decision.is_possible():
            placed.append(unit := _place(decision, (yield decision)))
            if hidden:
                context.tell(DeployedFaceDown(side, unit.hex, names=names))
            else:
                context.tell(Deployed(unit, names=names))
            sides.append(side)
    if hidden:
        for side in SIDES:
            if own := tuple(unit for unit in placed if unit.side == side):
                context.tell(Revealed(side, own, names=names))


def bring_on(
    context: RuleContext, side: str, units: list[Piece], why: str, optional: bool = False
) -> Procedure[list[Piece]]:
    """Units that are off the board enter their zone, as far as there is room."""
    entered: list[Piece] = []
    ids = {unit.id for unit in units}
    while True:
        waiting = [unit for unit in context.state.off_board if unit.id in ids]
        entry = Entry(side, context, waiting, why, optional)
        if not entry.is_possible() or (choice := (yield entry)) == PASS:
            return entered
        entered.append(unit := _place(entry, choice))
        context.tell(Deployed(unit, names=context.ruleset.sides))
        yield from arrive(context, unit, "entry")


def entrants(context: RuleContext, card: Card) -> list[Piece]:
    """The units that a card could bring on now."""
    if context.scenario.deployment != "entering":
        return []
    waiting = [unit for unit in context.state.off_board if card.applies_to(unit)]
    return waiting if Deployment(card.side, context, waiting).is_possible() else []


def _place(decision: "Deployment", choice: Action) -> Piece:
    state, unit = decision.context.state, decision.by_name()[choice.piece]
    state.remove(unit)
    state.put(placed := unit.moved_to(choice.target))
    return placed


@dataclass(eq=False, repr=False)
class Deployment(SetupDecision):
    """Which of `units` to place next, and where."""

    units: list[Piece]

    @property
    def zone(self) -> tuple[str, ...]:
        return self.context.state.zones.get(self.side, ())

    def is_possible(self) -> bool:
        free = free_hexes(self.context, self.side, self.zone).values() if self.units else ()
        return any(unit.figures.unit_class in admits for admits in free for unit in self.units)

    def by_name(self) -> dict[str, Piece]:
        """The first unit of each name that an action can give."""
        named: dict[str, Piece] = {}
        for unit in self.units:
            named.setdefault(ranked_kind(unit), unit)
        return named

    def offer(self) -> Iterator[Action]:
        free = free_hexes(self.context, self.side, self.zone)
        for name, unit in self.by_name().items():
            suitable = {
                admits
                for admits in set(free.values())
                if unit.figures.unit_class in admits
                and self._leaves_room(unit, admits, [*free.values()])
            }
            yield from (action("deploy", "", hex, name) for hex in free if free[hex] in suitable)

    def _leaves_room(
        self, unit: Piece, taken: tuple[str, ...], free: list[tuple[str, ...]]
    ) -> bool:
        """Whether the others would fit if `unit` took a hex that admits the classes `taken`."""
        if self.context.hooks.keeps_reserves:
            return True
        free.remove(taken)
        return can_match((o.figures.unit_class for o in self.units if o is not unit), free)

    def prompt(self) -> str:
        face_down = ", face down," if self.context.scenario.deployment == "hidden" else ""
        room = len(free_hexes(self.context, self.side, self.zone))
        if room < len(self.units):
            left = f"{room} to go, and the rest wait"
        else:
            left = f"{len(self.units)} to go"
        return f"Deploy a unit{face_down} on a free hex of your zone. {left}."

    def understand(self, action: Action) -> Action:
        """A kind's name alone will do where only its elites are left."""
        if action.verb == "deploy":
            names = self.by_name()
            name = find_name(action.piece, names) or find_name(f"elite {action.piece}", names)
            return Action("deploy", action.origin, action.target, name or action.piece)
        return action

    def refusal(self, action: Action) -> IllegalActionError:
        if action.verb != "deploy" or action.origin or not (action.target and action.piece):
            return super().refusal(action)
        try:
            hex = read_hex(action.target, self.context.scenario.map)
        except ValueError as error:
            return IllegalActionError("off_map", str(error))
        unit = self.by_name().get(action.piece)
        if unit is None:
            return IllegalActionError(
                "not_waiting",
                f"{self.side_name.does('be')} to deploy, and {self.side_name.agree('have', 'has')} "
                f"no {action.piece} to place now, only {listing(self.by_name())}.",
            )
        return self._place_refusal(unit, hex)

    def _place_refusal(self, unit: Piece, hex: str) -> IllegalActionError:
        state, side = self.context.state, self.side_name
        if hex not in self.zone:
            example = self.actions[0].target
            return IllegalActionError(
                "outside_zone",
                f"{side.does('deploy')} in {side.its} own zone, as on {example}, and not on {hex}.",
            )
        if hex in state.occupants:
            return IllegalActionError("occupied", f"A hex holds one unit, and {hex} has one.")
        if not state.grid.admits(unit.figures.unit_class, hex):
            return IllegalActionError(*obstructed(state.grid, unit, hex))
        if hex in self.context.scenario.objectives.get(self.side, ()):
            return IllegalActionError(
                "outside_zone", f"{side.does('have')} to capture {hex}, not start on it."
            )
        return IllegalActionError(
            "no_room", f"With the {unit.kind} on {hex}, the rest of the army would have no room."
        )


@dataclass(eq=False, repr=False)
class Entry(Deployment):
    """Placing a unit during the battle. Units for which there is no room wait for later."""

    why: str
    optional: bool
    rule = "must_enter"

    def offer(self) -> Iterator[Action]:
        yield from super().offer()
        if self.optional:
            yield PASS

    def _leaves_room(
        self, unit: Piece, taken: tuple[str, ...], free: list[tuple[str, ...]]
    ) -> bool:
        return True

    def prompt(self) -> str:
        or_pass = ", or pass" if self.optional else ""
        return f"{self.why} Deploy on a free hex of your zone{or_pass}."
