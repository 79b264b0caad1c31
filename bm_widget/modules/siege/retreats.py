"""Being driven back, and falling. The odds and the game read the same `retreat`."""

from collections import Counter
from typing import NamedTuple

from bm_widget.kit import (
    DIRECTIONS,
    Action,
    AttackOdds,
    Exact,
    Option,
    Piece,
    Position,
    Procedure,
    Prospect,
    Referee,
    coordinates,
    counted,
    neighbour,
    roll_of,
)
from bm_widget.modules.siege.castle import RAMPARTS

IMMOVABLE = {"turret": 2, "wall": 1}


class Retreat(NamedTuple):
    way: str
    path: tuple[str, ...]
    wounds: int
    falls: bool

    def __str__(self) -> str:
        went = f"{'a fall' if self.falls else 'back'} to {self.path[-1]}" if self.path else ""
        hurt = counted(self.wounds, "wound") if self.wounds else ""
        return ", and ".join(filter(None, (went, hurt))) or "supported by a friend"


def retreats_open(view: Position, attacker: Piece, unit: Piece, shields: int) -> list[Retreat]:
    """What the attacker's shields may do to the unit: two outcomes if two ways tie, and differ."""
    count = shields - IMMOVABLE.get(view.terrain_at(unit.hex), 0)
    if count <= 0:
        return []
    (x, row), (to_x, to_row) = coordinates(attacker.hex), coordinates(unit.hex)
    away = {way: dx * (to_x - x) + 3 * dy * (to_row - row) for way, (dx, dy) in DIRECTIONS.items()}
    outcomes = (retreat(view, unit, way, count) for way in away if away[way] == max(away.values()))
    return [*{outcome[1:]: outcome for outcome in outcomes}.values()]


def retreat(view: Position, unit: Piece, way: str, count: int) -> Retreat:
    hex, path, wounds, falls = unit.hex, [], 0, False
    for left in range(count, 0, -1):
        onward = neighbour(hex, way)
        if not onward or _is_blocked(view, unit, hex, onward):
            wounds += left
            break
        if view.unit_at(onward):
            break
        if view.terrain_at(hex) in RAMPARTS and view.terrain_at(onward) not in (
            *RAMPARTS,
            "stairs",
        ):
            wounds, falls = wounds + 1, True
        path.append(hex := onward)
        if wounds >= unit.lives or view.stops(unit, hex):
            break
    return Retreat(way, tuple(path), wounds, falls)


def _is_blocked(view: Position, unit: Piece, hex: str, onward: str) -> bool:
    if onward not in view.scenario.map or view.fenced(hex, onward) or not view.admits(onward, unit):
        return True
    if (other := view.unit_at(onward)) and other.side != unit.side:
        return True
    here, there = view.terrain_at(hex), view.terrain_at(onward)
    return there in RAMPARTS and here not in RAMPARTS and (here, there) != ("stairs", "turret")


def drive_back(play: Referee, attacker: Piece, unit: Piece, shields: int) -> Procedure[None]:
    choices = retreats_open(play, attacker, unit, shields)
    if not choices:
        return
    chosen, rolled = choices[0], counted(shields, "shield")
    terrain = play.terrain_at(unit.hex)
    if terrain in IMMOVABLE:
        rolled += f", less {IMMOVABLE[terrain]} for the {terrain},"
    if len(choices) > 1:
        options = [
            Option(
                Action("push", piece=each.way),
                each,
                label=f"Push {each.way.upper()}",
                hex=neighbour(unit.hex, each.way) or "",
                gain=each.wounds + each.falls / 2,
                reason="It does the most harm.",
            )
            for each in choices
        ]
        outcomes = "; ".join(f"{each.way.upper()} is {each}" for each in choices)
        question = f"You rolled {rolled} and drive back the {unit}. {outcomes}."
        chosen = (
            yield from play.ask(
                attacker.side, question, options, "retreat", "Pick one of the two ways back."
            )
        ).value
    play.tell(
        "retreat",
        f"The attacker rolled {rolled} and drives the {unit} {chosen.way.upper()}: {chosen}.",
        spot=unit.hex,
        flash="Falls" if chosen.falls else "Driven back",
        hex=unit.hex,
        shields=shields,
        path=chosen.path,
        wounds=chosen.wounds,
        falls=chosen.falls,
    )
    if chosen.path:
        unit = play.shift(unit, chosen.path)
    play.wound(unit, chosen.wounds)
    if chosen.path:
        yield from play.arrive(unit, "retreat")


def retreat_prospects(
    view: Position, attacker: Piece, unit: Piece, odds: AttackOdds
) -> list[Prospect]:
    """Where two ways tie, the attacker is taken to pick the worse for the defender."""
    rolls: Counter[tuple[int, int]] = Counter()
    for counts, ways in roll_of(odds.faces, odds.attack_dice).tally().items():
        shown = [*zip(odds.faces, counts, strict=True)]
        hitting = sum(count for face, count in shown if face.hits)
        rolls[hitting, sum(count for face, count in shown if face.name == "shield")] += ways

    kill, fall, blocks, total = Exact(0), Exact(0), odds.shields, rolls.total()
    for (hitting, shields), ways in rolls.items():
        for blocked in blocks.outcomes:
            chance = Exact(ways, total) * blocks.pmf(blocked)
            hurt = unit._replace(wounds=unit.wounds + max(0, hitting - blocked))
            choices = retreats_open(view, attacker, hurt, shields) if hurt.lives > 0 else []
            wounds, falls = max(((each.wounds, each.falls) for each in choices), default=(0, False))
            kill += chance * (wounds >= hurt.lives)
            fall += chance * falls
    return [
        Prospect("kill", "Destroyed, by hits or by being driven back", Exact(kill)),
        Prospect("fall", "Falls from the rampart", Exact(fall)),
    ]
