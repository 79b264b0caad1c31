"""What the kernel sends about people on other computers, and to a pupil's page."""

from typing import Literal, TypedDict


class Present(TypedDict):
    """Those who are connected for one side, or with None for watching."""

    side: str | None
    names: list[str]


class Participants(TypedDict):
    """Who is at a game that has links, and how a request to undo stands for this board."""

    present: list[Present]
    undo: Literal["", "may ask", "asked", "refused", "to answer"]
    request: str  # In words.


class LinkStatus(TypedDict):
    """It holds no token, since it may be saved in the notebook."""

    title: str
    side: str | None
    closed: bool
    base: str  # The address without its token.
    reach: str
    connected: list[str]
    warning: str


class LinkAddress(TypedDict):
    url: str
    qr: str  # A picture, as a data URL.


class PupilView(TypedDict):
    id: str  # Of the question. It differs after a restart.
    question: str
    isAttack: bool
    outcomes: list[str]
    guess: str
    rolls: list[str]  # The last of this pupil's.
    count: int
