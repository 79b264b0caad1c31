"""What the kernel sends to the dice lab."""

from typing import TypedDict

from bm_widget.reports.markup import Shape


class LastRoll(TypedDict):
    id: int
    dice: tuple[list[str], list[str]] | None
    result: str


class LabView(TypedDict):
    question: str
    hidden: bool
    outcomes: list[str]
    ordered: bool  # Whether the outcomes are numbers.
    chart: Shape
    answer: Shape
    last: LastRoll | None
    simulated: int
    tally: list[tuple[str, int]]  # Each outcome, and how often it was rolled.
    tallied: int
    pupils: Shape | None
    names: list[str]  # Of the pupils who have rolls.
    lastBatch: str
    removed: str  # The rolls that Undo would put back, such as "3 rolls".
