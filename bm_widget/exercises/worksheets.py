"""`worksheets`: a different sheet of exercises for each pupil, and one key."""

import os
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from math import floor, log10
from typing import TypeVar, overload

from bm_widget.core import checks
from bm_widget.exercises.dealing import deal
from bm_widget.exercises.exercise import Exercise
from bm_widget.exercises.topics import TOPICS, ProblemKind
from bm_widget.probability.exact import decimal
from bm_widget.probability.formatting import LONGEST_FRACTION
from bm_widget.reports.blocks import Block, Question, Section, Table, Text
from bm_widget.reports.page import Page, parts_of

MAX_PUPILS = 1_000
MAX_QUESTIONS = 50
KEY_FIGURES = 3
ROOM_TO_WORK = 30  # In millimetres.

_INSTRUCTIONS = (
    "Show your working. Give each answer as a fraction, or as a decimal with two significant "
    "figures or more. You may use a calculator."
)

Item = TypeVar("Item")


class _PageOfItems(Page, Sequence[Item]):
    _items: Sequence[Item]

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | Sequence[Item]:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)


class Sheet(_PageOfItems[Exercise]):
    """One pupil's exercises. Its `name` is empty if the pupil is to write it in."""

    def __init__(
        self, exercises: Sequence[Exercise], number: int, name: str, title: str, seed: int
    ) -> None:
        self._items, self.number, self.name = tuple(exercises), number, name
        blocks: list[Block] = [
            Text("Name: ", name or "_" * 40),
            Text(f"Set {seed}, sheet {number}. {_INSTRUCTIONS}"),
            *(Question(at, each._statement(), ROOM_TO_WORK) for at, each in enumerate(self, 1)),
        ]
        super().__init__(title, blocks)


class Worksheets(_PageOfItems[Sheet]):
    """A class's sheets, each of which starts a new page. The same `seed` gives them again."""

    def __init__(self, sheets: Sequence[Sheet], title: str, seed: int) -> None:
        self._items, self.title, self.seed = tuple(sheets), title, seed
        super().__init__(title, (Section(title, parts_of(sheet).blocks) for sheet in sheets))

    def key(self) -> Page:
        """Every answer, with a row for each sheet."""
        header = ["Sheet", *(f"Q{number}" for number in range(1, len(self[0]) + 1))]
        rows = [
            [f"{sheet.number} {sheet.name}".strip(), *(_in_key(each.answer) for each in sheet)]
            for sheet in self
        ]
        note = Text(f"Set {self.seed}. Decimals are rounded.")
        return Page(f"{self.title}: answer key", [note, Table(header, rows)])


def worksheets(
    pupils: int | Iterable[str],
    n: int = 6,
    *,
    topics: str | ProblemKind | Iterable[str | ProblemKind] | None = None,
    seed: int | None = None,
    title: str = "Probability",
) -> Worksheets:
    """A sheet of `n` questions for each of the `pupils`, who are a number or a list of names.

    A topic is a name, or a function of your own that takes `random` and returns an `Exercise`.
    """
    names, title = _read_names(pupils), checks.text(title, "the title")
    n = checks.whole_number(n, "n, the number of questions on a sheet", 1, MAX_QUESTIONS)
    if seed is None:
        seed = int.from_bytes(os.urandom(6)) % 10**6  # Short enough to copy from a sheet.
    seed = checks.whole_number(seed, "the seed", None)
    dealt = zip(names, deal(_read_topics(topics), n, seed), strict=False)
    sheets = [
        Sheet(exercises, number, name, title, seed)
        for number, (name, exercises) in enumerate(dealt, 1)
    ]
    return Worksheets(sheets, title, seed)


def _read_names(pupils: object) -> list[str]:
    if isinstance(pupils, str):
        raise TypeError('Give the pupils as a number, or as a list such as ["Ann", "Ben"].')
    if not isinstance(pupils, Iterable):
        return [""] * checks.whole_number(pupils, "the number of pupils", 1, MAX_PUPILS)
    if hasattr(pupils, "columns"):
        raise ValueError('That is a whole table. Pick one column, as in table["name"].')
    names = [
        " ".join(checks.text(name, f"the name of pupil {number}").split())
        for number, name in enumerate(islice(pupils, MAX_PUPILS + 1), 1)
    ]
    if not 1 <= len(names) <= MAX_PUPILS:
        raise ValueError(f"The list of pupils must have from 1 to {MAX_PUPILS:,} names.")
    return names


def _read_topics(topics: object) -> list[list[ProblemKind]]:
    given = [*TOPICS] if topics is None else checks.one_or_more(topics)
    if not given or isinstance(topics, set | frozenset):  # A set's order differs between runs.
        raise ValueError(f"Give topics as a list of one or more of: {', '.join(TOPICS)}.")
    return [*map(_kinds_of, given)]


def _kinds_of(topic: object) -> list[ProblemKind]:
    if isinstance(topic, Exercise):
        return [lambda random: topic]
    return [topic] if callable(topic) else TOPICS[checks.one_of(topic, TOPICS, "topic")]


def _in_key(answer: Fraction) -> str:
    if answer.denominator == 1:
        return str(answer)
    rounded = decimal(answer, max(1, KEY_FIGURES - 1 - floor(log10(abs(answer)))))
    return f"{answer} = {rounded}" if answer.denominator < LONGEST_FRACTION else rounded
