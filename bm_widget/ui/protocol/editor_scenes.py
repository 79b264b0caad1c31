"""What the kernel sends to the editor."""

from typing import Literal, TypedDict

from bm_widget.ui.protocol.scenes import ModuleSwitch, ScenePiece, Sheet


class FormLink(TypedDict):
    """A button that opens a form."""

    label: str
    form: str
    subject: str


class PaletteTool(TypedDict):
    note: str
    paints: bool  # Whether it can be dragged over many hexes.
    change: FormLink | None
    borrowed: bool  # Whether it places a kind of the other side.
    sprites: list[list[str]]  # One list, or for an aimed tool, one for each side of a hex.


class ToolGroup(TypedDict):
    key: str
    name: str
    tools: list[PaletteTool]
    links: list[FormLink]


class Palette(TypedDict):
    sheet: Sheet
    groups: list[ToolGroup]
    players: list[str]


class DraftUnit(TypedDict):
    wounds: int
    maxWounds: int
    elite: bool


class DraftFault(TypedDict):
    hexes: list[str]
    text: str


class DraftScene(TypedDict):
    revision: int
    name: str
    pieces: list[ScenePiece]
    zones: dict[str, list[str]]
    units: dict[str, DraftUnit]
    totals: dict[str, str]
    faults: list[DraftFault]
    modules: list[ModuleSwitch]
    canUndo: bool
    canRedo: bool


Control = Literal["text", "lines", "number", "choice", "flag"]


class FormField(TypedDict):
    key: str
    label: str
    control: Control
    value: str  # For a flag, "on" or nothing.
    blank: str  # What it means to leave it empty.
    choices: list[tuple[str, str]]  # Each value and its label.


class FieldGroup(TypedDict):
    title: str
    fields: list[FormField]


class FormScene(TypedDict):
    subject: str
    title: str
    note: str
    groups: list[FieldGroup]
    isTable: bool  # Whether each group is a row, with the same labels as the others.
    removal: str  # What Remove would do. Empty if the subject cannot be removed.


class FormFault(TypedDict):
    field: str  # Empty if it is no single field's.
    text: str


class BalanceRow(TypedDict):
    result: str  # A side, "draw" or "unfinished".
    label: str
    text: str
    interval: tuple[float, float, float]  # The low end, the share of the games and the high end.


class Balance(TypedDict):
    revision: int  # Of the draft that was tested.
    played: int
    games: int
    rows: list[BalanceRow]
    verdict: str
    method: str
