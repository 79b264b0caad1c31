"""The one description of each chance. Rolling, forcing, replaying and exact odds all read it."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import comb, gcd
from operator import sub
from typing import Any, NamedTuple, TypeVar

from bm_widget.core import checks

FACES = ("skull", "shield", "blank")
TILES = ("flying", "bouncing", "explosion")
OGRE_CARDS = ("move", "attack")
MAX_SIDES = 1000

Pile = tuple[str, ...]
Item = TypeVar("Item")
LATER = object()  # Says that a forced outcome does not suit this draw, and stays queued.


class Chance(NamedTuple):
    """A named source of chance. With no weights, each of the outcomes is as likely as the next.

    If the outcomes are tuples, `parts` may name a source for each item, so that a user can force
    one item alone. `reading` turns what a user has forced into an outcome, or into `LATER` to keep
    it for another draw. `naming` does the reverse, and gives what would force an outcome.
    """

    source: str
    outcomes: tuple[Any, ...]
    weights: tuple[int, ...] | None = None
    parts: tuple[str, ...] = ()
    reading: Callable[[Any], Any] | None = None
    naming: Callable[[Any], Any] | None = None

    def pick(self, number: int, out_of: int) -> Any:
        """The outcome that lies `number / out_of` of the way through the weights."""
        outcomes, weights = self.outcomes, self.weights
        if weights is None:
            return outcomes[number * len(outcomes) // out_of]
        totals = _running_totals(weights)
        return outcomes[bisect(totals, number * totals[-1] // out_of)]

    def tally(self) -> dict[Any, int]:
        """The whole weight of each outcome."""
        if self.weights is None:
            return dict(Counter(self.outcomes))
        return dict(zip(self.outcomes, self.weights, strict=True))

    def part(self, index: int) -> "Chance":
        """The chance of one part alone."""
        ways: Counter[Any] = Counter()
        for outcome, weight in self.tally().items():
            ways[outcome[index]] += weight
        values = tuple(sorted(ways))
        return Chance(self.parts[index], values, tuple(ways[value] for value in values))

    def given(self, index: int, value: object) -> "Chance":
        """The chance that is left once one part is known."""
        kept = {each: ways for each, ways in self.tally().items() if each[index] == value}
        return self._replace(outcomes=tuple(kept), weights=tuple(kept.values()))


@lru_cache(maxsize=1024)
def _running_totals(weights: tuple[int, ...]) -> list[int]:
    return [*accumulate(weights)]


class Face(NamedTuple):
    """`number` identical faces of a die. `source` is the name by which their count is forced.

    On a defender's die, `hits` marks a face that blocks a hit.
    """

    name: str
    number: int
    source: str = ""
    hits: bool = False


Faces = tuple[Face, ...]
Counts = tuple[int, ...]  # How many dice show each of a die's `Faces`.


class ChangedHits(NamedTuple):
    """What the modules named in `by` make of one roll: the possible `hits`, with their weights."""

    skulls: int
    shields: int
    by: tuple[str, ...]
    hits: tuple[int, ...]
    weights: tuple[int, ...]


class DiceRules(NamedTuple):
    """How an attack is rolled, where that differs from the usual. Empty faces are the usual die."""

    faces: Faces = ()
    rerolls: int = 0
    defence_faces: Faces = ()
    changes: tuple[ChangedHits, ...] = ()

    def change(self, skulls: int, shields: int) -> ChangedHits | None:
        return next((each for each in self.changes if each[:2] == (skulls, shields)), None)


USUAL_ROLL = DiceRules()


@lru_cache(maxsize=64)
def read_faces(given: tuple[object, ...]) -> Faces:
    """Check a module's die, so that the odds and the roll cannot read it differently."""
    faces: list[Face] = []
    for face in given:
        if not isinstance(face, Face):
            raise ValueError(f"Expected a kit.Face, but got {face!r}.")
        name = checks.text(face.name, "a face's name")
        number = checks.whole_number(face.number, f"the number of {name} faces")
        source = checks.text(face.source, f"the source of {name} faces")
        hits = checks.flag(face.hits, f"whether a {name} hits")
        if any(name == other.name and hits != other.hits for other in faces):
            raise ValueError(f"One {name} hits and another does not. Give them different names.")
        faces.append(Face(name, number, source, hits))
    if faces and not 0 < count_sides(faces) <= MAX_SIDES:
        raise ValueError(f"A die has from 1 to {MAX_SIDES:,} faces, not {count_sides(faces):,}.")
    return tuple(faces)


def count_sides(faces: Iterable[Face]) -> int:
    return sum(face.number for face in faces)


@lru_cache(maxsize=64)
def hitting_faces(faces: Faces) -> tuple[str, ...]:
    """The name of each side of the die that hits."""
    return tuple(face.name for face in faces if face.hits for _ in range(face.number))


@lru_cache(maxsize=256)
def roll_of(faces: Faces, dice: int, rerolls: int = 0) -> Chance:
    """How many of `dice` show each of the `faces`, after any `rerolls`."""
    if rerolls:
        return _after_rerolls(roll_of(faces, dice), faces, dice, min(rerolls, dice))
    ways: dict[tuple[int, ...], int] = {(): 1}
    for place, face in enumerate(faces, 1):
        ways = {
            (*counts, count): weight * comb(left, count) * face.number**count
            for counts, weight in ways.items()
            for left in [dice - sum(counts)]
            for count in ([left] if place == len(faces) else range(left + 1))
            if face.number or not count
        }
    return Chance("roll", tuple(ways), tuple(ways.values()), tuple(face.source for face in faces))


def kept_dice(faces: Faces, counts: Counts, rerolls: int) -> Counts:
    """The dice that are not rolled again. Shields go last, since they may drive a retreat."""
    kept = [*counts]
    misses = [index for index, face in enumerate(faces) if not face.hits]
    for index in sorted(misses, key=lambda index: (faces[index].name == "shield", -index)):
        taken = min(rerolls, kept[index])
        kept[index], rerolls = kept[index] - taken, rerolls - taken
    return tuple(kept)


def _after_rerolls(first: Chance, faces: Faces, dice: int, rerolls: int) -> Chance:
    ways: Counter[Counts] = Counter()
    for counts, weight in first.tally().items():
        ways[kept_dice(faces, counts, rerolls)] += weight
    # One die at a time. A roll that has all its dice stays as it is, whatever that die would show.
    for _ in range(rerolls):
        earlier, ways = ways, Counter()
        for counts, weight in earlier.items():
            missing = sum(counts) < dice
            for index, face in enumerate(faces):
                onward = (*counts[:index], counts[index] + missing, *counts[index + 1 :])
                ways[onward] += weight * face.number
    outcomes = tuple(sorted(+ways))
    return first._replace(outcomes=outcomes, weights=tuple(ways[each] for each in outcomes))


@lru_cache(maxsize=1024)
def first_roll(faces: Faces, rerolls: int, final: Counts) -> Chance:
    """The roll before its rerolls, given the `final` one after them."""
    dice, ways = sum(final), {}
    most = min(rerolls, dice)
    second_rolls = [roll_of(faces, rolled).tally() for rolled in range(most + 1)]
    for counts, weight in roll_of(faces, dice).tally().items():
        needed = tuple(map(sub, final, kept_dice(faces, counts, rerolls)))
        rolled = sum(needed)
        if second := second_rolls[rolled].get(needed):
            ways[counts] = weight * second * count_sides(faces) ** (most - rolled)
    return Chance("first roll", tuple(ways), tuple(ways.values()))


@lru_cache(maxsize=1024)
def successes(source: str, dice: int, favourable: int, others: int) -> Chance:
    """How many of `dice` show one of the `favourable` faces and not one of the `others`."""
    common = gcd(favourable, others) or 1  # Smaller weights multiply faster.
    favourable, others = favourable // common, others // common
    if not (favourable and others):
        return Chance(source, (dice if favourable else 0,), (1,))
    # Each binomial term from the last: C(n, k) × favourable^k × others^(n − k).
    weights = [ways := others**dice]
    for count in range(dice):
        ways = ways * (dice - count) * favourable // ((count + 1) * others)
        weights.append(ways)
    return Chance(source, tuple(range(dice + 1)), tuple(weights))


@dataclass(frozen=True, slots=True)
class Die:
    """A combat die, by the number of its faces of each kind."""

    skull: int = 3
    shield: int = 1
    blank: int = 2

    def __post_init__(self) -> None:
        for face in FACES:
            number = checks.whole_number(getattr(self, face), f"the die's {face} faces", 0, 100)
            object.__setattr__(self, face, number)
        if not self.sides:
            raise ValueError("A die needs at least one face.")

    @property
    def sides(self) -> int:
        return self.skull + self.shield + self.blank


def attack_faces_of(die: Die) -> Faces:
    return (
        Face("skull", die.skull, "skulls", True),
        Face("shield", die.shield),
        Face("blank", die.blank),
    )


def skulls_among(die: Die, dice: int) -> Chance:
    return successes("skulls", dice, die.skull, die.shield + die.blank)


def shields_among(die: Die, dice: int) -> Chance:
    return successes("shields", dice, die.shield, die.skull + die.blank)


def draw_from(source: str, pile: Pile) -> Chance:
    return Chance(source, pile)


def tile_from(pile: Pile) -> Chance:
    return draw_from("tiles", pile)


def without(pile: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """The pile with one `item` taken out. A pile has no order: each draw from it is random."""
    rest = [*pile]
    rest.remove(item)
    return tuple(rest)
