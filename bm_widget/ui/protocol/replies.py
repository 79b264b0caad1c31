"""The kernel's reply to a command, from any widget."""

from typing import TypedDict

from bm_widget.reports.markup import Shape
from bm_widget.ui.protocol.editor_scenes import Balance, FormFault, FormScene
from bm_widget.ui.protocol.file_scenes import Listing
from bm_widget.ui.protocol.guest_scenes import LinkAddress
from bm_widget.ui.protocol.scenes import Scene


class Swing(TypedDict):
    turn: int
    side: str
    heading: str
    text: str


class Review(TypedDict):
    progress: float
    status: str  # What is still being worked out.
    chart: Shape | None
    note: str
    key: str  # What the chart's marks mean.
    swings: list[Swing]


# `placement` is the action of the placement to pick from the tray, while setting up. `page`
# compares every action, if the turn has been solved.
Hint = TypedDict(
    "Hint", {"from": str, "to": str, "placement": str, "text": str, "page": Shape | None}
)


class MarkedAnswer(TypedDict):
    """What was typed into an exercise, and the verdict on it."""

    typed: str
    right: bool
    reason: str


class Reply(TypedDict, total=False):
    id: str  # The command's.
    refusal: str
    error: str
    nudge: bool  # Asks the browser to change a trait, which makes marimo re-run its readers.
    notice: str  # What happened, where the log does not say.
    hint: Hint
    scene: Scene
    page: Shape
    code: str
    review: Review
    form: FormScene
    faults: list[FormFault]
    balance: Balance
    files: Listing
    exists: str  # The file that a save would replace.
    saved: str
    accepted: bool
    marked: MarkedAnswer
    link: LinkAddress
