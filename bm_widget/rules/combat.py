"""Attacks with dice, wounds and destruction."""

from bm_widget.model.actions import Action, action
from bm_widget.model.chance import Die, roll_of, shields_among, skulls_among, successes
from bm_widget.model.events import Attacked, Destroyed, Wounded
from bm_widget.model.hexes import distance
from bm_widget.model.state import State
from bm_widget.model.units import Piece, is_fixture
from bm_widget.probability.attack import hits_from
from bm_widget.rules.flow import Procedure
from bm_widget.rules.reactions import react, settle
from bm_widget.rules.reader import Position, attack_odds, faces_of, fixtures, objection, target_at
from bm_widget.rules.table import Table
from bm_widget.rules.terms import Blow, Fight


def enemies(state: State, side: str) -> list[Piece]:
    return [unit for unit in state.units.values() if unit.side != side]


def targets(table: Table, unit: Piece) -> list[Piece]:
    """What `unit` can attack with dice from where it stands."""
    state, reach = table.state, unit.figures.range
    if reach > 1:
        near = [foe for foe in enemies(state, unit.side) if distance(unit.hex, foe.hex) <= reach]
    else:
        around = map(state.occupants.get, state.ground.map.neighbours(unit.hex))
        near = [other for other in around if other and other.side != unit.side]
    return allowed(table, unit, near, reach)


def allowed(table: Table, unit: Piece, in_range: list[Piece], reach: float) -> list[Piece]:
    """The enemies in range, with the targets that modules add and without those they forbid."""
    if table.hooks["extra_targets"]:
        in_range += (t for t in fixtures(table, unit.side) if distance(unit.hex, t.hex) <= reach)
    if table.hooks["attack_refusal"]:
        return [target for target in in_range if not objection(table, unit, target)]
    return in_range


def attacks(table: Table, unit: Piece) -> list[Action]:
    return [action("attack", unit.hex, enemy.hex) for enemy in targets(table, unit)]


def aimed_at(table: Table, unit: Piece, order: Action) -> Piece:
    target = target_at(table, unit.side, order.target)
    assert target, "Only an order on offer is carried out."
    return target


def attack(table: Table, attacker: Piece, defender: Piece) -> Procedure[None]:
    blows = [first := (yield from strike(table, attacker, defender))]
    for module in table.hooks["on_blow"]:
        if not is_fixture(defender) and (reaction := module.on_blow(table.referee, first)):
            blows += filter(None, [(yield from reaction)])
    for blow in blows:
        if blow.hits >= blow.defender.lives and (dead := table.state.units.get(blow.defender.id)):
            destroy(table, dead)
    if table.hooks["after_attack"]:
        yield from settle(table)
        for blow in blows:
            yield from react(table, "after_attack", blow)


def strike(table: Table, attacker: Piece, defender: Piece) -> Procedure[Blow]:
    """Roll, and wound a defender that lives. One that does not is left for the caller to remove."""
    odds = attack_odds(table, attacker, defender)
    if table.hooks["attack_faces"] and (
        faces := faces_of(Fight(attacker, defender, Position(table)))
    ):
        counts = yield roll_of(faces, odds.attack_dice)
        shown = [face for face, count in zip(faces, counts, strict=True) for _ in range(count)]
        attack_faces, skulls = tuple(face.name for face in shown), sum(face.hits for face in shown)
    else:
        attack_faces = yield from _attack_roll(odds.die, odds.attack_dice)
        skulls = attack_faces.count("skull")
    defence_faces: tuple[str, ...] = ()
    if odds.defence_dice:
        defence_faces = yield from _defence_roll(odds.die, odds.defence_dice)
    shields = defence_faces.count("shield")
    hits = hits_from(skulls, shields)
    table.tell(
        Attacked(
            attacker, defender, attack_faces, defence_faces, skulls, shields, hits, odds.hitting
        )
    )
    if 0 < hits < defender.lives and not is_fixture(defender):
        wound(table, defender, hits)
    return Blow(attacker, defender, attack_faces, hits)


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
