"""Attacks with dice, wounds and destruction."""

from bm_widget.model.actions import Action, action
from bm_widget.model.chance import Die, shields_among, skulls_among, successes
from bm_widget.model.events import Attacked, Destroyed, Wounded
from bm_widget.model.hexes import distance
from bm_widget.model.state import State
from bm_widget.model.units import Piece
from bm_widget.probability.attack import hits_from
from bm_widget.rules.flow import Procedure
from bm_widget.rules.reader import attack_odds
from bm_widget.rules.table import Table


def enemies(state: State, side: str) -> list[Piece]:
    return [unit for unit in state.units.values() if unit.side != side]


def targets(state: State, unit: Piece) -> list[Piece]:
    """The enemies that `unit` can attack with dice from where it stands."""
    reach = unit.figures.range
    if reach > 1:
        return [
            enemy for enemy in enemies(state, unit.side) if distance(unit.hex, enemy.hex) <= reach
        ]
    around = map(state.occupants.get, state.ground.map.neighbours(unit.hex))
    return [other for other in around if other and other.side != unit.side]


def attacks(state: State, unit: Piece) -> list[Action]:
    return [action("attack", unit.hex, enemy.hex) for enemy in targets(state, unit)]


def attack(table: Table, attacker: Piece, defender: Piece) -> Procedure[None]:
    odds = attack_odds(table, attacker, defender)
    attack_faces = yield from _attack_roll(odds.die, odds.attack_dice)
    defence_faces = yield from _defence_roll(odds.die, odds.defence_dice)
    skulls, shields = attack_faces.count("skull"), defence_faces.count("shield")
    hits = hits_from(skulls, shields)
    table.tell(Attacked(attacker, defender, attack_faces, defence_faces, skulls, shields, hits))
    if hits:
        wound(table, defender, hits)


# The count that matters is drawn first, so that it can be forced. The other dice then fall as
# they would, given that count.
def _attack_roll(die: Die, dice: int) -> Procedure[tuple[str, ...]]:
    skulls = yield skulls_among(die, dice)
    shields = yield successes("idle shields", dice - skulls, die.shield, die.blank)
    return tuple(["skull"] * skulls + ["shield"] * shields + ["blank"] * (dice - skulls - shields))


def _defence_roll(die: Die, dice: int) -> Procedure[tuple[str, ...]]:
    shields = yield shields_among(die, dice)
    skulls = yield successes("idle skulls", dice - shields, die.skull, die.blank)
    return tuple(["shield"] * shields + ["skull"] * skulls + ["blank"] * (dice - skulls - shields))


def wound(table: Table, unit: Piece, wounds: int) -> None:
    if wounds >= unit.lives:
        destroy(table, unit)
        return
    hurt = unit._replace(wounds=unit.wounds + wounds)
    table.state.put(hurt)
    table.tell(Wounded(hurt, wounds))


def destroy(table: Table, unit: Piece) -> None:
    table.state.remove(unit)
    table.tell(Destroyed(unit))
