"""Rolling the dice of one attack."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import lcm
from operator import sub
from typing import Any

from bm_widget.core.chance import (
    Chance,
    Counts,
    DiceRules,
    Die,
    Faces,
    attack_faces_of,
    first_roll,
    kept_dice,
    roll_of,
    shields_among,
    skulls_among,
    successes,
)
from bm_widget.probability.attack import hits_from

Names = tuple[str, ...]
Rolled = tuple[Names, Names, Names, int, int, int]
"""The faces of the attack, of the defence and before any rerolls; the skulls, shields and hits."""


def roll_attack(
    die: Die, attack_dice: int, defence_dice: int, rules: DiceRules
) -> Generator[Chance, Any, Rolled]:
    shields = 0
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
    return attack_faces, defence_faces, rerolled, skulls, shields, hits


@lru_cache(maxsize=256)
def distinct_rolls(
    die: Die,
    attack_dice: int,
    defence_dice: int,
    rules: DiceRules,
    faces_matter: bool,
    most_hits: int | None,
) -> Chance:
    """For a search: `roll_attack` as one chance, in which one roll stands for all that act alike.

    Rolls act alike if they deal the same hits, up to `most_hits`, and if the attacker's faces
    either are the same or do not matter.
    """
    for_show = {"idle skulls"} if faces_matter else {"idle skulls", "idle shields", "first roll"}

    def rolls(answers: tuple[Any, ...], chance: Fraction) -> Iterator[tuple[Rolled, Fraction]]:
        rolling = roll_attack(die, attack_dice, defence_dice, rules)
        try:
            for answer in (None, *answers):
                asked = rolling.send(answer)
        except StopIteration as end:
            yield end.value, chance
            return
        ways = {asked.outcomes[0]: 1} if asked.source in for_show else asked.tally()
        total = sum(ways.values())
        for outcome, weight in ways.items():
            yield from rolls((*answers, outcome), chance * weight / total)

    examples: dict[object, Rolled] = {}
    chances: dict[Rolled, Fraction] = defaultdict(Fraction)
    for rolled, chance in rolls((), Fraction(1)):
        faces, *_, hits = rolled
        effect = faces_matter and faces, hits if most_hits is None else min(hits, most_hits)
        chances[examples.setdefault(effect, rolled)] += chance
    scale = lcm(*(chance.denominator for chance in chances.values()))
    return Chance("attack", tuple(chances), tuple(int(each * scale) for each in chances.values()))


def _dice_shown(
    faces: Faces, final: Counts, rerolls: int
) -> Generator[Chance, Any, tuple[Names, Names]]:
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
