"""The commands that a browser sends.

Besides these keys, a command carries an `id`, which its reply repeats. A command to a game also
carries the `revision` of the scene on which it was made.
"""

from typing import Literal, NotRequired, TypedDict

# A game


class PlainBoardCommand(TypedDict):
    type: Literal[
        "hint", "step", "undo", "resign", "help", "lift", "next battle", "review", "rules"
    ]


class ActionCommand(TypedDict):
    type: Literal["act", "retract"]
    action: str


# Asks why a click did nothing. `from` is the hex of the selected unit.
WhyCommand = TypedDict(
    "WhyCommand", {"type": Literal["why"], "from": NotRequired[str | None], "to": str}
)


class TurnCommand(TypedDict):
    """`look` shows the start of a turn, and `rewind` plays on from there."""

    type: Literal["look", "rewind"]
    turn: int
    overlay: NotRequired[str | None]


class Subject(TypedDict):
    """What a page of odds is about: a legal `action`, an `event` in the log, or the whole game."""

    view: Literal["working", "rolls", "luck"]
    action: NotRequired[str]
    event: NotRequired[int]


class StudyCommand(Subject):
    type: Literal["study"]


class CodeCommand(TypedDict):
    type: Literal["code"]
    test: NotRequired[bool]


class SeatCommand(TypedDict):
    type: Literal["seat"]
    side: str
    seat: str


class RestartCommand(TypedDict):
    """Starts a new game. Whatever is left out stays as it is."""

    type: Literal["restart"]
    battle: NotRequired[str]
    modules: NotRequired[list[str]]
    maxPoints: NotRequired[int | float | None]  # As the user typed it. The scenario checks it.
    seats: NotRequired[dict[str, str]]


class UndoRequestCommand(TypedDict):
    """Between computers, an undo past the other side's decision needs that side's consent."""

    type: Literal["ask undo", "allow undo", "refuse undo"]


BoardCommand = (
    PlainBoardCommand
    | UndoRequestCommand
    | ActionCommand
    | WhyCommand
    | TurnCommand
    | StudyCommand
    | CodeCommand
    | SeatCommand
    | RestartCommand
)

# A link, and a guest's page


class InvitationCommand(TypedDict):
    type: Literal["address", "withdraw"]


class NameCommand(TypedDict):
    type: Literal["name"]
    name: str


class SettingsCommand(TypedDict):
    """Those of a board's settings that the kernel must know. In a notebook they are traits."""

    type: Literal["settings"]
    overlay: str | None
    auto_end: bool
    show_odds: bool


GuestCommand = NameCommand | SettingsCommand

# A tutorial or a puzzle


class PressCommand(TypedDict):
    """A button in the panel of guidance."""

    type: Literal["press"]
    key: str


class GoToCommand(TypedDict):
    type: Literal["go to"]
    step: int


class TutorialCommand(TypedDict):
    type: Literal["tutorial"]


GuideCommand = TutorialCommand | PressCommand | GoToCommand

# Save and Open


class HelloCommand(TypedDict):
    """Sent by each view as it appears. On a shared page, the browser's `key` tells users apart."""

    type: Literal["hello"]
    key: str


class PlainFileCommand(TypedDict):
    type: Literal["list files", "accept offer", "decline offer"]


class OpenCommand(TypedDict):
    type: Literal["open file", "open copy"]
    name: str


class SaveCommand(TypedDict):
    type: Literal["save file"]
    name: str
    replace: NotRequired[str]  # The file that the user has agreed to replace.


FileCommand = HelloCommand | PlainFileCommand | OpenCommand | SaveCommand

# The editor


class PlainEditorCommand(TypedDict):
    type: Literal["undo", "redo", "code", "edit"]


class UseToolCommand(TypedDict):
    type: Literal["use"]
    tool: str
    hex: str
    side: NotRequired[int]  # Of the hex, clockwise from the east.


class PaintCommand(TypedDict):
    """A drag with a tool, which is undone as one step."""

    type: Literal["paint"]
    tool: str
    hexes: list[str]


class MoveCommand(TypedDict):
    type: Literal["move"]
    hex: str
    to: str


class EraseCommand(TypedDict):
    type: Literal["erase"]
    hexes: list[str]


class AdjustCommand(TypedDict):
    type: Literal["adjust"]
    hex: str
    wounds: NotRequired[int]
    elite: NotRequired[bool]


class ModuleCommand(TypedDict):
    type: Literal["module"]
    name: str
    on: bool


class PlayCommand(TypedDict):
    type: Literal["play"]
    seats: dict[str, str]


class FormName(TypedDict):
    form: str
    subject: str  # The side or kind that it is about. Empty for a new kind.


class FormCommand(FormName):
    type: Literal["form", "remove"]


class ApplyCommand(FormName):
    type: Literal["apply"]
    values: dict[str, str]  # As typed. A field that is left out stays as it is.


class BalanceCommand(TypedDict):
    """Plays some more games of the test, unless the draft has changed since that revision."""

    type: Literal["test"]
    revision: NotRequired[int]


EditorCommand = (
    PlainEditorCommand
    | UseToolCommand
    | PaintCommand
    | FormCommand
    | ApplyCommand
    | BalanceCommand
    | MoveCommand
    | EraseCommand
    | AdjustCommand
    | ModuleCommand
    | PlayCommand
)

# An exercise


class PlainExerciseCommand(TypedDict):
    """`recall` asks for the last answer that was checked, perhaps in an earlier session."""

    type: Literal["recall", "working"]


class CheckCommand(TypedDict):
    type: Literal["check"]
    typed: str


ExerciseCommand = PlainExerciseCommand | CheckCommand

# The dice lab


class LabMessage(TypedDict, total=False):
    """What the browser adds to each of the lab's commands."""

    key: str  # The same if the command is sent again, so that it counts only once.
    settings: dict[str, int | str | bool]  # Those on screen, which a busy kernel may not have yet.


class PlainLabCommand(LabMessage):
    type: Literal["clear", "take back roll", "take back batch", "empty tally", "put back"]


class RollCommand(LabMessage):
    type: Literal["roll"]
    rolls: int


class RecordCommand(LabMessage):
    type: Literal["record"]
    hits: int | str


class AddFileCommand(LabMessage):
    type: Literal["add file"]
    name: str
    base64: str


class RevealCommand(LabMessage):
    type: Literal["reveal"]
    guess: str


class RemovePupilCommand(LabMessage):
    type: Literal["remove pupil"]
    pupil: str


LabCommand = (
    PlainLabCommand
    | RollCommand
    | RecordCommand
    | AddFileCommand
    | RevealCommand
    | RemovePupilCommand
)

# A pupil's page


class JoinCommand(TypedDict):
    type: Literal["join"]
    name: str
    browser: str  # A random key that the browser keeps, so that only it can use the name again.


class PupilMessage(TypedDict):
    key: str  # As in `LabMessage`.
    about: str  # The id of the question on screen.


class PupilEntryCommand(PupilMessage):
    type: Literal["guess", "rolls"]
    typed: str


class TakeBackCommand(PupilMessage):
    type: Literal["take back"]


PupilCommand = JoinCommand | PupilEntryCommand | TakeBackCommand
