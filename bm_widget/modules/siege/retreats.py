"""Being driven back, and falling. The game and the odds both use `retreat`."""

from collections import Counter
from itertools import product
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

# The retreats that a unit ignores on each kind of terrain.
IGNORED_RETREATS = {"turret": 2, "wall": 1}


class Retreat(NamedTuple):
    direction: str
    path: tuple[str, ...]
    wounds: int
    falls: bool

    def __str__(self) -> str:
        went = f"{'a fall' if self.falls else 'back'} to {self.path[-1]}" if self.path else ""
        hurt = counted(self.wounds, "wound") if self.wounds else ""
        return ", and ".join(filter(None, (went, hurt))) or "blocked by a friend"


def possible_retreats(view: Position, attacker: Piece, unit: Piece, shields: int) -> list[Retreat]:
    """The retreat that the attacker's shields force, if any.

    It leads straight away from the attacker. If two directions tie and their results differ, both
    are returned, and the attacker chooses.
    """
    count = shields - IGNORED_RETREATS.get(view.terrain_at(unit.hex), 0)
    if count <= 0:
        return []
    (x, row), (to_x, to_row) = coordinates(attacker.hex), coordinates(unit.hex)
    away = {
        direction: dx * (to_x - x) + 3 * dy * (to_row - row)
        for direction, (dx, dy) in DIRECTIONS.items()
    }
    outcomes = (
        retreat(view, unit, direction, count)
        for direction in away
        if away[direction] == max(away.values())
    )
    return [*{outcome[1:]: outcome for outcome in outcomes}.values()]


def retreat(view: Position, unit: Piece, direction: str, count: int) -> Retreat:
    hex, path, wounds, falls = unit.hex, [], 0, False
    for left in range(count, 0, -1):
        onward = neighbour(hex, direction)
        if not onward or _is_blocked(view, unit, hex, onward):
            wounds += left
            break
        if view.unit_at(onward):
            break
        here, there = view.terrain_at(hex), view.terrain_at(onward)
        if here in RAMPARTS and there not in (*RAMPARTS, "stairs"):
            wounds, falls = wounds + 1, True
        path.append(hex := onward)
        if wounds >= unit.lives or view.stops(unit, hex):
            break
    return Retreat(direction, tuple(path), wounds, falls)


def _is_blocked(view: Position, unit: Piece, hex: str, onward: str) -> bool:
    if onward not in view.scenario.map or view.fenced(hex, onward) or not view.admits(onward, unit):
        return True
    if (other := view.unit_at(onward)) and other.side != unit.side:
        return True
    here, there = view.terrain_at(hex), view.terrain_at(onward)
    return there in RAMPARTS and here not in RAMPARTS and (here, there) != ("stairs", "turret")


def drive_back(play: Referee, attacker: Piece, unit: Piece, shields: int) -> Procedure[None]:
    choices = possible_retreats(play, attacker, unit, shields)
    if not choices:
        return
    chosen, rolled = choices[0], counted(shields, "shield")
    terrain = play.terrain_at(unit.hex)
    if terrain in IGNORED_RETREATS:
        rolled += f", less {IGNORED_RETREATS[terrain]} for the {terrain},"
    if len(choices) > 1:
        options = [
            Option(
                Action("push", piece=each.direction),
                each,
                label=f"Push {each.direction.upper()}",
                hex=neighbour(unit.hex, each.direction) or "",
                gain=each.wounds + each.falls / 2,
                reason="It does the most harm.",
            )
            for each in choices
        ]
        outcomes = "; ".join(f"{each.direction.upper()} is {each}" for each in choices)
        question = f"You rolled {rolled} and drive back the {unit}. {outcomes}."
        only = "Pick one of the two ways back."
        chosen = (yield from play.ask(attacker.side, question, options, "retreat", only)).value
    direction = chosen.direction.upper()
    play.tell(
        "retreat",
        f"The attacker's own dice show {rolled} and drive the {unit} {direction}: {chosen}.",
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
    for counts, ways in roll_of(odds.faces, odds.attack_dice, odds.rerolls).tally().items():
        shown = [*zip(odds.faces, counts, strict=True)]
        hitting = sum(count for face, count in shown if face.hits)
        rolls[hitting, sum(count for face, count in shown if face.name == "shield")] += ways

    kill, fall, blocks, total = Exact(0), Exact(0), odds.shields, rolls.total()
    for ((hitting, shields), ways), blocked in product(rolls.items(), blocks.outcomes):
        dealt = odds.hits_after(hitting, blocked)
        for hits in dealt.outcomes:
            chance = Exact(ways, total) * blocks.pmf(blocked) * dealt.pmf(hits)
            hurt = unit.with_wounds(unit.wounds + hits)
            choices = possible_retreats(view, attacker, hurt, shields) if hurt.lives > 0 else []
            wounds, falls = max(((each.wounds, each.falls) for each in choices), default=(0, False))
            if wounds >= hurt.lives:
                kill += chance
            if falls:
                fall += chance
    return [
        Prospect("kill", "Destroyed, by hits or by being driven back", Exact(kill)),
        Prospect("fall", "Falls from the rampart", Exact(fall)),
    ]
