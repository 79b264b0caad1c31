"""Choosing each pupil's questions. Every sheet has the same kinds in the same order."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter

from bm_widget.exercises.exercise import Exercise
from bm_widget.exercises.random_choices import RandomChoices
from bm_widget.exercises.topics import ProblemKind

# After this many tries in a row bring nothing new, there is taken to be nothing new to find.
TRIES = 200


def deal(topics: Sequence[Sequence[ProblemKind]], n: int, seed: int) -> Iterator[list[Exercise]]:
    """One sheet after another, so that adding a pupil at the end changes nobody else's."""
    kinds = _choose_kinds(topics, n, RandomChoices(str(seed)))
    supplies = {
        kind: _variants(kind, RandomChoices(f"{seed} {index}"))
        for index, kind in enumerate(dict.fromkeys(kinds))
    }
    dealt: set[tuple[str, ...]] = set()
    while True:
        for _ in range(TRIES):
            sheet: dict[str, Exercise] = {}
            for kind in kinds:
                exercise = _first_new(kind, supplies[kind], sheet)
                sheet[exercise.question] = exercise
            if tuple(sheet) not in dealt:
                break
        else:
            raise ValueError(
                f"These topics give only {len(dealt)} different sheets. Ask for more questions on "
                "each, or more topics, or let your own kinds choose from more numbers."
            )
        dealt.add(tuple(sheet))
        yield [*sheet.values()]


def _choose_kinds(
    topics: Sequence[Sequence[ProblemKind]], n: int, random: RandomChoices
) -> list[ProblemKind]:
    """The topics share the questions evenly, and so do each topic's kinds, in their order."""
    return [
        topics[topic][kind]
        for topic, questions in enumerate(_shares(n, len(topics), random))
        for kind, times in enumerate(_shares(questions, len(topics[topic]), random))
        for _ in range(times)
    ]


def _shares(total: int, takers: int, random: RandomChoices) -> list[int]:
    each, spare = divmod(total, takers)
    lucky = random.sample(range(takers), spare)
    return [each + (taker in lucky) for taker in range(takers)]


def _variants(kind: ProblemKind, random: RandomChoices) -> Iterator[Exercise]:
    """Without end: new answers while they last, then new questions, and only then repeats."""
    found: dict[str, Exercise] = {}
    for feature in (attrgetter("answer"), attrgetter("question")):
        seen, misses = set(map(feature, found.values())), 0
        while misses < TRIES:
            exercise = kind(random)
            if not isinstance(exercise, Exercise):
                got = type(exercise).__name__
                raise TypeError(f"{_name(kind)} must return a bm.Exercise, but it returned {got}.")
            if feature(exercise) in seen or exercise.answer in (0, 1):
                misses += 1
            else:
                seen.add(feature(exercise))
                found[exercise.question], misses = exercise, 0
                yield exercise
    if not found:
        raise ValueError(f"{_name(kind)} always has the answer 0 or 1, which is too easy to guess.")
    while True:
        yield from random.sample(found.values(), len(found))


def _first_new(
    kind: ProblemKind, supply: Iterator[Exercise], sheet: dict[str, Exercise]
) -> Exercise:
    for exercise in islice(supply, TRIES):
        if exercise.question not in sheet:
            return exercise
    raise ValueError(
        f"{_name(kind)} has too few different questions to fill its places on a sheet. "
        "Ask for fewer questions, or let it choose from more numbers."
    )


def _name(kind: ProblemKind) -> str:
    return f"The kind of problem {getattr(kind, '__name__', kind)!r}"
