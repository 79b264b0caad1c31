"""The castle: its terrain, its Lord, and the Lord's orders for the gates.

The other modules ask about the castle too.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from bm_widget.kit import (
    CLASSES,
    PASS,
    Action,
    Advisor,
    Goal,
    Option,
    Piece,
    Position,
    Procedure,
    Referee,
    TerrainKind,
    distance,
    enemy_of,
)

NAME = "siege"
RAMPARTS = ("turret", "wall")
GATES = ("gate", "open gate")
# A defending bot opens the gates once its army is worth this many times the besieger's.
OPEN_GATE_RATIO = 1.3
# It also opens a gate that has no enemy within the first distance, and a goal within the second.
SAFE_DISTANCE, SALLY_DISTANCE = 2, 3

_NOT_ON_RIVER = ("open", "road"), "goes on a hex with no river"
_MELEE_LIMIT = "Only an Ogre, a flier, a siege tower or a unit on the castle attacks it in melee."
TERRAIN = {
    "turret": TerrainKind(
        ("infantry",),
        "Only infantry may stand here. They enter and leave by stairs, a wall or a turret, "
        "and ignore two retreats. " + _MELEE_LIMIT,
        *_NOT_ON_RIVER,
        joins=("stairs", *RAMPARTS),
        high_ground=True,
    ),
    "wall": TerrainKind(
        ("infantry",),
        "Only infantry may stand here. They enter and leave by a wall or a turret, "
        "and ignore one retreat. " + _MELEE_LIMIT,
        *_NOT_ON_RIVER,
        joins=RAMPARTS,
        high_ground=True,
    ),
    "stairs": TerrainKind(
        CLASSES,
        "Any unit may enter. They lead up to a turret, and melee against one has a die fewer.",
        *_NOT_ON_RIVER,
    ),
    "gate": TerrainKind(
        (),
        "No unit enters or sees through a closed gate. Each strike rolled against it in melee does "
        "1 damage. Infantry on the ramparts beside it may cross over.",
        *_NOT_ON_RIVER,
        bridges=RAMPARTS,
    ),
    "open gate": TerrainKind(
        CLASSES,
        "Any unit may enter. It cannot be attacked, nor closed while a unit stands in it.",
        *_NOT_ON_RIVER,
        bridges=RAMPARTS,
    ),
}


class Castle(NamedTuple):
    courtyard: tuple[str, ...]
    terrain: Mapping[str, str]  # The scenario's terrain, in which a broken gate still counts.
    defender: str

    def contains(self, hex: str) -> bool:
        """Whether the hex is part of the castle."""
        return hex in self.courtyard or self.terrain.get(hex) in TERRAIN

    def lord(self, view: Position) -> str | None:
        """The side with more units inside, if either has."""
        inside = Counter(unit.side for unit in view.units if self.contains(unit.hex))
        lead = inside["imperial"] - inside["chaos"]
        return None if not lead else "imperial" if lead > 0 else "chaos"


def castle_of(view: Position) -> Castle | None:
    """There is one if Siege is on and the scenario names a courtyard."""
    for module in view.modules:
        if module.name == NAME and (opening := view.opening(module)).courtyard:
            return Castle(opening.courtyard, view.scenario.terrain, opening.defender)
    return None


def lord_of(view: Position) -> str | None:
    castle = castle_of(view)
    return castle.lord(view) if castle else None


def on_rampart(view: Position, unit: Piece) -> bool:
    return view.terrain_at(unit.hex) in RAMPARTS


def hexes_of(view: Position, *kinds: str) -> list[str]:
    return [hex for hex in view.scenario.terrain if view.terrain_at(hex) in kinds]


def give_gate_orders(play: Referee, side: str) -> Procedure[None]:
    gates = [hex for hex in hexes_of(play, *GATES) if not play.unit_at(hex)]
    while gates and lord_of(play) == side:
        options = [_gate_option(play, side, hex) for hex in gates]
        leave = Option(PASS, label="Keep as is", reason="The gates are best as they are.")
        question = "As Lord of the castle, open or close any gate before your units act."
        only = "Gate orders come before any unit acts. Click a gate, or press Keep as is."
        chosen = yield from play.ask(
            side, question, [*options, leave], "gate_orders", only, optional=True
        )
        if (hex := chosen.value) is None:
            return
        opens = play.terrain_at(hex) == "gate"
        play.lay(hex, "open gate" if opens else "gate")
        text = f"{play.side_name(side).does('open' if opens else 'close')} the gate on {hex}."
        play.tell("gate", text, spot=hex, flash="Opens" if opens else "Closes", hex=hex, open=opens)
        gates.remove(hex)


def _gate_option(view: Position, side: str, hex: str) -> Option:
    opens = view.terrain_at(hex) == "gate"
    verb = "open" if opens else "close"
    return Option(
        Action(verb, target=hex),
        hex,
        label=f"{verb.title()} {hex}",
        hex=hex,
        gain=lambda bot: 1 if _wants_it_open(bot, side, hex) == opens else -1,
        reason="The army needs a way through." if opens else "It keeps the enemy out.",
    )


def _wants_it_open(bot: Advisor, side: str, gate: str) -> bool:
    castle = castle_of(bot.view)
    if castle is None or castle.defender != side:
        return True
    own, other = (
        sum(unit.figures.points * unit.lives for unit in bot.view.living(each))
        for each in (side, enemy_of(side))
    )
    return own > OPEN_GATE_RATIO * other or _is_time_to_sally(bot.view, castle, gate)


def _is_time_to_sally(view: Position, castle: Castle, gate: str) -> bool:
    """Whether no enemy is near the gate, and the garrison has a goal or a unit outside it."""
    side = castle.defender
    if any(distance(u.hex, gate) <= SAFE_DISTANCE for u in view.units if u.side != side):
        return False
    goals = (goal for module in view.modules for goal in module.goals(view, side))
    wanted = [goal.hex for goal in goals if isinstance(goal, Goal) and goal.urgent]
    wanted += [unit.hex for unit in view.units if unit.side == side]
    return any(not castle.contains(hex) and distance(hex, gate) <= SALLY_DISTANCE for hex in wanted)
