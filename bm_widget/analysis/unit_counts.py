"""What the units of each kind did, added up over games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bm_widget.core.events import Attacked, Destroyed, Event, Fired, Wounded
from bm_widget.core.units import Piece

DEEDS = ("fielded", "lost", "attacks", "wounds", "kills", "points_destroyed", "friendly_wounds")
NO_UNIT = ""  # In place of a kind, for harm such as a drain.


@dataclass
class Tally:
    """Whole numbers, so that the order of adding cannot change a total."""

    deeds: Counter[tuple[str, str]] = field(default_factory=Counter)  # By kind and deed.
    falls: Counter[tuple[str, str]] = field(default_factory=Counter)  # By side and hex.

    def add(self, other: "Tally") -> None:
        self.deeds.update(other.deeds)
        self.falls.update(other.falls)

    def count(self, events: Iterable[Event], survivors: Iterable[Piece]) -> None:
        self.deeds.update((unit.kind, "fielded") for unit in survivors)
        for event in events:
            if type(event) is Attacked or type(event) is Fired:
                self.deeds[event.attacker.kind, "attacks"] += 1
            elif type(event) is Wounded:
                self._credit(event, event.wounds)
            elif type(event) is Destroyed:
                unit = event.unit
                self.deeds[unit.kind, "fielded"] += 1
                self.deeds[unit.kind, "lost"] += 1
                self.falls[unit.side, unit.hex] += 1
                self._credit(event, unit.lives)

    def _credit(self, harm: Wounded | Destroyed, wounds: int) -> None:
        kind = harm.by.kind if harm.by else NO_UNIT
        if harm.by and harm.by.side == harm.unit.side:
            self.deeds[kind, "friendly_wounds"] += wounds
            return
        self.deeds[kind, "wounds"] += wounds
        if isinstance(harm, Destroyed):
            self.deeds[kind, "kills"] += 1
            self.deeds[kind, "points_destroyed"] += harm.unit.figures.points
