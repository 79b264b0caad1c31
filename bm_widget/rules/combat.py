"""Attacks with dice, wounds and destruction."""

from collections.abc import Iterable
from functools import lru_cache
from operator import sub

from bm_widget.core.actions import Action
from bm_widget.core.chance import (
    USUAL_ROLL,
    Chance,
    Counts,
    Faces,
    attack_faces_of,
    count_sides,
    first_roll,
    hitting_faces,
    kept_dice,
    roll_of,
    shields_among,
    skulls_among,
    successes,
)
from bm_widget.core.events import Attacked, Destroyed, Wounded
from bm_widget.core.hexes import distance
from bm_widget.core.state import State
from bm_widget.core.units import Piece, is_fixture
from bm_widget.probability.attack import hits_from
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


def strike(context: RuleContext, attacker: Piece, defender: Piece) -> Procedure[Blow]:
    """Roll the dice, and wound a defender that survives. The caller removes one that does not."""
    attack_dice, defence_dice, _, rules = dice_of(context, attacker, defender)
    die, shields = context.ruleset.die, 0
    faces, rerolls, guard, changes = rules
    attack_faces: tuple[str, ...]
    defence_faces: tuple[str, ...] = ()
    rerolled: tuple[str, ...] = ()
    # The attacker's skulls and the defender's shields are drawn as counts, so that a user can force
    # them. The faces of the other dice are only for show, and are drawn afterwards.
    if faces:
        counts = yield roll_of(faces, attack_dice, rerolls)
        skulls = _hits_in(faces, counts)
        attack_faces, rerolled = yield from _dice_shown(faces, counts, rerolls)
    elif rerolls:
        final = roll_of(usual := attack_faces_of(die), attack_dice, rerolls)
        skulls = yield final.part(0)
        counts = yield final.given(0, skulls)._replace(parts=())
        attack_faces, rerolled = yield from _dice_shown(usual, counts, rerolls)
    else:
        skulls = yield skulls_among(die, attack_dice)
        idle = yield successes("idle shields", attack_dice - skulls, die.shield, die.blank)
        attack_faces = _faces_rolled("skull", skulls, "shield", idle, attack_dice)
    if guard:
        counts = yield roll_of(guard, defence_dice)
        shields, defence_faces = _hits_in(guard, counts), _names(guard, counts)
    elif defence_dice:
        shields = yield shields_among(die, defence_dice)
        idle = yield successes("idle skulls", defence_dice - shields, die.skull, die.blank)
        defence_faces = _faces_rolled("shield", shields, "skull", idle, defence_dice)
    if changes and (change := rules.change(skulls, shields)):
        hits = yield Chance("hits", change.hits, change.weights)
    else:
        hits = hits_from(skulls, shields)
    roll = attacker, defender, attack_faces, defence_faces, skulls, shields, hits
    if rules is USUAL_ROLL:
        context.tell(Attacked(*roll))
    else:
        dice = hitting_faces(faces), count_sides(faces), hitting_faces(guard), count_sides(guard)
        context.tell(Attacked(*roll, *dice, rerolls, rerolled, changes))
    if 0 < hits < defender.lives and not is_fixture(defender):
        wound(context, defender, hits, attacker)
    return Blow(attacker, defender, attack_faces, hits)


def _dice_shown(
    faces: Faces, final: Counts, rerolls: int
) -> Procedure[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The faces of a roll, with any that were rolled again last; and what those showed before."""
    if not rerolls:
        return _names(faces, final), ()
    first = yield first_roll(faces, rerolls, final)
    kept = kept_dice(faces, first, rerolls)
    before, after = (_names(faces, map(sub, counts, kept)) for counts in (first, final))
    return _names(faces, kept) + after, before


def _hits_in(faces: Faces, counts: Counts) -> int:
    return sum(count for face, count in zip(faces, counts, strict=True) if face.hits)


def _names(faces: Faces, counts: Iterable[int]) -> tuple[str, ...]:
    return tuple(face.name for face, count in zip(faces, counts, strict=True) for _ in range(count))


@lru_cache(maxsize=1024)
def _faces_rolled(face: str, count: int, other: str, others: int, dice: int) -> tuple[str, ...]:
    return (face,) * count + (other,) * others + ("blank",) * (dice - count - others)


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
