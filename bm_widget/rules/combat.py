"""Attacks with dice, wounds and destruction."""

from bm_widget.core.actions import Action
from bm_widget.core.chance import USUAL_ROLL, count_sides, hitting_faces
from bm_widget.core.events import Attacked, Destroyed, Wounded
from bm_widget.core.hexes import distance
from bm_widget.core.state import State
from bm_widget.core.units import Piece, is_fixture
from bm_widget.rules.attack_dice import distinct_rolls, roll_attack
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.hook_calls import call_hook
from bm_widget.rules.hook_types import Blow
from bm_widget.rules.position import attack_veto, dice_of, fixtures, target_at
from bm_widget.rules.reactions import react, settle


def enemies(state: State, side: str) -> list[Piece]:
    return [unit for unit in state.units.values() if unit.side != side]


def targets(context: RuleContext, unit: Piece) -> list[Piece]:
    """What `unit` can attack with dice from where it stands."""
    state, reach = context.state, unit.figures.range
    foes, near = state.foes[unit.side], []
    # The order decides the order of the actions: neighbours clockwise, or else the army's order.
    if reach == 1:
        for hex in state.grid.map.neighbours(unit.hex):
            if hex in foes:
                near.append(state.occupants[hex])
    elif hexes := foes & state.grid.discs[reach][unit.hex]:
        near = [other for other in state.units.values() if other.hex in hexes]
    if context.hooks.changes_targets or state.grid.opaque:
        return allowed(context, unit, near, reach)
    return near


def allowed(context: RuleContext, unit: Piece, in_range: list[Piece], reach: float) -> list[Piece]:
    """The enemies in range, with the targets that modules add and without any that are vetoed."""
    if context.hooks.extra_targets:
        in_range += (t for t in fixtures(context, unit.side) if distance(unit.hex, t.hex) <= reach)
    if context.hooks.attack_refusal or context.state.grid.opaque:
        return [target for target in in_range if not attack_veto(context, unit, target)]
    return in_range


def aimed_at(context: RuleContext, unit: Piece, order: Action) -> Piece:
    """The unit or fixture that an attack or a shot names."""
    target = target_at(context, unit.side, order.target)
    assert target, "Only an order on offer is carried out."
    return target


def attack(context: RuleContext, attacker: Piece, defender: Piece) -> Procedure[None]:
    """A whole attack. A module may strike back before any unit that was killed is removed."""
    blows = [first := (yield from strike(context, attacker, defender))]
    if not is_fixture(defender):
        for module in context.hooks.on_blow:
            if counter := (yield from call_hook(context, module, "on_blow", first)):
                blows.append(counter)
    for blow in blows:
        if blow.hits >= blow.defender.lives and (dead := context.state.units.get(blow.defender.id)):
            destroy(context, dead, blow.attacker)
    if context.hooks.after_attack:
        yield from settle(context)
        for blow in blows:
            yield from react(context, "after_attack", blow)


def strike(
    context: RuleContext, attacker: Piece, defender: Piece, read_whole: bool = False
) -> Procedure[Blow]:
    """Roll the dice, and wound a defender that survives. The caller removes one that does not.

    `read_whole` says that the blow goes to a module which has not said what it reads of one.
    """
    attack_dice, defence_dice, _, rules = dice_of(context, attacker, defender)
    dice, hooks = (context.ruleset.die, attack_dice, defence_dice, rules), context.hooks
    if context.lookahead:
        most_hits = None if read_whole or hooks.reads_blows else defender.lives
        rolled = yield distinct_rolls(*dice, read_whole or hooks.reads_faces, most_hits)
    else:
        rolled = yield from roll_attack(*dice)
    attack_faces, defence_faces, rerolled, skulls, shields, hits = rolled
    roll = attacker, defender, attack_faces, defence_faces, skulls, shields, hits
    if rules is USUAL_ROLL:
        context.tell(Attacked(*roll))
    else:
        faces, rerolls, guard, changes = rules
        sides = hitting_faces(faces), count_sides(faces), hitting_faces(guard), count_sides(guard)
        context.tell(Attacked(*roll, *sides, rerolls, rerolled, changes))
    if 0 < hits < defender.lives and not is_fixture(defender):
        wound(context, defender, hits, attacker)
    return Blow(attacker, defender, attack_faces, hits)


def wound(context: RuleContext, unit: Piece, wounds: int, by: Piece | None) -> None:
    if wounds >= unit.lives:
        destroy(context, unit, by)
        return
    hurt = unit.with_wounds(unit.wounds + wounds)
    context.state.put(hurt)
    context.tell(Wounded(hurt, wounds, by))


def destroy(context: RuleContext, unit: Piece, by: Piece | None) -> None:
    context.state.remove(unit)
    context.tell(Destroyed(unit, by))
