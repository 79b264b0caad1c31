"""What a page is made of. None of it knows how it will be shown.

Blocks are never compared or printed, and each method that a dataclass makes slows the import.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass


@dataclass(eq=False, repr=False)
class Math:
    """Arithmetic with no words in it, written as "C(3, k) × (1/2)^{k}"."""

    text: str


@dataclass(eq=False, repr=False)
class Estimated:
    """A figure from a sample, which must not look like an exact one."""

    text: str

    def marked(self, sign: str) -> str:
        """The figure after a sign for "about", unless it is a bound such as "<0.1%"."""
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


@dataclass(eq=False, repr=False)
class Text:
    line: Inline


@dataclass(eq=False, repr=False)
class Table:
    """Each row starts with its own heading. `marked` holds (row, column) pairs."""

    header: Sequence[str]
    rows: Sequence[Sequence[Inline]]
    marked: Collection[tuple[int, int]] = ()


@dataclass(eq=False, repr=False)
class Branch:
    chance: Inline
    event: str
    result: Inline = ""
    branches: Sequence["Branch"] = ()


@dataclass(eq=False, repr=False)
class Tree:
    branches: Sequence[Branch]


@dataclass(eq=False, repr=False)
class Series:
    name: str
    shares: Sequence[float]
    labels: Sequence[str]
    estimate: bool = False


@dataclass(eq=False, repr=False)
class Bars:
    """`marked` holds the indices of the outcomes that make up the event in question.

    `level` bars have no axis of per cents, so they may measure anything.
    """

    title: str
    axis: str
    outcomes: Sequence[str]
    series: Sequence[Series]
    marked: Collection[int] = ()
    level: bool = False


@dataclass(eq=False, repr=False)
class Curve:
    """An estimate as the rolls mount up, against the exact figure."""

    title: str
    points: Sequence[tuple[int, float]]
    exact: float


@dataclass(eq=False, repr=False)
class Interval:
    title: str
    low: float
    value: float
    high: float
    exact: float


Span = tuple[float, float, float]  # A share's low end, its estimate and its high end.


@dataclass(eq=False, repr=False)
class Spans:
    """Estimated shares with their intervals, a series for each side."""

    title: str
    axis: str
    places: Sequence[str]
    series: Mapping[str, Sequence[Span]]
    positions: Sequence[float] = ()  # If the places are numbers: where each lies, from 0 to 1.
    marked: Collection[int] | None = None  # With this, it is a band and these places are ruled.


Chart = Bars | Curve | Interval | Spans
Block = Heading | Text | Table | Tree | Chart

# Windows gives a pipe or a file an encoding without most signs of mathematics, and `print` raises.
_PLAIN_SIGNS = str.maketrans({"{": "(", "}": ")", "−": "-", "→": "->", "Σ": "sum of"})


def plain(inline: Inline, answers: bool = True) -> str:
    if isinstance(inline, tuple):
        return "".join(plain(part, answers) for part in inline)
    if isinstance(inline, Answer):
        return plain(inline.value) if answers else "______"
    if isinstance(inline, Estimated):
        return inline.marked("~")
    if isinstance(inline, Math):
        return inline.text.translate(_PLAIN_SIGNS)
    return inline


def outline(branches: Sequence[Branch], depth: int = 0) -> list[tuple[int, Branch]]:
    """A tree's branches from top to bottom, each with its depth."""
    return [
        row
        for branch in branches
        for row in [(depth, branch), *outline(branch.branches, depth + 1)]
    ]
