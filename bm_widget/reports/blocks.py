"""The blocks that a page is made of: text, tables, trees and charts, in no output format.

Blocks are never compared or printed, and leaving out those methods halves the time to import them.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass


@dataclass(eq=False, repr=False)
class Math:
    """Arithmetic with no words in it, written as "C(3, k) × (1/2)^{k}"."""

    text: str


@dataclass(eq=False, repr=False)
class Estimated:
    """A number from a sample, which is styled so that it cannot be taken for an exact one."""

    text: str

    def marked(self, sign: str) -> str:
        """The number after a sign for "about", unless it is a bound such as "<0.1%"."""
        return self.text if self.text[0] in "<>" else f"{sign} {self.text}"


@dataclass(eq=False, repr=False)
class Answer:
    """A result, which a worksheet leaves blank."""

    value: "Inline"


Inline = str | Math | Estimated | Answer | tuple["Inline", ...]
Rows = list[list[Inline]]


@dataclass(eq=False, repr=False)
class Heading:
    text: str


class Text:
    """A paragraph."""

    def __init__(self, *parts: Inline) -> None:
        self.line = parts


@dataclass(eq=False, repr=False)
class Table:
    """Each row starts with its own heading. `marked` has the (row, column) of each cell to box,
    and `key` says what that means.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[Inline]]
    marked: Collection[tuple[int, int]] = ()
    key: str = ""


@dataclass(eq=False, repr=False)
class Branch:
    """A branch of a probability tree. With no `chance`, it is a choice."""

    chance: Inline
    event: str
    result: Inline = ""
    branches: Sequence["Branch"] = ()


@dataclass(eq=False, repr=False)
class Tree:
    branches: Sequence[Branch]


@dataclass(eq=False, repr=False)
class Diagram:
    """Rows of labelled squares, or one row of hexes. The `description` stands in for it."""

    description: str
    rows: Sequence[Sequence[str]]
    hexes: bool = False


@dataclass(eq=False, repr=False)
class Question:
    """A numbered question that stays on one page, with `room` mm to work and an answer line."""

    number: int
    blocks: Sequence["Block"]
    room: int


@dataclass(eq=False, repr=False)
class Section:
    """Blocks that start a new sheet of paper, under a title of their own."""

    title: str
    blocks: Sequence["Block"]


@dataclass(eq=False, repr=False)
class Series:
    """One set of bars, with a height and a label for each outcome."""

    name: str
    shares: Sequence[float]
    labels: Sequence[str]
    estimate: bool = False


@dataclass(eq=False, repr=False)
class Bars:
    """A bar chart. `marked` holds the indices of the outcomes to highlight.

    `horizontal` bars have no percentage axis, so they may measure anything. `normal_curve` has
    points of a line to lay over vertical bars, each as a place among the outcomes and a height.
    """

    title: str
    axis: str
    outcomes: Sequence[str]
    series: Sequence[Series]
    marked: Collection[int] = ()
    horizontal: bool = False
    normal_curve: Sequence[tuple[float, float]] = ()


@dataclass(eq=False, repr=False)
class Curve:
    """A line chart of an estimate against the number of rolls, with the exact value."""

    title: str
    points: Sequence[tuple[int, float]]
    exact: float


@dataclass(eq=False, repr=False)
class Interval:
    """A chart of one estimate and its confidence interval, with the exact value."""

    title: str
    low: float
    value: float
    high: float
    exact: float


Span = tuple[float, float, float]  # A share's low end, its estimate and its high end.


@dataclass(eq=False, repr=False)
class WinRateChart:
    """A chart of each side's share of wins, with confidence intervals, at several `places`."""

    title: str
    axis: str
    places: Sequence[str]
    series: Mapping[str, Sequence[Span]]  # By side.
    names: Mapping[str, str]  # What each side is called.
    positions: Sequence[float] = ()  # If the places are numbers: where each lies, from 0 to 1.
    marked: Collection[int] | None = None  # If given: draw bands, and a line after each of these.


Chart = Bars | Curve | Interval | WinRateChart
Block = Heading | Text | Table | Tree | Diagram | Question | Section | Chart


def is_all_sections(blocks: Sequence[Block]) -> bool:
    """Such a page needs no title above the first of them."""
    return bool(blocks) and all(isinstance(block, Section) for block in blocks)


# On Windows, `print` to a pipe or a file raises an error for most mathematical signs.
_PLAIN_SIGNS = str.maketrans({"{": "(", "}": ")", "−": "-", "→": "->", "Σ": "sum of"})


def plain_text(inline: Inline, answers: bool = True) -> str:
    if isinstance(inline, tuple):
        return "".join(plain_text(part, answers) for part in inline)
    if isinstance(inline, Answer):
        return plain_text(inline.value) if answers else "______"
    if isinstance(inline, Estimated):
        return inline.marked("~")
    if isinstance(inline, Math):
        return inline.text.translate(_PLAIN_SIGNS)
    return inline


def outline(branches: Sequence[Branch], arrow: str, depth: int = 0) -> Iterator[tuple[int, Inline]]:
    """A tree as lines of text from top to bottom, each with its depth."""
    for branch in branches:
        result = (": ", branch.result) if branch.result else ()
        start = (branch.chance, f" {arrow} ") if branch.chance else ("choose ",)
        yield depth, (*start, branch.event, *result)
        yield from outline(branch.branches, arrow, depth + 1)
