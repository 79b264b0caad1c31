"""Asking the modules how an attack is rolled. The roll and the odds both read the answer."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import lcm

from bm_widget.core import checks
from bm_widget.core.chance import ChangedHits, DiceRules, Faces, read_faces
from bm_widget.probability.arguments import MAX_DICE
from bm_widget.probability.attack import hits_from
from bm_widget.probability.distribution import Distribution
from bm_widget.rules.hook_types import Fight, Roll
from bm_widget.rules.hooks import Hooks, Module


def module_rules(hooks: Hooks, fight: Fight, attack_dice: int, defence_dice: int) -> DiceRules:
    faces: Faces = ()
    defence_faces: Faces = ()
    for module in hooks.attack_faces:
        faces = faces or _faces_from(module, "attack_faces", fight)
    for module in hooks.defence_faces if defence_dice else ():
        defence_faces = defence_faces or _faces_from(module, "defence_faces", fight)
    modules = hooks.change_hits
    changes = tuple(_changes(modules, fight, attack_dice, defence_dice)) if modules else ()
    return DiceRules(faces, fight.attacker.figures.rerolls, defence_faces, changes)


def _faces_from(module: Module, hook: str, fight: Fight) -> Faces:
    given = tuple(getattr(module, hook)(fight) or ())
    try:
        return read_faces(given)
    except ValueError as error:
        raise ValueError(f"The module {module.name!r}, {hook}: {error}") from None


def _changes(
    modules: list[Module], fight: Fight, attack_dice: int, defence_dice: int
) -> Iterator[ChangedHits]:
    """For every roll, each module in turn is given the hits that the one before it left."""
    for skulls, shields in product(range(attack_dice + 1), range(defence_dice + 1)):
        chances: Mapping[int, Fraction | int] = {hits_from(skulls, shields): 1}
        names = []
        for module in modules:
            onward: dict[int, Fraction | int] = {}
            for hits, chance in chances.items():
                for new, share in _hits_from(module, fight, Roll(skulls, shields, hits)).items():
                    onward[new] = onward.get(new, 0) + chance * share
            if onward != chances:
                names.append(module.name)
            chances = onward
        if names:
            outcomes = tuple(sorted(chances))
            scale = lcm(*(chance.denominator for chance in chances.values()))
            weights = tuple(int(chances[hits] * scale) for hits in outcomes)
            yield ChangedHits(skulls, shields, tuple(names), outcomes, weights)


def _hits_from(module: Module, fight: Fight, roll: Roll) -> dict[int, Fraction | int]:
    def checked(hits: object) -> int:
        what = f"the hits that the module {module.name!r} gives in change_hits"
        return checks.whole_number(hits, what, 0, MAX_DICE)

    given = module.change_hits(fight, roll)
    if isinstance(given, Distribution):
        return {checked(hits): given.pmf(hits) for hits in given.outcomes}
    return {roll.hits if given is None else checked(given): 1}
