"""The best play that follows an action, kept in words once the search itself is thrown away."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bm_widget.core import events
from bm_widget.core.actions import Action
from bm_widget.core.words import counted
from bm_widget.search.expectimax import Result, Search
from bm_widget.search.explorer import Node
from bm_widget.search.goals import Number


class Way(NamedTuple):
    """One way that an action can turn out."""

    chance: Fraction
    words: str
    then: "Plan"


@dataclass(eq=False)
class Plan:
    """An action by `side`, and what may follow it. At the end there is only the value."""

    value: Number
    side: str = ""
    action: Action | None = None
    ways: Sequence[Way] = ()


class Planner:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._plans: dict[Hashable, Plan] = {}
        self._endings: dict[Number, Plan] = {}

    def plan(self, node: Node, result: Result) -> Plan:
        search, explorer, action = self._search, self._search.explorer, result.answers[-1]
        chances: dict[tuple[str, Plan], Fraction] = defaultdict(Fraction)
        for ways, out_of, route in explorer.outcomes(node, result.answers):
            words = describe(explorer.context.events[len(node.events) :])
            if explorer.is_at_end:
                value = search.goal.score(explorer.context)
                then = self._endings.setdefault(value, Plan(value))
            elif (key := search.key(route)) in self._plans:
                then = self._plans[key]
            else:
                onward = explorer.node(key, route)
                then = self._plans[key] = self.plan(onward, search.best(onward))
            chances[words, then] += Fraction(ways, out_of)
        found = [Way(chance, words, then) for (words, then), chance in chances.items()]
        return Plan(result.value, node.side, action, found)


def results_of(plan: Plan) -> dict[Number, Fraction]:
    """The chance of each value at the end."""
    known: dict[Plan, dict[Number, Fraction]] = {}

    def results(plan: Plan) -> dict[Number, Fraction]:
        if not plan.ways:
            return {plan.value: Fraction(1)}
        if plan not in known:
            chances = known[plan] = defaultdict[Number, Fraction](Fraction)
            for way in plan.ways:
                for value, chance in results(way.then).items():
                    chances[value] += way.chance * chance
        return known[plan]

    return results(plan)


def describe(happened: Sequence[events.Event]) -> str:
    """What chance has brought about, in a few words."""
    harmed = any(isinstance(event, events.Wounded | events.Destroyed) for event in happened)
    parts = []
    for event in happened:
        match event:
            case events.Attacked(hits=hits) if not harmed:
                parts.append(counted(hits, "hit") if hits else "no hit")
            case events.Wounded(unit=unit, wounds=wounds):
                parts.append(f"{counted(wounds, 'wound')} to {unit}")
            case events.Destroyed(unit=unit):
                parts.append(f"{unit} destroyed")
            case events.TileTurned(tile=tile):
                parts.append(f"{tile} tile")
            case events.Misfired(tile=tile):
                parts.append(f"misfire with {tile} tile")
            case events.OgreCardTurned(card=card):
                parts.append(f"{card} card")
            case events.CardTurned(card=card, names=names):
                parts.append(f"card {names.card(card)}")
            case events.Reported(text=text):
                parts.append(text.rstrip("."))
    return ", ".join(parts)
