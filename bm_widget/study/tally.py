"""What the units of each kind did, added up over games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bm_widget.model.events import (
    Attacked,
    Destroyed,
    Event,
    Fired,
    Misfired,
    TargetHit,
    TileLaid,
    Wounded,
)
from bm_widget.model.units import Piece, is_fixture

DEEDS = ("fielded", "lost", "attacks", "wounds", "kills", "points_destroyed", "friendly_wounds")
_LANDINGS = {TileLaid, TargetHit, Misfired}
_TELLING = {Attacked, Fired, Wounded, Destroyed, *_LANDINGS}


@dataclass
class Tally:
    """Whole numbers, so that the order of adding cannot change a total."""

    deeds: Counter[tuple[str, str]] = field(default_factory=Counter)  # By kind and deed.
    falls: Counter[tuple[str, str]] = field(default_factory=Counter)  # By side and hex.

    def add(self, other: "Tally") -> None:
        self.deeds.update(other.deeds)
        self.falls.update(other.falls)

    def count(self, events: Iterable[Event], survivors: Iterable[Piece]) -> None:
        """Harm is credited to the dice or the ball that did it. A fall or a drain is nobody's."""
        self.deeds.update((unit.kind, "fielded") for unit in survivors)
        cannon, landed = None, False
        for event in events:
            if type(event) not in _TELLING:
                landed = False
                continue
            if isinstance(event, Attacked):
                self.deeds[event.attacker.kind, "attacks"] += 1
                self._credit(event.attacker, event.defender, event.hits, event.defender.lives)
            elif isinstance(event, Fired):
                cannon = event.attacker
                self.deeds[cannon.kind, "attacks"] += 1
            elif isinstance(event, Wounded) and cannon and landed:
                self._credit(cannon, event.unit, event.wounds, event.unit.lives + event.wounds)
            elif isinstance(event, Destroyed):
                unit = event.unit
                self.deeds[unit.kind, "fielded"] += 1
                self.deeds[unit.kind, "lost"] += 1
                self.falls[unit.side, unit.hex] += 1
                if cannon and landed:
                    self._credit(cannon, unit, unit.lives, unit.lives)
            landed = type(event) in _LANDINGS

    def _credit(self, unit: Piece, victim: Piece, hits: int, lives: int) -> None:
        if is_fixture(victim):
            return
        if victim.side == unit.side:
            self.deeds[unit.kind, "friendly_wounds"] += min(hits, lives)
            return
        self.deeds[unit.kind, "wounds"] += min(hits, lives)
        if hits >= lives:
            self.deeds[unit.kind, "kills"] += 1
            self.deeds[unit.kind, "points_destroyed"] += victim.figures.points
